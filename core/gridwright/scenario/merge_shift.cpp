// Tiled and LDtk renumber a level's cells when it grows to the left or the top, and the file does not say so. The
// shift is found by matching landmarks: markers, and the corners where terrains meet.
#include <gridwright/scenario/merge_steps.h>

#include <gridwright/base/random.h>

#include <set>

namespace gridwright::merging {
namespace {

/// The terrains of 2 x 2 cells, in reading order.
using Quad = std::array<TerrainId, 4>;

struct Corner {
    Cell cell; ///< The top left one.
    Quad quad;
};

/// A straight edge is no corner, since it matches anywhere along its length.
void forEachCorner(const Grid& grid, auto visit) {
    const int width = grid.size().width;
    std::vector<TerrainId> upper(width);
    std::vector<TerrainId> lower(width);
    grid.readRow({0, 0}, lower);
    for (int y = 0; y + 1 < grid.size().height; ++y) {
        upper.swap(lower);
        grid.readRow({0, y + 1}, lower);
        if (upper == lower) continue;
        for (int x = 0; x + 1 < width; ++x) {
            const Quad quad{upper[x], upper[x + 1], lower[x], lower[x + 1]};
            if ((quad[0] != quad[1] || quad[2] != quad[3]) && (quad[0] != quad[2] || quad[1] != quad[3]))
                visit(Corner{{x, y}, quad});
        }
    }
}

/// Keeps a few of many things, each as likely as any other, in a random order.
template <typename Thing>
class Sample {
public:
    void offer(const Thing& thing) {
        const auto place = static_cast<std::size_t>(random_.below(++offered_));
        if (things.size() < size) {
            things.push_back(thing);
            std::swap(things[place], things.back());
        } else if (place < size) {
            things[place] = thing;
        }
    }

    std::vector<Thing> things;

private:
    static constexpr std::size_t size = 256;

    Random random_;
    int offered_ = 0;
};

class Landmarks {
public:
    Landmarks(const Map& before, const Map& after) : grid_(after.grid) {
        forEachCorner(before.grid, [this](const Corner& corner) { corners_.offer(corner); });
        std::map<std::string_view, Cell> places;
        for (const Marker& marker : *after.markers)
            places.emplace(marker.name, marker.cell);
        for (const Marker& marker : *before.markers)
            if (const auto place = places.find(marker.name); place != places.end())
                markerMoves_.offer(place->second - marker.cell);
    }

    std::int64_t count() const { return std::ssize(corners_.things) + std::ssize(markerMoves_.things); }

    std::int64_t matchesAt(Cell offset) const {
        return std::ranges::count(markerMoves_.things, offset) +
               std::ranges::count_if(corners_.things, [&](const Corner& corner) { return matches(corner, offset); });
    }

    /// The offsets that are worth counting in full. There are none if the map is a pattern, which fits almost anywhere.
    std::set<std::pair<int, int>> likelyOffsets() const {
        constexpr std::size_t mostOffsets = 10'000;
        const std::span pivots = std::span(corners_.things).first(std::min<std::size_t>(8, corners_.things.size()));
        std::set<std::pair<int, int>> offsets;
        for (const Cell move : markerMoves_.things)
            offsets.emplace(move.x, move.y);
        forEachCorner(grid_, [&](const Corner& corner) {
            for (const Corner& pivot : pivots)
                if (const Cell offset = corner.cell - pivot.cell;
                    pivot.quad == corner.quad && offsets.size() < mostOffsets && isPromising(offset))
                    offsets.emplace(offset.x, offset.y);
        });
        if (offsets.size() == mostOffsets) offsets.clear();
        return offsets;
    }

private:
    bool matches(const Corner& corner, Cell offset) const {
        const Cell cell = corner.cell + offset;
        return encloses(grid_.bounds(), Rect::at(cell, {2, 2})) && grid_.at(cell) == corner.quad[0] &&
               grid_.at(cell + Cell{1, 0}) == corner.quad[1] && grid_.at(cell + Cell{0, 1}) == corner.quad[2] &&
               grid_.at(cell + Cell{1, 1}) == corner.quad[3];
    }

    /// Gives up as soon as the misses are well ahead.
    bool isPromising(Cell offset) const {
        int credit = 6;
        return std::ranges::all_of(
            corners_.things, [&](const Corner& corner) { return (credit += matches(corner, offset) ? 2 : -1) > 0; });
    }

    const Grid& grid_;
    Sample<Corner> corners_;
    Sample<Cell> markerMoves_;
};

} // namespace

Cell findOffset(const Map& before, const Map& after, Cell stated) {
    constexpr int fewestMatches = 3;
    if (stated == Cell{} && before.grid == after.grid) return stated;
    const Landmarks landmarks(before, after);
    const std::int64_t inPlace = landmarks.matchesAt(stated);
    if (2 * inPlace >= landmarks.count()) return stated;
    // The winner has half of the landmarks, over twice as many as the stated offset, and more than any other.
    std::int64_t most = std::max({std::int64_t{fewestMatches - 1}, 2 * inPlace, (landmarks.count() - 1) / 2});
    Cell best = stated;
    for (const auto& [x, y] : landmarks.likelyOffsets()) {
        const std::int64_t matches = landmarks.matchesAt({x, y});
        if (matches >= most) best = matches > most ? Cell{x, y} : stated;
        most = std::max(most, matches);
    }
    return best;
}

} // namespace gridwright::merging
