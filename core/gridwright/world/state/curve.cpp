#include <gridwright/world/state/curve.h>

#include <gridwright/base/text.h>
#include <gridwright/world/state/plan.h>

#include <cmath>

namespace gridwright {

Result<Curve> findCurve(const Plan& plan, std::string_view name) {
    if (const auto builtIn = parseEnum<Easing>(easingNames, name)) return Curve(*builtIn);
    for (std::size_t i = 0; i < plan.easings.size(); ++i) {
        if (plan.schedule.easings[i].name != name) continue;
        if (!plan.easings[i].program) return Error{plan.easings[i].error.describe()};
        return Curve(plan.easings[i].program);
    }
    // A long list would bury the message, and a script may catch it again and again.
    constexpr std::size_t mostListed = 20;
    std::vector<std::string_view> names(easingNames.begin(), easingNames.end());
    for (std::size_t i = 0; i < std::min(plan.easings.size(), mostListed); ++i)
        names.emplace_back(plan.schedule.easings[i].name);
    return Error{concat("there is no easing named '", name, "': use ", listChoices(names))};
}

Result<double> shape(const Curve& curve, double u, script::Vm& vm) {
    if (const auto* builtIn = std::get_if<Easing>(&curve)) return ease(*builtIn, u);
    script::SealedHost host("an easing formula cannot call the simulation");
    const std::array arguments{script::Value::number(u)};
    const script::Scope scope = vm.createScope();
    const script::Outcome outcome = vm.run(host, vm.load(std::get<script::ProgramPtr>(curve)), scope, arguments);
    vm.releaseScope(scope);
    if (outcome.failed()) return vm.failure().error();
    if (std::isfinite(outcome.value.asNumber())) return outcome.value.asNumber();
    return Error{concat("the formula gives ", vm.display(outcome.value), " for u = ", u, ", not a finite number")};
}

Result<std::vector<double>> sampleCurve(const Curve& curve, int count) {
    script::Vm vm({.instructions = 100'000}); // A plot is redrawn as the user types.
    std::vector<double> values;
    for (int i = 0; i < count; ++i) {
        const auto value = shape(curve, static_cast<double>(i) / (count - 1), vm);
        if (!value) return value.error();
        values.push_back(*value);
    }
    return values;
}

} // namespace gridwright
