#include <gridwright/search/range.h>

#include <gridwright/base/zeroed_array.h>
#include <gridwright/search/engines/open_list.h>

#include <cmath>
#include <deque>

namespace gridwright {
namespace {

/// Keeps its records in small pages, which it takes as it comes to them.
class RangeRecords {
public:
    struct Record {
        Distance distance = INT64_MAX;
        std::int32_t parent = 0; ///< Its place in the result.
    };

    explicit RangeRecords(const SearchMap& map) : table_(map.padded().area() / pageSize + 1) {}

    Record& operator[](std::uint32_t cell) {
        Record*& page = table_[cell / pageSize];
        if (!page) page = pages_.emplace_back().data();
        return page[cell % pageSize];
    }

private:
    static constexpr unsigned pageSize = 256;

    ZeroedArray<Record*> table_;
    std::deque<std::array<Record, pageSize>> pages_;
};

std::vector<CellInRange> rangeByLines(const SearchMap& map, Cell start, double cost, Progress& progress) {
    const double length = cost * 2 * unitCost / static_cast<double>(map.lowestWeight());
    const int reach = static_cast<int>(std::min<double>(2 * length + 1, maxMapSide));
    const Rect box = Rect::at(start, {1, 1}).grown(reach).intersected(map.bounds());
    std::vector<CellInRange> cells;
    for (int y = box.y; y < box.bottom() && progress.report(y - box.y, box.height); ++y)
        for (Cell cell{box.x, y}; cell.x < box.right(); ++cell.x) {
            if (std::sqrt(map.squaredLength(start, cell)) > length + 1) continue;
            if (const auto line = lineCost(map, start, cell); line && *line <= cost + 1e-9)
                cells.push_back({cell, *line, start});
        }
    std::ranges::stable_sort(cells, {}, &CellInRange::cost);
    return cells;
}

} // namespace

std::vector<CellInRange> rangeFrom(const SearchMap& map, Cell start, double cost, Progress& progress) {
    if (!map.isFree(start) || std::isnan(cost) || cost < 0) return {};
    if (map.mover().profile.gait == Gait::Straight) return rangeByLines(map, start, cost, progress);

    // Rounding adds up to half a unit for each link on a path. So the search goes further, and the true cost decides.
    const double most = cost + 1 / distancePerCost;
    const auto limit =
        static_cast<Distance>(std::min(most * distancePerCost, 4e18)) + std::ssize(map.linksOut().all()) / 2 + 1;
    std::vector<CellInRange> cells;
    RangeRecords records(map);
    HeapList open;
    records[map.indexOf(start)].distance = 0;
    open.push({0, map.indexOf(start)});
    while (const auto entry = open.pop()) {
        const RangeRecords::Record record = records[entry->node];
        if (record.distance != entry->key) continue;
        const auto place = static_cast<std::int32_t>(cells.size());
        const Cell cell = map.cellOf(entry->node);
        if (cells.empty()) {
            cells.push_back({cell, 0, cell});
        } else {
            const CellInRange parent = cells[record.parent];
            const double paid = parent.cost + map.moveBetween(parent.cell, cell)->cost;
            if (paid > most) continue;
            cells.push_back({cell, paid, parent.cell});
        }
        if (place % 4096 == 0 && !progress.report(static_cast<double>(entry->key), static_cast<double>(limit))) break;
        map.forEachMove(entry->node, [&](SearchMap::Index next, Cell /*offset*/, Distance move) {
            const Distance distance = entry->key + move;
            if (distance > limit || distance >= records[next].distance) return;
            records[next] = {distance, place};
            open.push({distance, next});
        });
    }
    return cells;
}

} // namespace gridwright
