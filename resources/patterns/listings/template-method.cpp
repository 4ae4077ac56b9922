#include <iostream>

class Fighter {
public:
    virtual ~Fighter() = default;

    // The outline of a turn is written once, and is not virtual.
    void takeTurn() {
        std::cout << "  takes poison damage\n";
        move();
        attack();
        afterAttack();
        std::cout << "  ends the turn\n";
    }

private:
    // A subclass fills in these steps. It cannot skip or reorder the others.
    virtual void move() = 0;
    virtual void attack() = 0;
    virtual void afterAttack() {} // A hook: overriding it is optional.
};

class Brute : public Fighter {
    void move() override { std::cout << "  charges in\n"; }
    void attack() override { std::cout << "  swings a club\n"; }
};

class Rogue : public Fighter {
    void move() override { std::cout << "  sneaks behind\n"; }
    void attack() override { std::cout << "  stabs\n"; }
    void afterAttack() override { std::cout << "  hides again\n"; }
};

int main() {
    std::cout << "Brute\n";
    Brute().takeTurn();
    std::cout << "Rogue\n";
    Rogue().takeTurn();
    return 0;
}
