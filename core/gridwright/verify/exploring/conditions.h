// The conditions that an exploration tests in each state of a chart.
#pragma once

#include <gridwright/chart/runtime/chart_runtime.h>
#include <gridwright/scenario/scenario.h>
#include <gridwright/script/name_check.h>

namespace gridwright {

class ChartConditions {
public:
    /// With an empty `never`, they are those of the scenario's checks that look at nothing but this chart.
    static Result<ChartConditions> of(const Scenario& scenario, const Chart& chart, const CompiledChart& compiled,
                                      const std::string& never);

    bool empty() const { return conditions_.empty(); }
    /// Each as in "check 'safe' (never In('A'))".
    std::vector<std::string> describe() const;
    std::string_view source(std::size_t position) const;
    /// The titles of the checks that are not tested.
    const std::vector<std::string>& leftOut() const { return leftOut_; }

    enum class Outcome : std::uint8_t { Kept, Broken, NeedsRun };
    /// `position` is in the list of `describe`. The expression may change the VM's variables.
    Result<Outcome> test(std::size_t position, const ChartRuntime& runtime, script::Vm& vm,
                         ChartInstance instance) const;

private:
    struct Condition {
        std::string description;
        script::ProgramPtr program;
        bool always = false;
    };

    std::string chartName_;
    bool areChecks_ = false;
    script::NameSet statesElsewhere_;
    std::vector<Condition> conditions_;
    std::vector<std::string> leftOut_;
};

} // namespace gridwright
