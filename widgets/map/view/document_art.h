// The art of the open document's map, which all its views share. It is no part of the scenario.
#pragma once

#include "widgets/map/view/art_underlay.h"

namespace gridwright {

class DocumentArt : public QObject {
    Q_OBJECT

public:
    /// The document's own, which is made when it is first asked for.
    static DocumentArt& of(Document& document);

    const ShownArt& shown() const { return shown_; }
    void setArt(std::shared_ptr<const LevelArt> art, int unitsPerCell = 1);
    void setBlend(int blend);

    QJsonValue sessionState() const { return shown_.blend; }
    void restoreSession(const QJsonValue& state) { setBlend(state.toInt(ShownArt::defaultBlend)); }

signals:
    void changed();

private:
    explicit DocumentArt(Document& document);

    ShownArt shown_;
};

} // namespace gridwright
