#include "widgets/map/view/document_art.h"

#include "widgets/document/document.h"

namespace gridwright {

DocumentArt& DocumentArt::of(Document& document) {
    auto* art = document.findChild<DocumentArt*>(QString(), Qt::FindDirectChildrenOnly);
    return art ? *art : *new DocumentArt(document);
}

DocumentArt::DocumentArt(Document& document) : QObject(&document) {
    document.session().keep("art-blend", *this);
}

void DocumentArt::setArt(std::shared_ptr<const LevelArt> art, int unitsPerCell) {
    if (art == shown_.art && unitsPerCell == shown_.unitsPerCell) return;
    shown_.art = std::move(art);
    shown_.unitsPerCell = unitsPerCell;
    emit changed();
}

void DocumentArt::setBlend(int blend) {
    blend = std::clamp(blend, 0, ShownArt::plainTerrain);
    if (std::exchange(shown_.blend, blend) != blend) emit changed();
}

} // namespace gridwright
