#include <gridwright/grid/generators.h>

#include <gridwright/base/random.h>

#include <cmath>

namespace gridwright {
namespace {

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

    /// Each pass gives a cell the majority of its 3 x 3 block, where the outside counts as wall.
    void smoothIntoCaves() {
        constexpr int passes = 5;
        const std::vector<std::uint8_t> outside(size_.width, 1);
        std::vector<std::uint8_t> next(walls_.size());
        std::vector<std::uint8_t> columns(size_.width + 2, 3);
        for (int pass = 0; pass < passes && progress_.report(pass, passes); ++pass) {
            const auto row = [&](int y) { return y < 0 || y >= size_.height ? outside.data() : &at({0, y}); };
            for (int y = 0; y < size_.height; ++y) {
                const std::array rows{row(y - 1), row(y), row(y + 1)};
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
    case Generator::Maze: mask.carveMaze(); break;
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

} // namespace gridwright
