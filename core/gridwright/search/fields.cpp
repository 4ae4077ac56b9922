#include <gridwright/search/fields.h>

#include <gridwright/search/flow_search.h>

#include <cmath>

namespace gridwright {

std::vector<std::uint8_t> clearances(const SearchMap& map) {
    const Size size = map.bounds().size();
    std::vector<std::uint8_t> sides(size.area());
    const Shape shape = map.shape();
    for (int y = size.height - 1; y >= 0; --y)
        for (int x = size.width - 1; x >= 0; --x) {
            if (!map.isFree(map.indexOf({x, y}))) continue;
            const auto at = [&](Cell axial) {
                const Cell cell = shape.fromAxial(shape.toAxial({x, y}) + axial);
                return cell.x < size.width && cell.y < size.height ? sides[cell.y * size.width + cell.x] : 0;
            };
            sides[y * size.width + x] = map.hasBarriers() && isAstride(map.barriers(), shape, {x, y})
                                            ? 1
                                            : 1 + std::min({at({1, 0}), at({0, 1}), at({1, 1}), UINT8_MAX - 1});
        }
    return sides;
}

FlowField::FlowField(const SearchMap& map, std::span<const Cell> goals, Progress& progress)
    : stride_(map.padded().width), costs_(map.padded().area(), INFINITY), moves_(costs_.size()) {
    FlowSearch search(map, goals);
    // Until a cell is reached, its cost is the lowest `Distance` offered for it. Two that round alike must both be
    // tried.
    const auto mayBeCheapest = [&](SearchMap::Index cell, Distance cost) {
        const auto offer = static_cast<float>(cost);
        costs_[cell] = std::min(costs_[cell], offer);
        return costs_[cell] == offer;
    };
    const auto record = [&](SearchMap::Index cell, Distance cost) {
        largest_ = costs_[cell] = static_cast<float>(static_cast<double>(cost) / distancePerCost);
    };
    for (std::int64_t cells = 0; search.reached() == cells && progress.report(cells, costs_.size());)
        search.spreadTo(cells += 4096, mayBeCheapest, record);
    for (SearchMap::Index cell = 0; cell < std::ssize(moves_); ++cell) {
        if (!search.hasReached(cell)) costs_[cell] = -1;
        const Cell move = search.moveFrom(cell);
        moves_[cell] = {static_cast<std::int8_t>(move.x), static_cast<std::int8_t>(move.y)};
    }
    for (const LinkEnd& link : map.linksOut().all())
        if (const Cell move = search.moveFrom(link.cell); manhattan(move) > INT8_MAX) {
            moves_[link.cell][0] = farMove;
            farEnds_[link.cell] = map.cellOf(link.cell) + move;
        }
}

} // namespace gridwright
