#include <gridwright/io/levels/canvas.h>

#include <cmath>

namespace gridwright::levels {
namespace {

int clampToInt(double number, int limit) {
    return static_cast<int>(std::clamp(number, 0.0, static_cast<double>(limit)));
}

/// The first of `count` cells whose centre is at or after `place`.
int firstCentre(double place, int count) {
    return clampToInt(std::ceil(place - 0.5), count);
}

/// The line along the middle of a rectangle that is too thin to be sure of covering the centres of cells.
std::optional<std::pair<Vec2, Vec2>> centreLineOf(const Points& points) {
    if (points.size() != 4) return std::nullopt;
    const auto lengthOf = [](Vec2 side) { return std::sqrt(side.x * side.x + side.y * side.y); };
    const double first = lengthOf(points[1] - points[0]);
    const double second = lengthOf(points[2] - points[1]);
    if (std::min(first, second) >= 1 - 1e-9) return std::nullopt;
    const std::size_t shortSide = first < second ? 0 : 1;
    const Vec2 from = (points[shortSide] + points[shortSide + 1]) / 2;
    const Vec2 along = (points[shortSide + 2] + points[(shortSide + 3) % 4]) / 2 - from;
    const double inset = 0.5 / std::max(1.0, lengthOf(along));
    return std::pair(from + along * inset, from + along * (1 - inset));
}

/// The commonest blocked terrain if those hold enough of the square, and otherwise the commonest of the rest.
TerrainId majorityTerrain(const PerTerrain<int>& counts, const Terrains& terrains, bool thinWalls) {
    std::array<int, 2> totals{};
    std::array<TerrainId, 2> best{};
    for (const Terrain& terrain : terrains) {
        totals[terrain.blocked()] += counts[terrain.id];
        if (counts[terrain.id] > counts[best[terrain.blocked()]]) best[terrain.blocked()] = terrain.id;
    }
    return best[totals[1] >= (thinWalls ? 1 : totals[0])];
}

} // namespace

Result<Canvas> Canvas::over(Rect bounds, int side, TerrainId ground) {
    const Size size{(bounds.width + side - 1) / side, (bounds.height + side - 1) / side};
    if (auto checked = checkMapSize(size.width, size.height); !checked) return checked.error();
    return Canvas(bounds.origin(), size, side, ground);
}

void Canvas::paint(const Block& block, std::span<const TerrainId> terrains) {
    // The first cell that the block covers along an axis, and the block's own index for each from there.
    const auto cover = [&](int start, int count, int limit) {
        const int first = firstCentre(static_cast<double>(start) / side_, limit);
        const int end = firstCentre(static_cast<double>(start + count * block.side) / side_, limit);
        std::vector<int> indices;
        for (int i = first; i < end; ++i)
            indices.push_back(std::min((i * side_ + side_ / 2 - start) / block.side, count - 1));
        return std::pair(first, indices);
    };
    const auto [left, columns] = cover(block.origin.x - origin_.x, block.size.width, size_.width);
    auto [y, rows] = cover(block.origin.y - origin_.y, block.size.height, size_.height);
    for (const int row : rows) {
        const SwatchId* swatches = &block.cells[static_cast<std::size_t>(row) * block.size.width];
        TerrainId* cell = cells_.data() + static_cast<std::size_t>(y++) * size_.width + left;
        for (const int column : columns) {
            const TerrainId terrain = terrains[swatches[column]];
            *cell = terrain | (terrain == 0 ? *cell : 0); // No branch: walls are often too irregular to predict.
            ++cell;
        }
    }
}

void Canvas::paint(const Shape& shape, TerrainId terrain) {
    Points points = shape.points;
    for (Vec2& point : points)
        point = (point - toVec2(origin_)) / side_;
    const Box box = Box::around(points);
    if (const auto line = shape.filled ? centreLineOf(points) : std::nullopt)
        return drawLine(line->first, line->second, terrain);
    if (shape.filled) fillPolygon(points, terrain);
    if (!shape.filled || std::min(box.size.x, box.size.y) < 1)
        for (std::size_t i = 1; i < points.size(); ++i)
            drawLine(points[i - 1], points[i], terrain);
}

Grid Canvas::toGrid(const Mapping& mapping, const Terrains& terrains) const {
    const int step = mapping.cellSize;
    if (step == 1) return {size_, cells_};
    const Size size{(size_.width + step - 1) / step, (size_.height + step - 1) / step};
    std::vector<TerrainId> joined;
    joined.reserve(size.area());
    PerTerrain<int> counts{};
    for (int top = 0; top < size_.height; top += step)
        for (int left = 0; left < size_.width; left += step) {
            for (int y = top; y < std::min(top + step, size_.height); ++y)
                for (int x = left; x < std::min(left + step, size_.width); ++x)
                    ++counts[cells_[static_cast<std::size_t>(y) * size_.width + x]];
            joined.push_back(majorityTerrain(counts, terrains, mapping.thinWalls));
            for (const Terrain& terrain : terrains)
                counts[terrain.id] = 0;
        }
    return {size, joined};
}

void Canvas::fillPolygon(const Points& points, TerrainId terrain) {
    const Box box = Box::around(points);
    const int end = firstCentre(box.origin.y + box.size.y, size_.height);
    std::vector<double> crossings;
    for (int y = firstCentre(box.origin.y, size_.height); y < end; ++y) {
        const double centre = y + 0.5;
        crossings.clear();
        Vec2 from = points.back();
        for (const Vec2 to : points) {
            if ((from.y <= centre) != (to.y <= centre))
                crossings.push_back(std::lerp(from.x, to.x, (centre - from.y) / (to.y - from.y)));
            from = to;
        }
        std::ranges::sort(crossings);
        for (std::size_t i = 1; i < crossings.size(); i += 2)
            fillSpan(y, std::ceil(crossings[i - 1] - 0.5), std::ceil(crossings[i] - 0.5), terrain);
    }
}

/// Each row's span shares a column with the next, so no diagonal step passes through the line.
void Canvas::drawLine(Vec2 from, Vec2 to, TerrainId terrain) {
    if (from.y > to.y) std::swap(from, to);
    const auto xAt = [&](double y) {
        return std::lerp(from.x, to.x, std::clamp((y - from.y) / (to.y - from.y), 0.0, 1.0));
    };
    for (int y = clampToInt(from.y, size_.height); y < size_.height && y <= to.y; ++y) {
        const bool flat = from.y == to.y;
        const double enters = flat ? from.x : xAt(y);
        const double leaves = flat ? to.x : xAt(y + 1);
        fillSpan(y, std::floor(std::min(enters, leaves)), std::floor(std::max(enters, leaves)) + 1, terrain);
    }
}

void Canvas::fillSpan(int y, double first, double end, TerrainId terrain) {
    TerrainId* row = &cells_[static_cast<std::size_t>(y) * size_.width];
    std::fill(row + clampToInt(first, size_.width), row + clampToInt(end, size_.width), terrain);
}

} // namespace gridwright::levels
