#include "app/cli/chart_command.h"

#include "app/files/chart_file.h"
#include "app/files/disk.h"

#include <gridwright/base/text.h>
#include <gridwright/chart/chart_check.h>
#include <gridwright/chart/chart_markup.h>
#include <gridwright/chart/chart_runner.h>

#include <QStringList>

#include <iostream>

namespace gridwright::cli {
namespace {

constexpr int haltedStatus = 1;

struct Step {
    std::string input;
    std::optional<Duration> wait;
};

Result<std::vector<Step>> parseSteps(const std::string& list) {
    std::vector<Step> steps;
    for (const QString& item : QString::fromStdString(list).split(',')) {
        Step step{item.trimmed().toStdString()};
        if (step.input.starts_with('+')) {
            const auto wait = parseDuration(std::string_view(step.input).substr(1));
            if (!wait) return Error{"--send: " + wait.error().message};
            step.wait = *wait;
        } else if (splitWords(step.input).size() > 1) {
            return Error{concat("--send: '", step.input, "' has a space in it; separate events with commas")};
        }
        if (!step.input.empty()) steps.push_back(std::move(step));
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

/// Logs and errors go to standard error, which leaves the answer clean.
class Commentary final : public ChartObserver {
public:
    explicit Commentary(std::string file) : file_(std::move(file)) { traces = false; }

    void note(const ChartNote& note) override {
        std::cerr << (note.kind == ChartNote::Kind::Log ? note.text : Error{note.text, note.line}.describe(file_)) +
                         '\n';
    }

private:
    std::string file_;
};

Result<Answer> driveChart(const Arguments& arguments) {
    const auto steps = parseSteps(arguments.contains("--send") ? arguments.at("--send") : "");
    if (!steps) return steps.error();
    const auto chart = chosenChart(arguments);
    if (!chart) return chart.error();
    const std::string& file = arguments.at("FILE");
    for (const ChartFault& fault : checkChart(*chart)) {
        const std::string message = Error{fault.message, fault.line}.describe(file);
        if (fault.kind == ChartFault::Kind::MissingFile) return Error{message};
        if (fault.isError()) std::cerr << message + '\n';
    }

    ChartRunner runner(*chart);
    Commentary commentary(file);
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
        if (step.wait)
            runner.wait(*step.wait, &commentary);
        else
            runner.send(step.input, &commentary);
        report(step.input);
    }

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
    return {"chart",
            "Run a statechart, and print its active states after each event or wait",
            {{"FILE", "An .scxml file, or a scenario"},
             {"--send", "Events and waits, as in t1,+100ms,t2", "LIST"},
             {"--chart", "Which of a scenario's charts to run, if it has several", "NAME"}},
            driveChart};
}

} // namespace gridwright::cli
