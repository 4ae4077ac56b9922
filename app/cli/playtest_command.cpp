// The command that searches the player's inputs for a way to a goal.
#include "app/cli/command.h"
#include "app/files/disk.h"
#include "app/files/run_files.h"

#include <gridwright/verify/playtest.h>

namespace gridwright::cli {
namespace {

Answer describePlaytest(const Playtest& test, Duration step) {
    constexpr std::size_t mostShown = 5;
    using Json = nlohmann::ordered_json;
    Answer answer{{{"found", test.found},
                   {"ticks", test.found ? Json(test.ticks()) : Json()},
                   {"inputs", test.found ? Json(test.inputs) : Json()},
                   {"message", test.describe(step)},
                   {"tries", test.tries},
                   {"ticks_played", test.ticksPlayed},
                   {"controls", test.controls},
                   {"caught", Json::array()},
                   {"stuck", Json::array()},
                   {"script_error", test.scriptError.empty() ? Json() : Json(test.scriptError)}},
                  test.describe(step) + '\n',
                  test.found ? 0 : 1};
    std::vector<std::string> caught;
    std::vector<std::string> stuck;
    for (const CellReport& report : test.cells) {
        if (report.caught > 0) answer.json["caught"].push_back({report.cell.x, report.cell.y, report.caught});
        if (report.stuck) answer.json["stuck"].push_back({report.cell.x, report.cell.y});
        if (report.caught > 0 && caught.size() < mostShown)
            caught.push_back(withCount(toString(report.cell), report.caught));
        if (report.stuck && stuck.size() < mostShown) stuck.push_back(toString(report.cell));
    }
    const auto line = [&](std::string_view title, const std::vector<std::string>& items) {
        if (!items.empty()) answer.text += concat(title, ": ", joinWords(items, "  "), '\n');
    };
    line("Controls", test.controls);
    line("Caught most often at", caught);
    line("Stuck at", stuck);
    if (!test.scriptError.empty()) line("A script failed", {test.scriptError});
    return answer;
}

Result<Answer> runPlaytest(const Arguments& arguments) {
    if (!arguments.contains("--goal")) return Error{"playtest needs --goal, as in --goal 'won()'"};
    if (const Status usable = checkOutput(arguments, "--record", recordingSuffix); !usable) return usable.error();
    const auto scenario = openWithSettings(arguments);
    if (!scenario) return scenario.error();
    PlaytestOptions options{arguments.at("--goal"), arguments.contains("--never") ? arguments.at("--never") : ""};
    options.budget = durationOption(arguments, "--budget").value_or(options.budget);
    options.longestRun = durationOption(arguments, "--for").value_or(options.longestRun);
    readNumber(arguments, "--search-seed", options.seed);
    Result<Playtest> test;
    withInterrupt("playing", [&](Progress& progress) { test = playtest(*scenario, options, progress); });
    if (!test) return inFile(QString::fromStdString(arguments.at("FILE")), test.error());

    if (test->found && arguments.contains("--record")) {
        Timeline timeline(*scenario, 0);
        timeline.reset(test->way);
        Progress unwatched;
        const Status written = writeRecording(timeline, QString::fromStdString(arguments.at("--record")), unwatched);
        if (!written) return written.error();
    }
    return describePlaytest(*test, scenario->schedule.loop.step());
}

} // namespace

Command playtestCommand() {
    return {
        "playtest",
        "Search the player's inputs for a way to a goal",
        {{"FILE", "A scenario"},
         {"--goal", "What to reach, such as won(); required", "EXPR", checkCondition},
         {"--never", "What must not happen on the way", "EXPR", checkCondition},
         {"--budget", "Real time to search for; by default 60s", "DURATION", checkDuration},
         {"--for", "The longest way, in simulated time; by default 10min", "DURATION", checkDuration},
         {"--search-seed", "For the search's own choices; by default 1", "N", numberBetween<std::uint64_t>(0, maxSeed)},
         settingParameter(),
         {"--record", "Write the way that it finds to this recording", "OUT.gwrun"}},
        runPlaytest};
}

} // namespace gridwright::cli
