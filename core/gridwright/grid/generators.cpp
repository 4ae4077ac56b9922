#include <gridwright/grid/generators.h>

#include <gridwright/base/random.h>
#include <gridwright/grid/map.h>

#include <cmath>

namespace gridwright {
namespace {

/// Randomised depth-first search from 0,0. `choices(cell)` gives the steps that may be taken from a cell, and
/// `take(cell, direction)` is told of each that is.
template <typename Choices, typename Take>
void walkDepthFirst(Random& random, Progress& progress, double mostSteps, Choices choices, Take take) {
    std::vector<Cell> stack{{}};
    for (double taken = 0; !stack.empty() && progress.report(taken, mostSteps);) {
        const Cell here = stack.back();
        Moves open = choices(here);
        if (open == 0) {
            stack.pop_back();
            continue;
        }
        for (int skipped = random.below(std::popcount(open)); skipped > 0; --skipped)
            takeFirst(open);
        const int direction = takeFirst(open);
        take(here, direction);
        stack.push_back(here + steps[direction]);
        ++taken;
    }
}

/// Those of `moves` that lead from `cell` to a cell that `accepts`.
template <typename Accepts>
Moves movesTo(Cell cell, Moves moves, Accepts accepts) {
    Moves accepted = 0;
    while (moves != 0)
        if (const int direction = takeFirst(moves); accepts(cell + steps[direction])) accepted |= bit(direction);
    return accepted;
}

/// Joins blocks of `scale` cells a side into a tree, and bars every other side between two blocks.
Barriers thinMaze(const Recipe& recipe, Progress& progress) {
    const int side = std::clamp(recipe.scale, 1, maxMapSide);
    const Rect bounds = Rect::at({}, recipe.size);
    const Rect blocks{0, 0, std::max(1, bounds.width / side), std::max(1, bounds.height / side)};
    const Shape blockShape = side == 1 ? recipe.shape : Shape{};
    std::vector<std::uint8_t> doors(blocks.size().area());
    const auto doorsOf = [&](Cell block) -> std::uint8_t& { return doors[block.y * blocks.width + block.x]; };
    const auto unvisited = [&](Cell block) { return blocks.contains(block) && doorsOf(block) == 0; };
    Random random(recipe.seed);
    walkDepthFirst(
        random, progress, static_cast<double>(doors.size()),
        [&](Cell block) { return movesTo(block, blockShape.sides(block), unvisited); },
        [&](Cell block, int direction) {
            doorsOf(block) |= bit(direction);
            doorsOf(block + steps[direction]) |= bit(opposite(direction));
        });

    constexpr Moves onwards = bit(East) | bit(SouthWest) | bit(South) | bit(SouthEast);
    const auto blockOf = [&](Cell cell) { return blocks.clamp({cell.x / side, cell.y / side}); };
    Barriers barriers;
    for (Cell cell; cell.y < bounds.height && progress.report(cell.y, bounds.height); ++cell.y)
        for (cell.x = 0; cell.x < bounds.width; ++cell.x)
            for (Moves sides = recipe.shape.sides(cell) & onwards; sides != 0;) {
                const Cell beyond = cell + steps[takeFirst(sides)];
                const Cell offset = blockOf(beyond) - blockOf(cell);
                if (!bounds.contains(beyond) || offset == Cell{}) continue;
                if ((doorsOf(blockOf(cell)) & bit(directionOf(offset))) == 0) barriers.add({cell, beyond});
            }
    return barriers;
}

/// A flat array of the map with 1 for a wall, which is faster to work on than a chunked grid.
class WallMask {
public:
    WallMask(const Recipe& recipe, Progress& progress)
        : recipe_(recipe), size_(recipe.size), progress_(progress), random_(recipe.seed), walls_(size_.area()) {}

    void scatterWalls() {
        // Selection sampling: each cell's chance is the walls left to place, divided by the cells left.
        auto left = static_cast<int>(size_.area());
        auto wallsLeft = static_cast<int>(std::lround(left * recipe_.density));
        for (std::uint8_t& wall : walls_) {
            wall = random_.below(left--) < wallsLeft;
            wallsLeft -= wall;
        }
    }

