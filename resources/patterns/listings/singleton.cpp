#include <iostream>

class Scoreboard {
public:
    // The only way to get one. It is made on the first call.
    static Scoreboard& instance() {
        static Scoreboard only;
        return only;
    }
    Scoreboard(const Scoreboard&) = delete;
    Scoreboard& operator=(const Scoreboard&) = delete;

    void add(int points) {
        total_ += points;
        std::cout << "+" << points << " makes " << total_ << '\n';
    }

private:
    Scoreboard() { std::cout << "(the scoreboard is made)\n"; }

    int total_ = 0;
};

// Neither is handed a scoreboard, yet both reach the same one.
struct Coin {
    void collect() const { Scoreboard::instance().add(10); }
};
struct Boss {
    void defeat() const { Scoreboard::instance().add(500); }
};

int main() {
    std::cout << "The game starts\n";
    Coin().collect();
    Boss().defeat();
    Coin().collect();
    return 0;
}
