// The command that tries every order and timing of a chart's events.
#include "app/cli/command.h"
#include "app/files/disk.h"

#include <gridwright/verify/explore.h>

namespace gridwright::cli {
namespace {

Answer describeExploration(const Chart& chart, const Exploration& found) {
    const std::vector<std::string> states = nameStates(chart, found.unreached);
    const std::vector<std::string> transitions = nameTransitions(chart, found.unreached);
    const bool refuted = found.holds == false;
    Answer answer{{{"holds", nullptr},
                   {"states", found.states},
                   {"inputs", nullptr},
                   {"verdict", found.describeVerdict()},
                   {"covers", found.describeScope()},
                   {"events", found.events},
                   {"dead_ends", found.deadEnds},
                   {"findings", nlohmann::ordered_json::array()},
                   {"unreached_states", states},
                   {"unreached_transitions", transitions},
                   {"bytes", found.bytes}},
                  concat(found.describeVerdict(), '\n', found.describeScope(), '\n'),
                  found.holds == true ? 0 : 1};
    if (found.holds) answer.json["holds"] = *found.holds;
    if (refuted) answer.json["inputs"] = writeChartInputs(found.findings.front().inputs);
    for (const auto& [kind, text, inputs] : found.findings) {
        const std::string_view name = findingKindNames[static_cast<std::size_t>(kind)];
        const std::string list = writeChartInputs(inputs);
        answer.json["findings"].push_back({{"kind", name}, {"text", text}, {"inputs", list}});
        answer.text += concat(
            '\n', name, ": ", text, "\n  ",
            list.empty() ? "at the start"
                         : "--send '" + QString::fromStdString(list).replace('\'', R"('\'')").toStdString() + '\'',
            '\n');
    }
    if (found.deadEnds > Exploration::maxFindingsOfAKind)
        answer.text += concat("\nThere are ", found.deadEnds, " dead ends in all.\n");
    if (refuted || (states.empty() && transitions.empty())) return answer;
    answer.text += concat('\n', found.holds ? "No run can reach these:\n" : "The search did not reach these:\n",
                          listed("state", states), listed("transition", transitions));
    return answer;
}

Result<Answer> exploreChart(const Arguments& arguments) {
    const QString path = QString::fromStdString(arguments.at("FILE"));
    const auto scenario = openChartArgument(arguments);
    if (!scenario) return scenario.error();
    const auto chart = chartArgument(arguments, *scenario);
    if (!chart) return chart.error();
    ExploreOptions options{.forScenario = !hasSuffix(path, "scxml")};
    readNumber(arguments, "--limit", options.limit);
    if (arguments.contains("--never")) options.never = arguments.at("--never");
    if (arguments.contains("--events")) options.events = *parseChartInputs(arguments.at("--events"));
    Result<Exploration> found;
    withInterrupt("exploring", [&](Progress& progress) { found = explore(*scenario, *chart, options, progress); });
    return found ? Result(describeExploration(*chart, *found)) : inFile(path, found.error());
}

} // namespace

Command exploreCommand() {
    return {
        "explore",
        "Try every order and timing of a chart's events, to prove a condition or find the shortest way to break it",
        {{"FILE", "An .scxml file, or a scenario"},
         {"--chart", "Which of a scenario's charts, if it has several", "NAME"},
         {"--never", "What must never hold; by default, the scenario's checks", "EXPR", checkCondition},
         {"--events", R"(The events to send, as in 'a,hit={"n":9}'; by default, those that it takes and never sends)",
          "A,B", [](const std::string& text) { return parseChartInputs(text).error().message; }},
         {"--limit", "The most states to visit; by default 2000000", "N",
          numberBetween<std::size_t>(1, ExploreOptions::largestLimit)},
         settingParameter()},
        exploreChart};
}

} // namespace gridwright::cli
