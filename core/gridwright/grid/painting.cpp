#include <gridwright/grid/painting.h>

#include <gridwright/grid/map.h>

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

/// The cells of a stroke, a row at a time.
std::vector<Rect> squareStroke(Cell from, Cell to, int diameter) {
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
    std::vector<Rect> strips;
    strips.reserve(rows.size());
    int y = std::min(from.y, to.y) - before;
    for (const Span& row : rows)
        strips.push_back({row.first, y++, row.last - row.first + 1, 1});
    return strips;
}

/// The same for hexagons, a row or a column at a time, whichever is straight. It works in axial coordinates, turned
/// so that the straight lines run along x.
std::vector<Rect> hexStroke(Cell from, Cell to, int diameter, Shape shape) {
    const auto turned = [&](Cell cell) { return shape.kind == Shape::Kind::HexRows ? cell : Cell{cell.y, cell.x}; };
    Cell first = turned(shape.toAxial(from));
    Cell last = turned(shape.toAxial(to));
    if (first.y > last.y) std::swap(first, last);
    const Cell offset = last - first;

    // The line needs steps of just two kinds. Take whichever stays nearer to it.
    const bool steep = offset.x <= 0 && offset.x + offset.y >= 0;
    const Cell one = steep ? Cell{0, 1} : Cell{offset.x > 0 ? 1 : -1, 0};
    const Cell other = offset.x > 0 ? Cell{0, 1} : Cell{-1, 1};
    const auto astray = [&](Cell at) {
        return std::abs(std::int64_t{at.x} * offset.y - std::int64_t{at.y} * offset.x);
    };
    std::vector<Span> line(offset.y + 1);
    for (Cell at;; at = std::ranges::min(at + one, at + other, {}, astray)) {
        line[at.y].include(first.x + at.x, first.x + at.x);
        if (at == offset) break;
    }

    // The brush is the cells whose x, y and x + y are all from `low` to `high`.
    const int high = diameter / 2;
    const int low = high + 1 - diameter;
    std::vector<Span> rows(line.size() + diameter - 1);
    for (int y = low; y <= high; ++y)
        for (std::size_t i = 0; i < line.size(); ++i)
            rows[i + (y - low)].include(line[i].first + std::max(low, low - y),
                                        line[i].last + std::min(high, high - y));
    std::vector<Rect> strips;
    strips.reserve(rows.size());
    for (int y = first.y + low; const Span& row : rows) {
        strips.push_back(
            Rect::spanning(shape.fromAxial(turned({row.first, y})), shape.fromAxial(turned({row.last, y}))));
        ++y;
    }
    return strips;
}

std::vector<Rect> stroke(Cell from, Cell to, int diameter, Shape shape) {
    return shape.hasDiagonals() ? squareStroke(from, to, diameter) : hexStroke(from, to, diameter, shape);
}

/// Fills a run of a row at a time. `joined(cell, direction)` says whether paint passes that way from a cell, and
/// `slant` is how far to either side of a run its neighbours in the next row may lie.
template <typename Joined>
void fillRuns(Grid& grid, Cell seed, TerrainId terrain, int slant, Joined joined, const Progress& progress) {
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
        while (left > 0 && grid.at({left - 1, cell.y}) == old && joined({left, cell.y}, West))
            --left;
        while (right < size.width && grid.at({right, cell.y}) == old && joined({right, cell.y}, West))
            ++right;
        grid.fill({left, cell.y, right - left, 1}, terrain);

        const auto touchesRun = [&](Cell at) {
            for (int x = std::max(left, at.x - slant); x < std::min(right, at.x + slant + 1); ++x)
                if (joined(at, directionOf(Cell{x, cell.y} - at))) return true;
            return false;
        };
        const int end = std::min(size.width, right + slant);
        for (const int y : {cell.y - 1, cell.y + 1}) {
            if (y < 0 || y >= size.height) continue;
            bool inRun = false;
            for (Cell at{std::max(0, left - slant), y}; at.x < end;)
                for (const TerrainId beside : grid.run(at, end - at.x)) {
                    inRun = beside == old && inRun && joined(at, West);
                    if (beside == old && !inRun && touchesRun(at)) {
                        seeds.push_back(at);
                        inRun = true;
                    }
                    ++at.x;
                }
        }
    }
}

} // namespace

void paintLine(Grid& grid, Cell from, Cell to, int diameter, TerrainId terrain, Shape shape) {
    for (const Rect strip : stroke(from, to, diameter, shape))
        grid.fill(strip, terrain);
}

std::vector<Cell> brushCells(Cell centre, int diameter, Shape shape) {
    std::vector<Cell> cells;
    for (const Rect strip : stroke(centre, centre, diameter, shape))
        for (int y = strip.y; y < strip.bottom(); ++y)
            for (int x = strip.x; x < strip.right(); ++x)
                cells.push_back({x, y});
    return cells;
}

void paintFrame(Grid& grid, Rect area, int thickness, TerrainId terrain) {
    for (const Rect side : {Rect{area.x, area.y, area.width, thickness}, Rect{area.x, area.y, thickness, area.height},
                            Rect{area.x, area.bottom() - thickness, area.width, thickness},
                            Rect{area.right() - thickness, area.y, thickness, area.height}})
        grid.fill(side.intersected(area), terrain);
}

void floodFill(Grid& grid, Cell seed, TerrainId terrain, const Progress& progress) {
    const auto always = [](Cell, int) { return true; };
    fillRuns(grid, seed, terrain, 0, always, progress);
}

void floodFill(Map& map, Cell seed, TerrainId terrain, const Progress& progress) {
    if (map.shape == Shape{} && map.barriers.empty()) return floodFill(map.grid, seed, terrain, progress);
    const auto joined = [&](Cell cell, int direction) {
        if ((map.shape.sides(cell) & bit(direction)) == 0) return false;
        return (map.barriers.barred(cell) & bit(direction)) == 0 ||
               (map.barriers.barred(cell + steps[direction]) & bit(opposite(direction))) == 0;
    };
    fillRuns(map.grid, seed, terrain, 1, joined, progress);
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
