// The command that drives one statechart with a list of events and waits.
#include "app/cli/command.h"
#include "app/cli/error_tally.h"
#include "app/files/chart_file.h"
#include "app/files/disk.h"

#include <gridwright/chart/chart_runner.h>
#include <gridwright/chart/check/chart_check.h>
#include <gridwright/chart/model/chart_markup.h>

#include <iostream>
#include <set>

namespace gridwright::cli {
namespace {

constexpr int haltedStatus = 1;

/// An item of --send: a wait, or an event with any data.
struct Step {
    std::string input;
    std::optional<Duration> wait;
    std::string event;
    std::optional<std::string> json;
};

/// The length of the first item. Commas in its data's strings and brackets do not end it.
std::size_t firstItemLength(std::string_view list) {
    int depth = 0;
    bool quoted = false;
    for (std::size_t at = list.find_first_of(",="); at < list.size(); ++at) {
        const char c = list[at];
        if (c == '"')
            quoted = !quoted;
        else if (quoted)
            at += c == '\\' ? 1 : 0;
        else if (c == '{' || c == '[')
            ++depth;
        else if (c == '}' || c == ']')
            --depth;
        else if (c == ',' && depth <= 0)
            return at;
    }
    return list.size();
}

Result<Step> parseStep(std::string_view item) {
    Step step{std::string(item)};
    if (item.starts_with('+')) {
        const auto wait = parseDuration(item.substr(1));
        if (!wait) return wait.error();
        step.wait = *wait;
        return step;
    }
    const std::size_t equals = item.find('=');
    step.event = trimmed(item.substr(0, equals));
    if (step.event.empty()) return Error{concat('\'', item, "' names no event")};
    if (splitWords(step.event).size() > 1)
        return Error{concat('\'', step.event, "' has a space in it; separate events with commas")};
    if (equals == std::string_view::npos) return step;
    step.json = trimmed(item.substr(equals + 1));
    if (const auto data = script::Vm().fromJson(*step.json); !data)
        return Error{concat("the data of '", item, "' is not JSON: ", data.error().message,
                            R"(. Keep the shell from taking its quotes, as in --send 'hit={"n":9}')")};
    return step;
}

Result<std::vector<Step>> parseSteps(std::string_view list) {
    std::vector<Step> steps;
    while (!list.empty()) {
        const std::size_t length = firstItemLength(list);
        if (const std::string_view item = trimmed(list.substr(0, length)); !item.empty()) {
            auto step = parseStep(item);
            if (!step) return Error{"--send: " + step.error().message};
            steps.push_back(*std::move(step));
        }
        list.remove_prefix(std::min(length + 1, list.size()));
    }
    return steps;
}

Result<Chart> chosenChart(const Arguments& arguments) {
    const QString path = QString::fromStdString(arguments.at("FILE"));
    if (path.endsWith(".scxml", Qt::CaseInsensitive) && !arguments.contains("--chart")) return readChartFile(path);
    const auto scenario = openArgument(arguments);
    if (!scenario) return scenario.error();
    std::vector<std::string_view> names;
    for (const Chart& chart : scenario->charts) {
        if (arguments.contains("--chart") ? chart.name == arguments.at("--chart") : scenario->charts.size() == 1)
            return chart;
        names.push_back(chart.name);
    }
    return inFile(path, {names.empty() ? "it has no chart" : "--chart must name " + listChoices(names)});
}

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
    const auto steps = parseSteps(arguments.contains("--send") ? arguments.at("--send") : "");
    if (!steps) return steps.error();
    const auto chart = chosenChart(arguments);
    if (!chart) return chart.error();
    const std::string& file = arguments.at("FILE");
    std::vector<Diagnostic> faults = checkChart(*chart);
    for (const Diagnostic& fault : faults)
        if (fault.kind == Diagnostic::Kind::MissingFile) return Error{Error{fault.message, fault.line}.describe(file)};

    ChartRunner runner(*chart);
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
    for (const Step& step : *steps) {
        if (step.wait) {
            runner.wait(*step.wait, &commentary);
        } else {
            const auto data = step.json ? runner.vm().fromJson(*step.json) : script::Value();
            if (!data) return Error{concat("--send: the data of ", step.event, ": ", data.error().message)};
            runner.post(step.event, *data);
            runner.run(ChartStep::Idle, &commentary);
        }
        report(step.input);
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
         {"--chart", "Which of a scenario's charts to run, if it has several", "NAME"}},
        driveChart};
}

} // namespace gridwright::cli
