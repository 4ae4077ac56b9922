// What the expression of a check, a measure or a goal can call: the part of the script API that only reads, and more.
#pragma once

#include <gridwright/world/bindings/call.h>

namespace gridwright::api {

class ProbeHost final : public script::Host {
public:
    /// How much of the run the expression has to itself. With `Nothing` it runs in a VM that has none of the run's
    /// data.
    enum class Copied : std::uint8_t { Nothing, Vm, Run };

    ProbeHost(WorldState& state, Copied copied) : context_(state, nobody_, nullptr), copied_(copied), needs_(copied) {}

    static std::span<const ScriptFunction> functions();

    /// Declares in `scope` those of the names that the run has. It fails for a variable of several charts.
    Status importNames(script::Vm& vm, script::Scope scope, const std::vector<std::string>& names);
    Copied needs() const { return needs_; }
    /// If not, the result is void, and the expression must be run again with more copied.
    bool hasEnough() const { return needs_ == copied_; }
    bool drewRandom() const { return drewRandom_; }

    Value call(script::Vm& vm, int function, std::span<const Value> arguments) override;
    double random() override {
        drewRandom_ = true;
        return 0;
    }
    Duration now() const override { return context_.now(); }

private:
    /// Turns a value of the run's VM into one of `vm`.
    Value carryOver(script::Vm& vm, Value value);
    Value readVariable(Call& call);
    Value callAs(Call& call);

    const Watch nobody_;
    TickContext context_;
    Copied copied_;
    Copied needs_;
    bool drewRandom_ = false;
};

} // namespace gridwright::api
