#include <gridwright/io/levels/canvas.h>

#include <cmath>

namespace gridwright::levels {
namespace {

/// In cells painted, which is a few seconds of work.
constexpr std::int64_t maxPaintingWork = 8'000'000'000;

/// In cells. It bounds the memory that one shape takes.
constexpr double maxOutlineLength = 4'000'000;

/// It bounds their memory. Closing them early only blocks a few cells more.
constexpr std::size_t maxOpenCrossings = 1'000'000;

int clampToInt(double number, int limit) {
    return static_cast<int>(std::clamp(number, 0.0, static_cast<double>(limit)));
}

/// The first of `count` cells whose centre is at or after `place`.
int firstCentre(double place, int count) {
    return clampToInt(std::ceil(place - 0.5), count);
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

Canvas::Canvas(const Level& level, Size size, int side, const Terrains& terrains)
    : origin_(level.bounds.origin()), size_(size), side_(side), shape_(level.cellShape.seenFrom(origin_)),
      firstCentre_(level.centreOf(origin_) + Vec2{0.5, 0.5} * (side - 1)), terrains_(terrains),
      cells_(size.area(), terrains.front().id) {
    for (const Terrain& terrain : terrains)
        blocked_[terrain.id] = terrain.blocked();
}

Result<Canvas> Canvas::over(const Level& level, int side, const Terrains& terrains) {
    const Size size{(level.bounds.width + side - 1) / side, (level.bounds.height + side - 1) / side};
    if (auto checked = checkMapSize(size.width, size.height); !checked) return checked.error();
    return Canvas(level, size, side, terrains);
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
    // Rows of hexagons slant in axial coordinates.
    const Rect clip = Rect::at({}, size_)
                          .united(Rect::at(shape_.toAxial({0, size_.height}), {1, 1}))
                          .united(Rect::at(shape_.toAxial({size_.width, 0}), {1, 1}));
    paint(coverWithin(clip, shape, firstCentre_), {}, terrain);
}

Cover Canvas::stampOf(const Shape& shape) {
    constexpr int reach = 256; // No tile is drawn further than this from its cell.
    return coverWithin(Rect{0, 0, 1, 1}.grown(reach), shape, {});
}

void Canvas::stamp(const Cover& cover, Cell levelCell, TerrainId terrain) {
    paint(cover, shape_.toAxial(levelCell - origin_), terrain);
}

void Canvas::closeCrossings() {
    std::erase_if(crossings_, [this](const Crossing& crossing) {
        return blocked_[crossing.terrain] &&
               (isBlocked(crossing.from) || (contains(crossing.to) && isBlocked(crossing.to)));
    });
    for (const Crossing& crossing : std::exchange(crossings_, {}))
        cells_[indexOf(crossing.from)] = crossing.terrain;
}

void Canvas::closeSides(Cell levelCell, Moves sides) {
    const Cell cell = levelCell - origin_;
    while (sides != 0)
        bar(cell + steps[takeFirst(sides)], cell, false);
}

void Canvas::paintOutside(std::span<const Rect> areas, TerrainId terrain) {
    const auto column = [&](int x) { return firstCentre(static_cast<double>(x - origin_.x) / side_, size_.width); };
    const auto row = [&](int y) { return firstCentre(static_cast<double>(y - origin_.y) / side_, size_.height); };
    // A sweep down the rows, as many areas may lie on each other.
    std::vector<std::vector<std::pair<const Rect*, int>>> changesInRow(size_.height + 1);
    for (const Rect& area : areas) {
        changesInRow[row(area.y)].emplace_back(&area, 1);
        changesInRow[row(area.bottom())].emplace_back(&area, -1);
    }
    std::vector<int> rise(size_.width + 1); // How many more areas hold a cell than the one to its left.
    for (int y = 0; y < size_.height; ++y) {
        for (const auto& [area, change] : changesInRow[y]) {
            rise[column(area->x)] += change;
            rise[column(area->right())] -= change;
        }
        for (int x = 0, depth = 0; x < size_.width; ++x) {
            depth += rise[x];
            if (depth == 0) cells_[indexOf({x, y})] = terrain;
        }
    }
}

Status Canvas::finish() {
    if (work_ > maxPaintingWork) return Error{"too large: its shapes and tiles cover the map too many times over"};
    if (sides_.empty() || !shape_.hasDiagonals()) return {};
    for (Cell cell; cell.y < size_.height; ++cell.y)
        for (cell.x = 0; cell.x < size_.width; ++cell.x) {
            Sides& sides = sides_[indexOf(cell)];
            const Moves byLines = sides.bothWays & ~straightMoves;
            Moves diagonals = sides.barred & ~straightMoves;
            sides.barred &= straightMoves;
            while (diagonals != 0) {
                const int direction = takeFirst(diagonals);
                stopSqueeze(cell, cell + steps[direction], (byLines & bit(direction)) != 0);
            }
        }
    return {};
}

Grid Canvas::toGrid(const Mapping& mapping) const {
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
            joined.push_back(majorityTerrain(counts, terrains_, mapping.thinWalls));
            for (const Terrain& terrain : terrains_)
                counts[terrain.id] = 0;
        }
    return {size, joined};
}

Result<Barriers> Canvas::toBarriers(const Mapping& mapping) const {
    const int step = mapping.cellSize;
    const Rect joined{0, 0, (size_.width + step - 1) / step, (size_.height + step - 1) / step};
    // Between joined cells it stands if it is on the line between their middles, so a closed fence stays closed.
    const auto middleOf = [&](int place, int count) { return std::min(place / step * step + step / 2, count - 1); };
    const auto join = [&](int from, int to, int count) -> std::optional<std::pair<int, int>> {
        const int low = std::min(from, to);
        if (from == to)
            return from == middleOf(from, count) ? std::optional(std::pair(from / step, from / step)) : std::nullopt;
        const int before = low / step - (low < middleOf(low, count));
        return from < to ? std::pair(before, before + 1) : std::pair(before + 1, before);
    };
    Barriers barriers;
    // From the end, so that the barriers' grid takes its height at once.
    for (std::size_t i = sides_.size(); i-- > 0;)
        for (Moves left = sides_[i].barred; left != 0;) {
            const Cell from{static_cast<int>(i % size_.width), static_cast<int>(i / size_.width)};
            const Cell to = from + steps[takeFirst(left)];
            const auto x = join(from.x, to.x, size_.width);
            const auto y = join(from.y, to.y, size_.height);
            if (!x || !y || (isBlocked(from) && isBlocked(to))) continue;
            const Barrier barrier{{x->first, y->first}, {x->second, y->second}, !isBarred(from, to)};
            if (joined.contains(barrier.from) && joined.contains(barrier.to)) barriers.add(barrier);
            if (auto checked = checkBarrierCount(barriers.count()); !checked) return checked.error();
        }
    return barriers;
}

Vec2 Canvas::toAxial(Vec2 offset) const {
    const Vec2 cells{offset.x / side_ / shape_.pitch().x, offset.y / side_ / shape_.pitch().y};
    if (shape_.hasDiagonals()) return cells;
    return cells - (shape_.kind == gridwright::Shape::Kind::HexRows ? Vec2{cells.y / 2, 0} : Vec2{0, cells.x / 2});
}

/// Nothing if it would be too much work.
Cover Canvas::coverWithin(Rect clip, const Shape& shape, Vec2 origin) {
    Points points = shape.points;
    double length = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = toAxial(points[i] - origin);
        const Vec2 run = points[i] - points[i == 0 ? 0 : i - 1];
        length += std::min<double>(std::abs(run.x) + std::abs(run.y), clip.width + clip.height);
    }
    constexpr int outlineWork = 200; // Each step that an outline crosses is stored and sorted.
    if (!spend(length > maxOutlineLength ? maxPaintingWork + 1 : static_cast<std::int64_t>(length) * outlineWork))
        return {};
    return coverOf(std::move(points), shape.filled, !shape_.hasDiagonals(), clip);
}

bool Canvas::spend(std::int64_t work) {
    if (work_ <= maxPaintingWork) work_ += work;
    return work_ <= maxPaintingWork;
}

void Canvas::paint(const Cover& cover, Cell axial, TerrainId terrain) {
    if (work_ > maxPaintingWork || !spend(cover.weight())) return;
    const auto cellAt = [&](Cell offset) { return shape_.fromAxial(axial + offset); };
    for (const auto& [first, length] : cover.runs)
        paintRun({axial + first, length}, terrain);
    for (const auto& [from, to] : cover.crossings)
        if (contains(cellAt(from))) crossings_.push_back({cellAt(from), cellAt(to), terrain});
    if (crossings_.size() > maxOpenCrossings) closeCrossings();
    for (const auto& [from, to] : cover.sides) {
        if (blocked_[terrain]) {
            bar(cellAt(from), cellAt(to), true);
            bar(cellAt(to), cellAt(from), true);
        } else {
            paintRun({axial + from}, terrain);
        }
    }
    if (!blocked_[terrain]) return;
    if (cover.isLine) lineTerrain_ = terrain;
    for (const auto& [from, to] : cover.diagonals)
        bar(cellAt(from), cellAt(to), cover.isLine);
}

void Canvas::paintRun(Cover::Run run, TerrainId terrain) {
    if (shape_.kind == gridwright::Shape::Kind::HexColumns) {
        for (int i = 0; i < run.length; ++i)
            if (const Cell cell = shape_.fromAxial(run.first + Cell{i, 0}); contains(cell))
                cells_[indexOf(cell)] = terrain;
        return;
    }
    const Rect row = Rect::at(shape_.fromAxial(run.first), {run.length, 1}).intersected(Rect::at({}, size_));
    if (!row.empty()) std::fill_n(&cells_[indexOf(row.origin())], row.width, terrain);
}

void Canvas::bar(Cell from, Cell to, bool bothWays) {
    if (!contains(from) || !contains(to)) return;
    sides_.resize(cells_.size());
    Sides& sides = sides_[indexOf(from)];
    sides.barred |= bit(directionOf(to - from));
    if (bothWays) sides.bothWays |= bit(directionOf(to - from));
}

/// The laxest rule allows a diagonal step between two blocked cells, unless both ways round have a barrier.
void Canvas::stopSqueeze(Cell from, Cell to, bool byLine) {
    const std::array<Cell, 2> corners{{{from.x, to.y}, {to.x, from.y}}};
    const auto hasBarrier = [&](Cell corner) { return isBarred(from, corner) || isBarred(corner, to); };
    const auto isClosed = [&](Cell corner) { return isBlocked(corner) || hasBarrier(corner); };
    if (isBlocked(from) || isBlocked(to) || !std::ranges::all_of(corners, isClosed)) return;
    for (const Cell corner : corners) {
        if (hasBarrier(corner)) continue;
        if (byLine) {
            cells_[indexOf(from)] = lineTerrain_;
            return;
        }
        bar(from, corner, true);
        bar(corner, from, true);
    }
}

} // namespace gridwright::levels
