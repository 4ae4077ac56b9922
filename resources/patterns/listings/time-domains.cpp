#include <iostream>

// A clock scales the time that its parent gives it.
class Clock {
public:
    explicit Clock(const Clock* parent = nullptr) : parent_(parent) {}

    void setScale(double scale) { scale_ = scale; }
    double delta(double realSeconds) const {
        return scale_ * (parent_ ? parent_->delta(realSeconds) : realSeconds);
    }

private:
    const Clock* parent_;
    double scale_ = 1;
};

// It asks its own clock how much time has passed, and knows nothing of pauses.
struct Mover {
    const char* name;
    const Clock& clock;
    double x = 0;

    void update(double realSeconds) { x += 10 * clock.delta(realSeconds); }
};

int main() {
    const Clock real;
    Clock world(&real);
    Clock enemies(&world);
    Mover movers[] = {{"cursor", real}, {"hero", world}, {"arrow", enemies}};

    const auto runOneSecond = [&movers](const char* title) {
        std::cout << title << '\n';
        for (Mover& mover : movers) {
            mover.update(1);
            std::cout << "  " << mover.name << ' ' << mover.x;
        }
        std::cout << '\n';
    };

    runOneSecond("Normal play");
    enemies.setScale(0.1);
    runOneSecond("A spell slows the enemies");
    world.setScale(0); // The enemies' clock is its child, so that stops too.
    runOneSecond("The menu pauses the world");
    return 0;
}
