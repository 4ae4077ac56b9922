// The window's slider and command for the document's art. They are there only while there is art to see.
#pragma once

#include "widgets/map/view/art_slider.h"

class QAction;

namespace gridwright {

class Document;
class DocumentArt;

class ArtControls : public ArtSlider {
    Q_OBJECT

public:
    explicit ArtControls(Document& document);

    /// Switches between plain terrain and where the slider was.
    QAction* toggleAction() const { return toggle_; }
    void setMapInSight(bool inSight);

private:
    void refresh();

    const Document& document_;
    DocumentArt& art_;
    QAction* toggle_;
    int blendWithArt_;
    bool mapInSight_ = false;
};

} // namespace gridwright
