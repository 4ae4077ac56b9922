#include <algorithm>
#include <iostream>
#include <vector>

struct Sheep {
    int x;
    int y;
};

// A field of 100 by 100 metres. Each sheep is filed under the cell that it is in.
class Grid {
public:
    void add(Sheep& sheep) { cellAt(sheep).push_back(&sheep); }
    void move(Sheep& sheep, int x, int y) { // Every move must file the sheep again.
        std::erase(cellAt(sheep), &sheep);
        sheep = {x, y};
        add(sheep);
    }

    // It looks only in the cells that the circle can touch.
    void bark(int x, int y, int radius) const {
        int checked = 0;
        int scared = 0;
        for (int row = cellOf(y - radius); row <= cellOf(y + radius); ++row)
            for (int col = cellOf(x - radius); col <= cellOf(x + radius); ++col)
                for (const Sheep* sheep : cells_[row][col]) {
                    const int dx = sheep->x - x;
                    const int dy = sheep->y - y;
                    ++checked;
                    if (dx * dx + dy * dy <= radius * radius) ++scared;
                }
        std::cout << "bark at " << x << ',' << y << ": checked " << checked << ", scared "
                  << scared << '\n';
    }

private:
    using Cell = std::vector<Sheep*>;
    static constexpr int side = 10; // Cells along each edge.
    static constexpr int cellMetres = 10;
    static int cellOf(int metres) { return std::clamp(metres / cellMetres, 0, side - 1); }
    Cell& cellAt(Sheep sheep) { return cells_[cellOf(sheep.y)][cellOf(sheep.x)]; }

    Cell cells_[side][side];
};

int main() {
    Grid field;
    std::vector<Sheep> flock(2500);
    for (int i = 0; i < 2500; ++i) {
        flock[i] = {i % 50 * 2, i / 50 * 2}; // One every two metres.
        field.add(flock[i]);
    }
    std::cout << flock.size() << " sheep in the field\n";
    field.bark(35, 35, 4); // Inside one cell.
    field.bark(60, 20, 4); // Where four cells meet.
    std::cout << "A stray walks to 35,35\n";
    field.move(flock[0], 35, 35);
    field.bark(35, 35, 4);
    return 0;
}
