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
    void add(Sheep sheep) { cells_[cellOf(sheep.y)][cellOf(sheep.x)].push_back(sheep); }

    // It looks only in the cells that the circle can touch.
    void bark(int x, int y, int radius) const {
        int checked = 0;
        int scared = 0;
        for (int row = cellOf(y - radius); row <= cellOf(y + radius); ++row)
            for (int col = cellOf(x - radius); col <= cellOf(x + radius); ++col)
                for (const Sheep& sheep : cells_[row][col]) {
                    const int dx = sheep.x - x;
                    const int dy = sheep.y - y;
                    ++checked;
                    if (dx * dx + dy * dy <= radius * radius) ++scared;
                }
        std::cout << "bark at " << x << ',' << y << ": checked " << checked << ", scared "
                  << scared << '\n';
    }

private:
    static constexpr int side = 10; // Cells along each edge.
    static constexpr int cellMetres = 10;
    static int cellOf(int metres) { return std::clamp(metres / cellMetres, 0, side - 1); }

    std::vector<Sheep> cells_[side][side];
};

int main() {
    Grid field;
    int flock = 0;
    for (int y = 0; y < 100; y += 2)
        for (int x = 0; x < 100; x += 2) {
            field.add({x, y});
            ++flock;
        }
    std::cout << flock << " sheep in the field\n";
    field.bark(35, 35, 4); // Inside one cell.
    field.bark(60, 20, 4); // Where four cells meet.
    return 0;
}
