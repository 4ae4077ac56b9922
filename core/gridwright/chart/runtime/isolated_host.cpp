#include <gridwright/chart/runtime/isolated_host.h>

namespace gridwright {

std::vector<Result<bool>> testExpressions(const ChartRuntime& runtime, const script::Vm& vm, ChartInstance instance,
                                          const std::vector<std::string>& expressions, Duration now) {
    std::vector<Result<bool>> results;
    std::optional<script::Vm> copy;
    IsolatedHost host;
    host.time = now;
    const auto scope = runtime.scope(instance);
    for (const std::string& expression : expressions) {
        // A bare variable, which is what most lamps show, needs no copy.
        if (const auto variable = scope ? vm.global(expression, *scope) : std::nullopt) {
            results.emplace_back(vm.truthy(*variable));
            continue;
        }
        if (!copy) copy = vm;
        const auto value = runtime.evaluate(*copy, host, instance, expression);
        results.push_back(value ? Result<bool>(copy->truthy(*value)) : value.error());
    }
    return results;
}

std::vector<bool> testLamps(const ChartRuntime& runtime, const script::Vm& vm, ChartInstance instance,
                            const std::vector<ChartLamp>& lamps, Duration now) {
    std::vector<std::string> expressions(lamps.size());
    std::ranges::transform(lamps, expressions.begin(), &ChartLamp::expression);
    std::vector<bool> lit;
    for (const Result<bool>& result : testExpressions(runtime, vm, instance, expressions, now))
        lit.push_back(result && *result);
    return lit;
}

} // namespace gridwright
