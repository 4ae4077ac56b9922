#include <iostream>
#include <memory>
#include <utility>
#include <vector>

struct Town {
    int gold = 100;
    int farms = 0;
    void show(const char* step) const { std::cout << step << ": " << gold << " gold\n"; }
};

// A call made into an object, so that it can be kept and taken back.
struct Command {
    virtual ~Command() = default;
    virtual void execute(Town& town) = 0;
    virtual void undo(Town& town) = 0;
};

struct BuildFarm : Command {
    void execute(Town& town) override { town = {town.gold - 30, town.farms + 1}; }
    void undo(Town& town) override { town = {town.gold + 30, town.farms - 1}; }
};

struct CollectTax : Command {
    int collected = 0; // Kept so that undo takes back exactly this much.
    void execute(Town& town) override {
        collected = 5 * town.farms;
        town.gold += collected;
    }
    void undo(Town& town) override { town.gold -= collected; }
};

// It runs and undoes commands without knowing what any of them does.
class History {
public:
    void run(std::unique_ptr<Command> command, Town& town) {
        command->execute(town);
        done_.push_back(std::move(command));
    }
    void undo(Town& town) {
        if (done_.empty()) return;
        done_.back()->undo(town);
        done_.pop_back();
    }

private:
    std::vector<std::unique_ptr<Command>> done_;
};

int main() {
    Town town;
    History history;
    history.run(std::make_unique<BuildFarm>(), town);
    town.show("build");
    history.run(std::make_unique<CollectTax>(), town);
    town.show("  tax");
    history.undo(town);
    town.show(" undo");
    return 0;
}
