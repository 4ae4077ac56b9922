// Shows the map's markers, with as many of their names as there is room for.
#pragma once

#include "widgets/map/view/map_view.h"

namespace gridwright {

class MarkerLayer : public MapLayer {
public:
    static constexpr QRgb colour = 0xffcc79a7;

    /// An imported object has a marker of its own name, which a view that names the world's items need not repeat.
    enum class Names : std::uint8_t { All, NotOfItems };

    explicit MarkerLayer(const Document& document, Names names = Names::All) : document_(document), names_(names) {}

    void draw(QPainter& painter, const Projection& projection) override;
    QStringList describe(Cell cell) override;

private:
    const Document& document_;
    Names names_;
};

} // namespace gridwright
