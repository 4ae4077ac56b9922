#include "widgets/map/view/art_controls.h"

#include "widgets/document/document.h"
#include "widgets/kit/actions.h"
#include "widgets/map/view/document_art.h"

namespace gridwright {

ArtControls::ArtControls(Document& document)
    : document_(document), art_(DocumentArt::of(document)), blendWithArt_(ShownArt::defaultBlend) {
    toggle_ = makeAction(this,
                         {tr("Level Ar&t"), tr("Show the level's art under the cells, or only their terrain"), "",
                          Qt::CTRL | Qt::SHIFT | Qt::Key_L},
                         [this] {
                             if (blend() == ShownArt::plainTerrain)
                                 return setBlend(std::exchange(blendWithArt_, ShownArt::defaultBlend));
                             blendWithArt_ = blend();
                             setBlend(ShownArt::plainTerrain);
                         });
    toggle_->setCheckable(true);
    connect(this, &ArtSlider::blendChanged, &art_, &DocumentArt::setBlend);
    connect(&art_, &DocumentArt::changed, this, &ArtControls::refresh);
    connect(&document, &Document::changed, this, &ArtControls::refresh);
    refresh();
}

void ArtControls::setMapInSight(bool inSight) {
    mapInSight_ = inSight;
    refresh();
}

void ArtControls::refresh() {
    const ShownArt& shown = art_.shown();
    const bool fits = mapInSight_ && shown.fits(document_.map());
    showFor(fits || (mapInSight_ && shown.art && shown.art->empty()) ? shown.art.get() : nullptr);
    setBlend(shown.blend);
    toggle_->setVisible(fits);
    toggle_->setChecked(shown.blend < ShownArt::plainTerrain);
}

} // namespace gridwright
