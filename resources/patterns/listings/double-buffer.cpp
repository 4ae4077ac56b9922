#include <cstddef>
#include <iostream>
#include <string>
#include <utility>

// In each step, fire (*) spreads to the cells beside it.
void spread(const std::string& from, std::string& to) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        const bool left = i > 0 && from[i - 1] == '*';
        const bool right = i + 1 < from.size() && from[i + 1] == '*';
        to[i] = left || right ? '*' : from[i];
    }
}

class Meadow {
public:
    explicit Meadow(const std::string& cells) : current_(cells), next_(cells) {}

    void step() {
        spread(current_, next_);    // Read one buffer, and write the other.
        std::swap(current_, next_); // All the changes appear at once.
    }
    const std::string& cells() const { return current_; }

private:
    std::string current_;
    std::string next_;
};

int main() {
    const std::string start = ".....*.....";

    std::cout << "Two buffers: it spreads evenly\n  " << start << '\n';
    Meadow meadow(start);
    for (int step = 0; step < 3; ++step) {
        meadow.step();
        std::cout << "  " << meadow.cells() << '\n';
    }

    std::cout << "One buffer: it races to the right\n  " << start << '\n';
    std::string cells = start;
    spread(cells, cells); // The bug: it reads what it has just written.
    std::cout << "  " << cells << '\n';
    return 0;
}
