#include <iostream>
#include <vector>

// A clock keeps its own time. It scales each tick, and passes it to its children.
class Clock {
public:
    void addChild(Clock& child) { children_.push_back(&child); }
    void setScale(double scale) { scale_ = scale; }

    void tick(double parentSeconds) {
        delta_ = scale_ * parentSeconds;
        elapsed_ += delta_;
        for (Clock* child : children_)
            child->tick(delta_);
    }
    double delta() const { return delta_; }
    double elapsed() const { return elapsed_; }

private:
    std::vector<Clock*> children_;
    double scale_ = 1;
    double delta_ = 0;
    double elapsed_ = 0;
};

// It asks its own clock how much time has passed, and knows nothing of pauses.
struct Mover {
    const char* name;
    const Clock& clock;
    double x = 0;

    void update() {
        x += 10 * clock.delta();
        std::cout << "  " << name << " at " << x << " after " << clock.elapsed() << "s\n";
    }
};

int main() {
    Clock real;
    Clock world;
    Clock enemies;
    real.addChild(world);
    world.addChild(enemies);
    Mover movers[] = {{"cursor", real}, {"hero", world}, {"arrow", enemies}};

    const auto runOneSecond = [&](const char* title) {
        std::cout << title << '\n';
        real.tick(1);
        for (Mover& mover : movers)
            mover.update();
    };
    runOneSecond("Normal play");
    enemies.setScale(0.1);
    runOneSecond("A spell slows the enemies");
    world.setScale(0); // The enemies' clock is its child, so that stops too.
    runOneSecond("The menu pauses the world");
    return 0;
}
