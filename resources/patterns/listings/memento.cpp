#include <iostream>
#include <vector>

class Climber {
public:
    // Anyone may keep a checkpoint, but only a climber can see inside it.
    class Checkpoint {
        friend class Climber;
        Checkpoint(int height, int stamina) : height_(height), stamina_(stamina) {}

        int height_;
        int stamina_;
    };

    Checkpoint save() const { return {height_, stamina_}; }
    void restore(const Checkpoint& checkpoint) {
        height_ = checkpoint.height_;
        stamina_ = checkpoint.stamina_;
    }

    void climb(int metres) {
        height_ += metres;
        stamina_ -= 2 * metres;
    }
    void show(const char* step) const {
        std::cout << step << ": " << height_ << " m, stamina " << stamina_ << '\n';
    }

private:
    int height_ = 0;
    int stamina_ = 100;
};

int main() {
    Climber climber;
    std::vector<Climber::Checkpoint> saves; // It holds them, and cannot read them.

    for (const int metres : {10, 15}) {
        climber.climb(metres);
        saves.push_back(climber.save());
        climber.show("   saved");
    }
    climber.climb(25);
    climber.show("   stuck");

    climber.restore(saves[1]);
    climber.show("restored");
    climber.restore(saves[0]);
    climber.show("restored");
    return 0;
}
