#include <algorithm>
#include <iostream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

struct Creep {
    std::string name;
    int distance;
    int health;
};

// One job, with interchangeable ways to do it.
struct Targeting {
    virtual ~Targeting() = default;
    virtual const Creep& choose(const std::vector<Creep>& creeps) const = 0;
};

struct Nearest : Targeting {
    const Creep& choose(const std::vector<Creep>& creeps) const override {
        return *std::ranges::min_element(creeps, {}, &Creep::distance);
    }
};

struct Weakest : Targeting {
    const Creep& choose(const std::vector<Creep>& creeps) const override {
        return *std::ranges::min_element(creeps, {}, &Creep::health);
    }
};

// The tower leaves the choice to whichever algorithm it was given.
class Tower {
public:
    explicit Tower(std::unique_ptr<Targeting> how) : targeting_(std::move(how)) {}
    void setTargeting(std::unique_ptr<Targeting> how) { targeting_ = std::move(how); }

    void fire(const std::vector<Creep>& creeps) const {
        if (creeps.empty()) return;
        const Creep& target = targeting_->choose(creeps);
        std::cout << "  fires at the " << target.name << ": " << target.distance
                  << " m, health " << target.health << '\n';
    }

private:
    std::unique_ptr<Targeting> targeting_;
};

int main() {
    const std::vector<Creep> wave{{"ogre", 2, 90}, {"wolf", 5, 30}, {"imp", 8, 5}};
    Tower tower(std::make_unique<Nearest>());
    std::cout << "Nearest first\n";
    tower.fire(wave);
    std::cout << "The player picks weakest first\n";
    tower.setTargeting(std::make_unique<Weakest>());
    tower.fire(wave);
    return 0;
}
