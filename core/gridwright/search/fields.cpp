#include <gridwright/search/fields.h>

#include <gridwright/search/engines/frontier.h>

namespace gridwright {

std::vector<std::uint8_t> clearances(const SearchMap& map) {
    const Size size = map.bounds().size();
    std::vector<std::uint8_t> sides(size.area());
    const auto at = [&](int x, int y) { return x < size.width && y < size.height ? sides[y * size.width + x] : 0; };
    for (int y = size.height - 1; y >= 0; --y)
        for (int x = size.width - 1; x >= 0; --x)
            if (map.isFree(map.indexOf({x, y})))
                sides[y * size.width + x] = 1 + std::min({at(x + 1, y), at(x, y + 1), at(x + 1, y + 1), UINT8_MAX - 1});
    return sides;
}

/// Dijkstra's search, outwards from all the goals at once.
FlowField::FlowField(const SearchMap& map, std::span<const Cell> goals, Progress& progress)
    : width_(map.bounds().width), costs_(map.bounds().size().area(), -1), moves_(costs_.size()) {
    Frontier frontier(map.padded().area(), bucketsFor(map));
    frontier.reset(0);
    for (const Cell goal : goals)
        if (map.isFree(goal)) frontier.open(map.indexOf(goal), map.indexOf(goal), 0, 0);

    for (int done = 0; const auto node = frontier.takeBest(); ++done) {
        if (done % 4096 == 0 && !progress.report(done, static_cast<double>(costs_.size()))) return;
        const Distance g = frontier.g(*node);
        const Cell cell = map.cellOf(*node);
        const Cell move = map.cellOf(frontier.parent(*node)) - cell;
        largest_ = costs_[cell.y * width_ + cell.x] = static_cast<float>(static_cast<double>(g) / distancePerCost);
        moves_[cell.y * width_ + cell.x] = {static_cast<std::int8_t>(move.x), static_cast<std::int8_t>(move.y)};
        map.forEachMove(*node, [&](SearchMap::Index from, Cell /*offset*/, int length) {
            const Distance fromG = g + length * map.weight(from, *node);
            if (frontier.improves(from, fromG)) frontier.open(from, *node, fromG, fromG);
        });
    }
}

} // namespace gridwright
