// The command that drives one statechart with a list of events and waits.
#include "app/cli/command.h"
#include "app/cli/error_tally.h"
#include "app/files/disk.h"

#include <gridwright/chart/check/chart_check.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/verify/exploring/chart_alone.h>

#include <iostream>
#include <set>

namespace gridwright::cli {
namespace {

constexpr int haltedStatus = 1;

/// Logs go to standard error at once, which leaves the answer clean. Errors are kept for the end, to be counted.
class Commentary final : public ChartObserver {
public:
    Commentary(std::string file, std::vector<Diagnostic> faults) : file_(std::move(file)), faults_(std::move(faults)) {
        traces = false;
    }

    void note(const ChartNote& note) override {
        if (note.kind == ChartNote::Kind::Log) {
            std::cerr << note.text + '\n';
            return;
        }
        met_.add(Error{note.text, note.line}.describe(file_));
        if (note.kind == ChartNote::Kind::Error) causes_[note.line].insert(note.text.substr(note.text.find('>') + 1));
    }

    /// The faults that bear on a run, unless it has met them, and then what it has met.
    std::vector<std::string> errors() const {
        ErrorTally found;
        for (const Diagnostic& fault : faults_)
            if ((fault.isError() || fault.kind == Diagnostic::Kind::NotIncluded) && !wasMet(fault))
                found.add(Error{fault.message, fault.line}.describe(file_));
        std::vector<std::string> lines = found.lines();
        std::ranges::move(met_.lines(), std::back_inserter(lines));
        return lines;
    }

private:
    bool wasMet(const Diagnostic& fault) const {
        const auto found = causes_.find(fault.line);
        return found != causes_.end() && std::ranges::any_of(found->second, [&](const std::string& cause) {
                   return fault.message.ends_with(cause);
               });
    }

    std::string file_;
    std::vector<Diagnostic> faults_;
    ErrorTally met_;
    std::map<int, std::set<std::string>> causes_; ///< By line, without the element that an error's text starts with.
};

Result<Answer> driveChart(const Arguments& arguments) {
    const auto steps = parseChartInputs(arguments.contains("--send") ? arguments.at("--send") : "");
    if (!steps) return Error{"--send: " + steps.error().message};
    const auto scenario = openChartArgument(arguments);
    if (!scenario) return scenario.error();
    const auto chart = chartArgument(arguments, *scenario);
    if (!chart) return chart.error();
    const std::string& file = arguments.at("FILE");
    std::vector<Diagnostic> faults = checkChart(*chart);
    for (const Diagnostic& fault : faults)
        if (fault.kind == Diagnostic::Kind::MissingFile) return Error{Error{fault.message, fault.line}.describe(file)};

    ChartRunner runner = runnerAlone(*scenario, *chart);
    Commentary commentary(file, std::move(faults));
    Answer answer;
    std::vector<std::vector<std::string>> rows{{"input", "active"}};
    const auto report = [&](const std::string& input) {
        const std::vector<std::string> active = runner.view().atomicNames;
        answer.json["steps"].push_back({{"input", input}, {"active", active}});
        rows.push_back({input, joinWords(active)});
    };
    runner.run(ChartStep::Idle, &commentary);
    report("(start)");
    for (const ChartInput& step : *steps) {
        if (const Status applied = applyChartInput(runner, step, &commentary); !applied)
            return Error{"--send: " + applied.error().message};
        report(step.text);
    }

    const std::vector<std::string> errors = commentary.errors();
    answer.json["errors"] = errors;
    for (const std::string& error : errors)
        std::cerr << error + '\n';

    const ChartView end = runner.view();
    answer.json["final"] = answer.json["halted"] = nullptr;
    answer.text = table(rows);
    if (end.finalState) {
        answer.json["final"] = *end.finalState;
        answer.text += concat("Finished in ", *end.finalState, ".\n");
    }
    if (end.status == ChartStatus::Halted) {
        answer.json["halted"] = end.haltReason;
        answer.text += concat("Halted: ", end.haltReason, '\n');
        answer.status = haltedStatus;
    }
    return answer;
}

} // namespace

Command chartCommand() {
    return {
        "chart",
        "Run a statechart, and print its active states after each event or wait",
        {{"FILE", "An .scxml file, or a scenario"},
         {"--send", R"(Events and waits, as in t1,+100ms,t2. An event may carry JSON, as in 'hit={"n":9}')", "LIST"},
         {"--chart", "Which of a scenario's charts to run, if it has several", "NAME"},
         settingParameter()},
        driveChart};
}

} // namespace gridwright::cli
