#include <iostream>
#include <vector>

class Wagon {
public:
    // A change only notes that the total is out of date.
    void load(int kilos) {
        std::cout << "load " << kilos << " kg\n";
        crates_.push_back(kilos);
        dirty_ = true;
    }

    // The work is put off until someone needs the result.
    int weight() const {
        if (dirty_) {
            std::cout << "  (adding up " << crates_.size() << " crates)\n";
            weight_ = 0;
            for (const int kilos : crates_)
                weight_ += kilos;
            dirty_ = false;
        }
        return weight_;
    }

private:
    std::vector<int> crates_; // The primary data.
    mutable int weight_ = 0;  // Derived from it. A const read may refresh this cache.
    mutable bool dirty_ = false;
};

void drawFrame(const Wagon& wagon) {
    const int weight = wagon.weight();
    std::cout << "frame shows " << weight << " kg\n";
}

int main() {
    Wagon wagon;
    wagon.load(40);
    wagon.load(25);
    wagon.load(10);
    drawFrame(wagon); // Three changes cost one sum.
    drawFrame(wagon); // No change costs nothing.
    drawFrame(wagon);
    wagon.load(5);
    drawFrame(wagon);
    return 0;
}
