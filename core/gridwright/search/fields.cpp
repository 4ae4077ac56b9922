#include <gridwright/search/fields.h>

#include <gridwright/search/flow_search.h>

#include <cmath>

namespace gridwright {

std::vector<std::uint8_t> clearances(const SearchMap& map) {
    const Size size = map.bounds().size();
    const int stride = size.width + 2; // With a margin of zeros, until the end.
    std::vector<std::uint8_t> sides(static_cast<std::size_t>(stride) * (size.height + 2));
    const Shape shape = map.shape();
    const bool fenced = map.hasBarriers();
    // A mover is the union of the next smaller ones on its own cell and on three others. Their offsets depend only on
    // whether the row and the column are odd.
    for (int y = size.height - 1; y >= 0; --y) {
        std::array<std::array<int, 3>, 2> others{};
        for (const int x : {0, 1}) {
            const std::vector<Cell> body = footprintOf(shape, {x, y}, 2);
            for (int i = 0; i < 3; ++i)
                others[x][i] = (body[i + 1].y - y) * stride + body[i + 1].x - x;
        }
        const std::uint8_t* const ranks = map.ranks() + map.indexOf({0, y});
        for (int x = size.width - 1; x >= 0; --x) {
            if (ranks[x] == SearchMap::blockedRank) continue;
            std::uint8_t* const here = &sides[y * stride + x];
            const auto [a, b, c] = others[x & 1];
            const bool astride = fenced && isAstride(map.barriers(), shape, {x, y});
            *here = astride ? 1 : 1 + std::min<int>({here[a], here[b], here[c], UINT8_MAX - 1});
        }
    }
    for (int y = 1; y < size.height; ++y)
        std::copy_n(&sides[y * stride], size.width, &sides[y * size.width]);
    sides.resize(size.area());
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
