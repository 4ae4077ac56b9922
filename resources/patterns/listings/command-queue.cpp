#include <iostream>
#include <memory>
#include <queue>
#include <utility>

// A command that may take several ticks.
struct Order {
    virtual ~Order() = default;
    virtual bool update() = 0; // Returns true when it has finished.
};

class Walk : public Order {
public:
    explicit Walk(int steps) : steps_(steps) {}
    bool update() override {
        if (steps_ > 0) --steps_;
        std::cout << "walks, " << steps_ << " to go\n";
        return steps_ <= 0;
    }

private:
    int steps_;
};

struct Chop : Order {
    bool update() override {
        std::cout << "chops a tree\n";
        return true;
    }
};

// Only the order at the front runs. The others wait their turn.
class Woodcutter {
public:
    void enqueue(std::unique_ptr<Order> order) { orders_.push(std::move(order)); }
    void update() {
        if (orders_.empty())
            std::cout << "rests\n";
        else if (orders_.front()->update())
            orders_.pop();
    }

private:
    std::queue<std::unique_ptr<Order>> orders_;
};

int main() {
    Woodcutter woodcutter; // The player gives two orders at once.
    woodcutter.enqueue(std::make_unique<Walk>(3));
    woodcutter.enqueue(std::make_unique<Chop>());
    for (int tick = 1; tick <= 7; ++tick) {
        if (tick == 2) { // A late order joins the back, and interrupts nothing.
            std::cout << "The player adds a walk home\n";
            woodcutter.enqueue(std::make_unique<Walk>(2));
        }
        std::cout << "tick " << tick << ": ";
        woodcutter.update();
    }
    return 0;
}
