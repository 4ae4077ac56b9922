// Shows the map's markers, with as many of their names as there is room for.
#pragma once

#include "widgets/map/view/map_view.h"

namespace gridwright {

class MarkerLayer : public MapLayer {
public:
    static constexpr QRgb colour = 0xffcc79a7;

    explicit MarkerLayer(const Document& document) : document_(document) {}

    void draw(QPainter& painter, const Projection& projection) override;
    QStringList describe(Cell cell) override;

private:
    const Document& document_;
};

} // namespace gridwright
