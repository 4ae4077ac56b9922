// Runs a chart's code with no access to a game: for a chart on its own, for lamps and for breakpoints.
#pragma once

#include <gridwright/base/random.h>
#include <gridwright/chart/runtime/chart_runtime.h>

namespace gridwright {

/// A host with no functions, so its charts reach nothing but their own data, the time and a seeded Math.random.
class IsolatedHost final : public script::SealedHost {
public:
    explicit IsolatedHost(std::uint64_t seed = 0) : SealedHost("that function cannot be called here"), random_(seed) {}

    /// The number of a host function that does nothing.
    static constexpr int ignoredFunction = 1001;

    script::Value call(script::Vm& vm, int function, std::span<const script::Value> arguments) override {
        return function == ignoredFunction ? script::Value() : SealedHost::call(vm, function, arguments);
    }
    double random() override { return random_.unit(); }
    std::uint64_t state() const { return random_.state(); }

private:
    Random random_;
};

/// Whether each expression is truthy, for lamps and breakpoints. They run on a copy of the VM, and so change nothing.
std::vector<Result<bool>> testExpressions(const ChartRuntime& runtime, const script::Vm& vm, ChartInstance instance,
                                          const std::vector<std::string>& expressions, Duration now);

/// Whether each lamp is lit. One whose expression fails is not.
std::vector<bool> testLamps(const ChartRuntime& runtime, const script::Vm& vm, ChartInstance instance,
                            const std::vector<ChartLamp>& lamps, Duration now);

} // namespace gridwright
