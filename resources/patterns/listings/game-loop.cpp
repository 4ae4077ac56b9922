#include <iostream>

constexpr int stepMs = 20; // Every update covers the same length of time.

class Game {
public:
    // Frames take a made-up time here. A real game would read the system's clock.
    void run(int frameMs) {
        int owedMs = 0;
        while (running_) {
            owedMs += frameMs;
            processInput();
            while (owedMs >= stepMs) { // Catch up with the clock.
                update();
                owedMs -= stepMs;
            }
            render(static_cast<double>(owedMs) / stepMs);
            nowMs_ += frameMs;
            running_ = nowMs_ < 90;
        }
    }

private:
    void processInput() { speed_ = 10; } // The player holds the throttle down.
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
    int nowMs_ = 0;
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
    return 0;
}
