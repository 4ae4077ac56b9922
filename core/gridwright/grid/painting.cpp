#include <gridwright/grid/painting.h>

#include <climits>
#include <cmath>
#include <numeric>

namespace gridwright {
namespace {

struct Span {
    int first = INT_MAX;
    int last = INT_MIN;

    void include(int from, int to) {
        first = std::min(first, from);
        last = std::max(last, to);
    }
};

/// The columns that a line covers in each of its rows, from the top one down.
std::vector<Span> lineRows(Cell from, Cell to) {
    if (from.y > to.y) std::swap(from, to);
    const std::int64_t across = std::abs(to.x - from.x);
    const std::int64_t down = to.y - from.y;
    const int step = to.x < from.x ? -1 : 1;
    std::vector<Span> rows(down + 1);
    for (int x = 0, y = 0;;) {
        rows[y].include(from.x + step * x, from.x + step * x);
        if (x == across && y == down) return rows;
        // Cross whichever cell border the line reaches first.
        ++((2 * x + 1) * down < (2 * y + 1) * across ? x : y);
    }
}

} // namespace

void paintLine(Grid& grid, Cell from, Cell to, int diameter, TerrainId terrain) {
    const std::vector<Span> line = lineRows(from, to);
    const int before = (diameter - 1) / 2;
    const double radius = diameter / 2.0;

    // A swept disc is convex, so each row is one span, and each cell is written once however wide the brush is.
    std::vector<Span> rows(line.size() + diameter - 1);
    for (int brushRow = 0; brushRow < diameter; ++brushRow) {
        const double fromCentre = brushRow + 0.5 - radius;
        const int inset = static_cast<int>(std::lround(radius - std::sqrt(radius * radius - fromCentre * fromCentre)));
        for (std::size_t i = 0; i < line.size(); ++i)
            rows[i + brushRow].include(line[i].first - before + inset, line[i].last - before + diameter - 1 - inset);
    }
    int y = std::min(from.y, to.y) - before;
    for (const Span& row : rows)
        grid.fill({row.first, y++, row.last - row.first + 1, 1}, terrain);
}

void paintFrame(Grid& grid, Rect area, int thickness, TerrainId terrain) {
    for (const Rect side : {Rect{area.x, area.y, area.width, thickness}, Rect{area.x, area.y, thickness, area.height},
                            Rect{area.x, area.bottom() - thickness, area.width, thickness},
                            Rect{area.right() - thickness, area.y, thickness, area.height}})
        grid.fill(side.intersected(area), terrain);
}

void floodFill(Grid& grid, Cell seed, TerrainId terrain, const Progress& progress) {
    if (!grid.bounds().contains(seed) || grid.at(seed) == terrain) return;
    const TerrainId old = grid.at(seed);
    const Size size = grid.size();
    std::vector<Cell> seeds{seed};
    while (!seeds.empty() && !progress.cancelled()) {
        const Cell cell = seeds.back();
        seeds.pop_back();
        if (grid.at(cell) != old) continue;
        int left = cell.x;
        int right = cell.x + 1;
        while (left > 0 && grid.at({left - 1, cell.y}) == old)
            --left;
        while (right < size.width && grid.at({right, cell.y}) == old)
            ++right;
        grid.fill({left, cell.y, right - left, 1}, terrain);

        for (const int y : {cell.y - 1, cell.y + 1}) {
            if (y < 0 || y >= size.height) continue;
            bool inRun = false;
            for (int x = left; x < right;)
                for (const TerrainId beside : grid.run({x, y}, right - x)) {
                    if (beside == old && !inRun) seeds.push_back({x, y});
                    inRun = beside == old;
                    ++x;
                }
        }
    }
}

void paste(Grid& grid, const Grid& source, Cell origin) {
    const Rect area = Rect::at(origin, source.size()).intersected(grid.bounds());
    std::vector<TerrainId> row(area.width);
    for (Cell start = area.origin(); start.y < area.bottom(); ++start.y) {
        source.readRow(start - origin, row);
        grid.writeRow(start, row);
    }
}

Grid cropped(const Grid& grid, Rect area, TerrainId ground) {
    Grid piece(area.size(), ground);
    paste(piece, grid, area.origin() * -1);
    return piece;
}

void translate(Grid& grid, const PerTerrain<TerrainId>& replacements) {
    std::vector<TerrainId> row(grid.size().width);
    for (int y = 0; y < grid.size().height; ++y) {
        grid.readRow({0, y}, row);
        for (TerrainId& terrain : row)
            terrain = replacements[terrain];
        grid.writeRow({0, y}, row);
    }
}

PerTerrain<TerrainId> identityTranslation() {
    PerTerrain<TerrainId> same{};
    std::iota(same.begin(), same.end(), TerrainId{0});
    return same;
}

} // namespace gridwright
