// The conditions that an exploration tests in each state of a chart.
#pragma once

#include <gridwright/chart/runtime/chart_runtime.h>
#include <gridwright/scenario/scenario.h>

namespace gridwright {

class ChartConditions {
public:
    /// With an empty `never`, they are those of the scenario's checks that look at nothing but this chart.
    static Result<ChartConditions> of(const Scenario& scenario, const Chart& chart, const CompiledChart& compiled,
                                      const std::string& never);

    bool empty() const { return conditions_.empty(); }
    /// Each as in "check 'safe': never In('A')".
    std::vector<std::string> describe() const;
    /// The titles of the checks that are not tested.
    const std::vector<std::string>& leftOut() const { return leftOut_; }

    /// Describes the first that the chart breaks, or gives an empty text. An expression may change the VM's variables.
    Result<std::string> findBroken(const ChartRuntime& runtime, script::Vm& vm, ChartInstance instance) const;

private:
    struct Condition {
        std::string description;
        script::ProgramPtr program;
        bool always = false;
    };

    std::string chartName_;
    std::vector<Condition> conditions_;
    std::vector<std::string> leftOut_;
};

} // namespace gridwright