    /// Randomised depth-first search over a lattice of junctions.
    void carveMaze() {
        const int corridor = std::clamp(recipe_.scale, 1, maxMapSide);
        const int pitch = corridor + 1;
        const Rect lattice{0, 0, std::max(1, (size_.width + 1) / pitch), std::max(1, (size_.height + 1) / pitch)};
        // The last corridors widen to the edge, so that no dead strip is left.
        const auto junction = [&](Cell at) {
            return Rect{at.x * pitch, at.y * pitch, at.x + 1 == lattice.width ? size_.width - at.x * pitch : corridor,
                        at.y + 1 == lattice.height ? size_.height - at.y * pitch : corridor};
        };
        std::ranges::fill(walls_, 1);
        draw(junction({}), false);
        std::vector<Cell> stack{{}};
        for (double carved = 0; !stack.empty() && progress_.report(carved, lattice.size().area());) {
            const Cell here = stack.back();
            std::array<Cell, 4> choices{};
            int count = 0;
            for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}})
                if (lattice.contains(here + step) && at((here + step) * pitch)) choices[count++] = here + step;
            if (count == 0) {
                stack.pop_back();
                continue;
            }
            stack.push_back(choices[random_.below(count)]);
            draw(junction(here).united(junction(stack.back())), false);
            ++carved;
        }
    }

    /// Carves only cells that touch just one carved cell. On hexagons the lattice would not do for corridors one cell
    /// wide, since a step could cut the inside of each bend.
    void growMaze() {
        const Rect bounds = Rect::at({}, size_);
        const auto carved = [&](Cell cell) { return bounds.contains(cell) && !at(cell); };
        const auto carvable = [&](Cell cell) {
            return bounds.contains(cell) && at(cell) &&
                   std::has_single_bit(movesTo(cell, recipe_.shape.sides(cell), carved));
        };
        std::ranges::fill(walls_, 1);
        at({}) = 0;
        walkDepthFirst(
            random_, progress_, static_cast<double>(size_.area()) / 2,
            [&](Cell cell) { return movesTo(cell, recipe_.shape.sides(cell), carvable); },
            [&](Cell cell, int direction) { at(cell + steps[direction]) = 0; });
    }

    /// Recursive division. Walls lie on odd lines and doors on even ones, so that no later wall blocks a door.
    void divideIntoRooms() {
        const int smallest = std::max(1, recipe_.scale / 2);
        std::vector<Rect> halls{Rect::at({}, size_)};
        while (!halls.empty() && !progress_.cancelled()) {
            const Rect hall = halls.back();
            halls.pop_back();
            const bool vertical = hall.width >= hall.height;
            const auto transposed = [&](Rect r) { return vertical ? r : Rect{r.y, r.x, r.height, r.width}; };
            const Rect wide = transposed(hall);
            if (wide.width < 3 * smallest + 3) continue;
            const int x = wide.x + (random_.between(smallest, wide.width - smallest - 2) | 1);
            draw(transposed({x, wide.y, 1, wide.height}), true);
            for (int doors = 1 + wide.height / (4 * smallest); doors > 0; --doors)
                draw(transposed({x, wide.y + (random_.below(wide.height) & ~1), 1, 1}), false);
            halls.push_back(transposed({wide.x, wide.y, x - wide.x, wide.height}));
            halls.push_back(transposed({x + 1, wide.y, wide.right() - x - 1, wide.height}));
        }
    }

    /// Each pass gives a cell the majority of itself and the cells that touch it, where the outside counts as wall.
    void smoothIntoCaves() {
        constexpr int passes = 5;
        const std::vector<std::uint8_t> outside(size_.width, 1);
        std::vector<std::uint8_t> next(walls_.size());
        std::vector<std::uint8_t> columns(size_.width + 2, 3);
        for (int pass = 0; pass < passes && progress_.report(pass, passes); ++pass) {
            const auto row = [&](int y) { return y < 0 || y >= size_.height ? outside.data() : &at({0, y}); };
            for (int y = 0; y < size_.height; ++y) {
                const std::array rows{row(y - 1), row(y), row(y + 1)};
                if (!recipe_.shape.hasDiagonals()) {
                    for (int x = 0; x < size_.width; ++x)
                        next[y * size_.width + x] = mostlyWalls({x, y}, rows);
                    continue;
                }
                for (int x = 0; x < size_.width; ++x)
                    columns[x + 1] = rows[0][x] + rows[1][x] + rows[2][x];
                for (int x = 0; x < size_.width; ++x)
                    next[y * size_.width + x] = columns[x] + columns[x + 1] + columns[x + 2] >= 5;
            }
            walls_.swap(next);
        }
    }

    Grid finish() {
        for (std::uint8_t& cell : walls_)
            cell = cell ? recipe_.wall : recipe_.floor;
        return {size_, walls_};
    }

private:
    std::uint8_t& at(Cell cell) { return walls_[cell.y * size_.width + cell.x]; }

    /// Of a hexagon and its six neighbours. `rows` are the one above it, its own and the one below.
    bool mostlyWalls(Cell cell, const std::array<const std::uint8_t*, 3>& rows) const {
        int walls = rows[1][cell.x];
        for (Moves sides = recipe_.shape.sides(cell); sides != 0;) {
            const Cell step = steps[takeFirst(sides)];
            const int x = cell.x + step.x;
            walls += x < 0 || x >= size_.width ? 1 : rows[1 + step.y][x];
        }
        return walls >= 4;
    }

    void draw(Rect area, bool wall) {
        for (int y = area.y; y < area.bottom(); ++y)
            std::fill_n(&at({area.x, y}), area.width, wall);
    }

    const Recipe& recipe_;
    Size size_;
    Progress& progress_;
    Random random_;
    std::vector<std::uint8_t> walls_;
};

} // namespace

Grid generate(const Recipe& recipe, Progress& progress) {
    WallMask mask(recipe, progress);
    switch (recipe.generator) {
    case Generator::RandomWalls: mask.scatterWalls(); break;
    case Generator::Maze:
        if (recipe.shape.hasDiagonals() || recipe.scale > 1)
            mask.carveMaze();
        else
            mask.growMaze();
        break;
    case Generator::ThinMaze: break;
    case Generator::Rooms: mask.divideIntoRooms(); break;
    case Generator::Caves:
        mask.scatterWalls();
        mask.smoothIntoCaves();
        break;
    }
    return mask.finish();
}

Grid generate(const Recipe& recipe) {
    Progress unwatched;
    return generate(recipe, unwatched);
}

Map generateMap(const Recipe& recipe, Progress& progress) {
    Map map{.grid = generate(recipe, progress), .shape = recipe.shape};
    if (recipe.generator == Generator::ThinMaze) map.barriers = thinMaze(recipe, progress);
    return map;
}

Map generateMap(const Recipe& recipe) {
    Progress unwatched;
    return generateMap(recipe, unwatched);
}

} // namespace gridwright
