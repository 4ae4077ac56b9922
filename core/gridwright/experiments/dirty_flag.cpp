// Three ways to keep the map that searches read in step with the one that is painted.
#include <gridwright/experiments/experiment.h>

#include <gridwright/base/random.h>
#include <gridwright/grid/generators.h>
#include <gridwright/search/common/search_map.h>

namespace gridwright::trials {
namespace {

constexpr int edits = 32;
constexpr int editsBetweenReads = 8;

/// Calls `edited()` after each edit, and `read()` whenever it needs the map for searching.
template <typename Edited, typename Read>
std::uint64_t paint(Map& map, Edited edited, Read read) {
    const Grid original = map.grid;
    Random random;
    Hasher hasher;
    std::vector<Cell> painted;
    for (int edit = 1; edit <= edits; ++edit) {
        const Cell cell{random.below(original.size().width), random.below(original.size().height)};
        map.grid.set(cell, map.grid.at(cell) == wallTerrain ? floorTerrain : wallTerrain);
        painted.push_back(cell);
        edited();
        if (edit % editsBetweenReads != 0) continue;
        const SearchMap& searched = read();
        for (const Cell changed : painted)
            for (const Cell step : steps)
                hasher.add(searched.moves(searched.indexOf(changed + step)));
    }
    map.grid = original;
    return hasher.digest();
}

} // namespace

std::vector<Trial> dirtyFlag(int side, const TrialTimer& timer) {
    Map map{generate({.size = {side, side}})};
    std::optional<SearchMap> searched(std::in_place, map);
    const auto rebuild = [&] { searched.emplace(map); };
    const auto current = [&]() -> const SearchMap& { return *searched; };
    bool dirty = false;
    const auto rebuiltIfDirty = [&]() -> const SearchMap& {
        if (std::exchange(dirty, false)) rebuild();
        return *searched;
    };
    const auto updated = [&]() -> const SearchMap& {
        searched->update(map);
        return *searched;
    };
    const auto trial = [&](std::string_view variant, auto edited, auto read) {
        return timer.time(variant, 1e6 / edits, [&] { return paint(map, edited, read); });
    };
    return {trial(
                "dirty chunks (engine)", [] {}, updated),
            trial(
                "one dirty flag", [&] { dirty = true; }, rebuiltIfDirty),
            trial("rebuild at each edit", rebuild, current)};
}

} // namespace gridwright::trials
