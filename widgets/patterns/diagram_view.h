// Draws an entry's boxes and arrows, in the theme's colours.
#pragma once

#include <gridwright/experiments/gallery.h>

#include <QWidget>

namespace gridwright {

class DiagramView : public QWidget {
public:
    void setDiagram(const Diagram& diagram);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF placeOf(const Diagram::Box& box) const;
    void paintArrow(QPainter& painter, const Diagram::Arrow& arrow) const;

    Diagram diagram_;
    int columns_ = 1;
};

} // namespace gridwright
