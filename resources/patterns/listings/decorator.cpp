#include <iostream>
#include <memory>
#include <string>
#include <utility>

struct Weapon {
    virtual ~Weapon() = default;
    virtual std::string name() const = 0;
    virtual int damage() const = 0;
};

struct Sword : Weapon {
    std::string name() const override { return "sword"; }
    int damage() const override { return 10; }
};

// An enchantment is a weapon, and also holds one. So they stack to any depth.
class Enchantment : public Weapon {
public:
    explicit Enchantment(std::unique_ptr<Weapon> inner) : inner_(std::move(inner)) {}

protected:
    const Weapon& inner() const { return *inner_; }

private:
    std::unique_ptr<Weapon> inner_;
};

struct Flaming : Enchantment {
    using Enchantment::Enchantment;
    std::string name() const override { return "flaming " + inner().name(); }
    int damage() const override { return inner().damage() + 5; }
};

struct Giant : Enchantment {
    using Enchantment::Enchantment;
    std::string name() const override { return "giant " + inner().name(); }
    int damage() const override { return inner().damage() * 2; }
};

void swing(const Weapon& weapon) {
    std::cout << weapon.name() << ": " << weapon.damage() << '\n';
}

int main() {
    std::unique_ptr<Weapon> weapon = std::make_unique<Sword>();
    swing(*weapon);
    weapon = std::make_unique<Flaming>(std::move(weapon));
    swing(*weapon);
    weapon = std::make_unique<Giant>(std::move(weapon));
    swing(*weapon);
    weapon = std::make_unique<Flaming>(std::move(weapon));
    swing(*weapon);
    return 0;
}
