// Shows the map's markers, with as many of their names as there is room for.
#pragma once

#include "widgets/map/view/map_view.h"

#include <unordered_set>

namespace gridwright {

class MarkerLayer : public MapLayer {
public:
    static constexpr QRgb colour = 0xffcc79a7;

    explicit MarkerLayer(const Document& document) : document_(document) {}

    void draw(QPainter& painter, const Projection& projection) override;
    QStringList describe(Cell cell) override;

    /// Leaves out the markers of these names, which another layer stands for.
    void hide(std::unordered_set<std::string> names) { hidden_ = std::move(names); }
    bool showsAny() const;

private:
    bool shows(const Marker& marker) const { return !hidden_.contains(marker.name); }

    const Document& document_;
    std::unordered_set<std::string> hidden_;
};

} // namespace gridwright
