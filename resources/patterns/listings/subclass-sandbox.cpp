#include <iostream>

// Only the base class talks to the engine. It lends its subclasses a few operations.
class Card {
public:
    virtual ~Card() = default;
    virtual void play() = 0; // The sandbox method.

protected:
    void dealDamage(int amount) { std::cout << "  combat: foe -" << amount << '\n'; }
    void heal(int amount) { std::cout << "  combat: you +" << amount << '\n'; }
    void drawCard() { std::cout << "  deck: draw a card\n"; }
    void shakeScreen() { std::cout << "  camera: shake\n"; }
};

// Each card is written with those operations, and with nothing else.
struct Meteor : Card {
    void play() override {
        shakeScreen();
        dealDamage(8);
    }
};

struct VampireBite : Card {
    void play() override {
        dealDamage(3);
        heal(3);
    }
};

struct SecondWind : Card {
    void play() override {
        heal(2);
        drawCard();
        drawCard();
    }
};

void playCard(const char* name, Card&& card) {
    std::cout << name << '\n';
    card.play();
}

int main() {
    playCard("Meteor", Meteor());
    playCard("Vampire Bite", VampireBite());
    playCard("Second Wind", SecondWind());
    return 0;
}
