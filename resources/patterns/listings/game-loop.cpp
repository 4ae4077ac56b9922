#include <algorithm>
#include <iostream>

constexpr int stepMs = 20;     // Every update covers the same length of time.
constexpr int maxFrameMs = 60; // The most that one frame will catch up.

class Game {
public:
    void run(int frameMs) {
        int owedMs = 0;
        int previousMs = readClock();
        while (running_) {
            fakeMs_ += frameMs; // Pretend that the last frame took this long.
            const int nowMs = readClock();
            owedMs += std::min(nowMs - previousMs, maxFrameMs);
            previousMs = nowMs;
            processInput();
            while (owedMs >= stepMs) { // Catch up with the clock.
                update();
                owedMs -= stepMs;
            }
            render(static_cast<double>(owedMs) / stepMs);
            running_ = nowMs < 90;
        }
    }

private:
    int readClock() const { return fakeMs_; } // A real game reads steady_clock here.
    void processInput() { speed_ = 10; }      // The player holds the throttle down.
    void update() {
        previousX_ = x_;
        x_ += speed_;
        ++updates_;
    }
    // It draws between the last two updates, so that the motion looks smooth.
    void render(double fraction) const {
        const double x = previousX_ + (x_ - previousX_) * fraction;
        std::cout << "  updates " << updates_ << ", kart drawn at " << x << '\n';
    }

    bool running_ = true;
    int fakeMs_ = 0;
    int updates_ = 0;
    int speed_ = 0;
    int x_ = 0;
    int previousX_ = 0;
};

int main() {
    std::cout << "Fast machine, 15 ms a frame\n";
    Game().run(15);
    std::cout << "Slow machine, 45 ms a frame\n";
    Game().run(45); // It draws less often, but the kart gets just as far.
    std::cout << "A stall of 5 seconds\n";
    Game().run(5000); // The limit drops the rest: 3 updates, and not 250.
    return 0;
}
