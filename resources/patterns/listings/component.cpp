#include <iostream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

struct Entity;

struct Component {
    virtual ~Component() = default;
    virtual void update(Entity& owner) = 0;
};

// An entity has no behaviour of its own. It is what its components make it.
struct Entity {
    std::string name;
    int x = 0;
    std::vector<std::unique_ptr<Component>> components;

    void add(std::unique_ptr<Component> part) { components.push_back(std::move(part)); }
    void update() {
        // No component may add or remove one during this loop: do that between frames.
        for (const auto& component : components)
            component->update(*this);
    }
};

struct Wheels : Component {
    void update(Entity& owner) override {
        owner.x += 2;
        std::cout << "  " << owner.name << " rolls to " << owner.x << '\n';
    }
};

struct Gun : Component {
    void update(Entity& owner) override {
        std::cout << "  " << owner.name << " fires from " << owner.x << '\n';
    }
};

int main() {
    Entity cart{"cart", 0, {}};
    cart.add(std::make_unique<Wheels>());
    Entity tower{"tower", 9, {}};
    tower.add(std::make_unique<Gun>());

    std::cout << "Frame 1\n";
    cart.update();
    tower.update();

    std::cout << "Frame 2: the cart picks up a gun\n";
    cart.add(std::make_unique<Gun>()); // There is no ArmedCart class.
    cart.update();
    tower.update();
    return 0;
}
