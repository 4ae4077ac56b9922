#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

struct Enemy {
    virtual ~Enemy() = default;
    virtual std::string name() const = 0;
};
struct Wolf : Enemy {
    std::string name() const override { return "a wolf"; }
};
struct Mummy : Enemy {
    std::string name() const override { return "a mummy"; }
};

// 1. Simple factory: one function picks the class from a value.
std::unique_ptr<Enemy> makeEnemy(char symbol) {
    if (symbol == 'M') return std::make_unique<Mummy>();
    if (symbol == 'W') return std::make_unique<Wolf>();
    throw std::invalid_argument("no enemy has this symbol");
}

// 2. Factory method: the base class uses a product, and a subclass picks which.
struct Lair {
    virtual ~Lair() = default;
    void disturb() const { std::cout << "  out comes " << create()->name() << '\n'; }
    virtual std::unique_ptr<Enemy> create() const = 0;
};
struct Den : Lair {
    std::unique_ptr<Enemy> create() const override { return std::make_unique<Wolf>(); }
};
struct Tomb : Lair {
    std::unique_ptr<Enemy> create() const override { return std::make_unique<Mummy>(); }
};

// 3. Abstract factory: one object makes a family of products that belong together.
struct Trap {
    virtual ~Trap() = default;
    virtual std::string name() const = 0;
};
struct Snare : Trap {
    std::string name() const override { return "a snare"; }
};
struct Quicksand : Trap {
    std::string name() const override { return "quicksand"; }
};
struct Biome {
    virtual ~Biome() = default;
    virtual std::unique_ptr<Enemy> makeEnemy() const = 0;
    virtual std::unique_ptr<Trap> makeTrap() const = 0;
};
struct Forest : Biome {
    std::unique_ptr<Enemy> makeEnemy() const override { return std::make_unique<Wolf>(); }
    std::unique_ptr<Trap> makeTrap() const override { return std::make_unique<Snare>(); }
};
struct Desert : Biome {
    std::unique_ptr<Enemy> makeEnemy() const override {
        return std::make_unique<Mummy>();
    }
    std::unique_ptr<Trap> makeTrap() const override {
        return std::make_unique<Quicksand>();
    }
};
void fillRoom(const Biome& biome) {
    std::cout << "  " << biome.makeEnemy()->name();
    std::cout << " behind " << biome.makeTrap()->name() << '\n';
}

int main() {
    std::cout << "Simple factory\n";
    std::cout << "  M is " << makeEnemy('M')->name() << '\n';
    std::cout << "Factory method\n";
    Den().disturb();
    Tomb().disturb();
    std::cout << "Abstract factory\n";
    fillRoom(Forest());
    fillRoom(Desert());
    return 0;
}
