#include <iostream>
#include <memory>
#include <utility>

// Each handler returns the next state, or null to stay in this one.
struct State {
    virtual ~State() = default;
    virtual const char* name() const = 0;
    virtual std::unique_ptr<State> onNoise() { return nullptr; }
    virtual std::unique_ptr<State> onQuiet() { return nullptr; }
};
struct Asleep : State {
    const char* name() const override { return "asleep"; }
    std::unique_ptr<State> onNoise() override;
};
struct Alert : State {
    const char* name() const override { return "alert"; }
    std::unique_ptr<State> onNoise() override;
    std::unique_ptr<State> onQuiet() override;
};
struct Chasing : State {
    const char* name() const override { return "chasing"; }
    std::unique_ptr<State> onQuiet() override { return std::make_unique<Alert>(); }
};
std::unique_ptr<State> Asleep::onNoise() { return std::make_unique<Alert>(); }
std::unique_ptr<State> Alert::onNoise() { return std::make_unique<Chasing>(); }
std::unique_ptr<State> Alert::onQuiet() { return std::make_unique<Asleep>(); }

// The dog has no flags and no switch. It hands each event to its current state.
class Watchdog {
public:
    void hearNoise() { change("noise", state_->onNoise()); }
    void hearNothing() { change("quiet", state_->onQuiet()); }

private:
    void change(const char* event, std::unique_ptr<State> next) {
        std::cout << event << ": " << state_->name();
        if (next) state_ = std::move(next);
        std::cout << " -> " << state_->name() << '\n';
    }

    std::unique_ptr<State> state_ = std::make_unique<Asleep>();
};

int main() {
    Watchdog dog;
    dog.hearNoise();
    dog.hearNoise(); // The same event, with another result.
    dog.hearNoise();
    dog.hearNothing();
    dog.hearNothing();
    return 0;
}
