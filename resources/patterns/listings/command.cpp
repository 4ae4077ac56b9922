#include <iostream>
#include <memory>
#include <utility>
#include <vector>

struct Town {
    int gold = 100;
    int farms = 0;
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
    void execute(Town& town) override { town.gold += 5 * town.farms; }
    void undo(Town& town) override { town.gold -= 5 * town.farms; }
};

// It runs and undoes commands without knowing what any of them does.
class History {
public:
    void run(std::unique_ptr<Command> command, Town& town) {
        command->execute(town);
        done_.push_back(std::move(command));
    }
    bool undo(Town& town) {
        if (done_.empty()) return false;
        done_.back()->undo(town);
        done_.pop_back();
        return true;
    }

private:
    std::vector<std::unique_ptr<Command>> done_;
};

void show(const char* step, const Town& town) {
    std::cout << step << ": gold " << town.gold << ", farms " << town.farms << '\n';
}

int main() {
    Town town;
    History history;
    history.run(std::make_unique<BuildFarm>(), town);
    show("build", town);
    history.run(std::make_unique<CollectTax>(), town);
    show("  tax", town);
    while (history.undo(town))
        show(" undo", town);
    return 0;
}
