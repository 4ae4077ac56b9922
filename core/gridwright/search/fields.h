// Values for every cell of a map: how much room it has, and the way to the nearest of several goals.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/search/common/search_map.h>

#include <unordered_map>

namespace gridwright {

/// Row by row: the size of the widest mover that can stand on the cell, up to 255. The map's mover must have size 1.
std::vector<std::uint8_t> clearances(const SearchMap& map);

/// The result of a whole `FlowSearch`, which serves any number of movers with the same goals. It is a snapshot of 6
/// bytes a cell, which any number of threads may read. The cells asked for must be on the map.
class FlowField {
public:
    /// Goals that are blocked or off the map are ignored. If cancelled, it covers only the cells nearest to the goals.
    FlowField(const SearchMap& map, std::span<const Cell> goals, Progress& progress);

    /// The cost of the cheapest path to a goal, or nothing.
    std::optional<double> distance(Cell cell) const {
        const float cost = costs_[indexOf(cell)];
        return cost < 0 ? std::nullopt : std::optional<double>(cost);
    }
    double largestDistance() const { return largest_; }

    /// The next cell on that path: the cell itself at a goal, or where there is no path.
    Cell next(Cell cell) const {
        const auto [x, y] = moves_[indexOf(cell)];
        return x == farMove ? farEnds_.at(indexOf(cell)) : cell + Cell{x, y};
    }

private:
    static constexpr std::int8_t farMove = INT8_MIN;

    SearchMap::Index indexOf(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }

    int stride_;
    double largest_ = 0;
    std::vector<float> costs_;
    std::vector<std::array<std::int8_t, 2>> moves_;
    std::unordered_map<SearchMap::Index, Cell> farEnds_; ///< Of the links that are too long for `moves_`.
};

} // namespace gridwright
