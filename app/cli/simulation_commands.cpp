// The commands that run and check scripts and scenarios.
#include "app/cli/command.h"
#include "app/cli/error_tally.h"
#include "app/files/disk.h"

#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/verify/check.h>
#include <gridwright/world/charts/chart_inspection.h>
#include <gridwright/world/timeline.h>

#include <iostream>

namespace gridwright::cli {
namespace {

constexpr int scriptFailedStatus = 2;
constexpr Duration longestOpenRun = std::chrono::hours(1);
constexpr std::size_t maxOutputBytes = std::size_t{256} << 20;

std::string checkDuration(const std::string& text) {
    return parseDuration(text).error().message;
}

std::string checkSeed(const std::string& text) {
    const auto seed = parseNumber<std::uint64_t>(text);
    return seed && *seed <= maxSeed ? "" : concat('\'', text, "' is not a whole number from 0 to ", maxSeed);
}

std::optional<Duration> durationOption(const Arguments& arguments, const std::string& name) {
    return arguments.contains(name) ? std::optional(*parseDuration(arguments.at(name))) : std::nullopt;
}

/// Whether the last tick dropped callbacks. What multiplies itself would fill each tick of the hour in this way.
bool isOverrun(const Simulation& simulation) {
    return simulation.overrun() == Overrun::Dropped;
}

/// Keeps all of a run's lines and errors, where its history has only the latest.
class Transcript {
public:
    /// A file that is one script needs no titles in its errors.
    Transcript(std::string file, bool withTitles) : file_(std::move(file)), withTitles_(withTitles) {}

    /// Runs up to `length`, or until nothing is left to do if `untilIdle`, or until the game ends.
    void run(Timeline& timeline, Duration length, bool untilIdle = false) {
        const Watch watch{.onLog = [this](const LogEntry& entry) { keep(entry); }};
        const Simulation& simulation = timeline.current();
        auto shown = std::chrono::steady_clock::now();
        do {
            timeline.advance(Until::TickEnd, watch);
            constexpr Tick ticksPerLook = 16;
            if (simulation.tick() % ticksPerLook != 0) continue;
            if (const auto now = std::chrono::steady_clock::now(); now - shown > oneSecond / 4) {
                showProgress(concat(fixed(toSeconds(simulation.time()), 1), "s of ", formatDuration(length)));
                shown = now;
            }
        } while (simulation.time() < length && !(untilIdle && (simulation.idle() || isOverrun(simulation))) &&
                 !simulation.result() && !isFull());
        showProgress({});
        if (isFull())
            errors_.add(concat(file_, ": stopped at ", formatDuration(simulation.time()), ", since the log has passed ",
                               maxOutputBytes >> 20, " MB"),
                        0);
    }

    /// Adds the log up to `last` to the answer, and prints the errors.
    void addTo(Answer& answer, Tick last) const {
        answer.json["log"] = nlohmann::ordered_json::array();
        for (const auto& [tick, text] : lines_) {
            if (tick > last) break;
            answer.json["log"].push_back(text);
            answer.text += text + '\n';
        }
        const std::vector<std::string> errors = errors_.lines(last);
        answer.json["errors"] = errors;
        if (!errors.empty()) answer.status = scriptFailedStatus;
        for (const std::string& error : errors)
            std::cerr << error + '\n';
    }

private:
    bool isFull() const { return lineBytes_ + errors_.bytes() > maxOutputBytes; }

    void keep(const LogEntry& entry) {
        if (isFull()) return;
        if (entry.kind == LogKind::Log) {
            lines_.emplace_back(entry.tick, entry.text);
            lineBytes_ += sizeof(entry) + entry.text.size();
        } else if (entry.kind == LogKind::Error) {
            const Error error = withTitles_ ? Error{entry.describe()} : Error{entry.text, entry.line, entry.column};
            errors_.add(error.describe(file_), entry.tick);
        }
    }

    std::string file_;
    bool withTitles_;
    std::vector<std::pair<Tick, std::string>> lines_;
    std::size_t lineBytes_ = 0;
    ErrorTally errors_;
};

Result<Answer> runScript(const Arguments& arguments) {
    const auto length = durationOption(arguments, "--for");
    const std::string& file = arguments.at("FILE");
    auto source = readText(QString::fromStdString(file));
    if (!source) return source.error();

    Scenario scenario;
    scenario.schedule.scripts.push_back({{1}, "main", *std::move(source)});
    Timeline timeline(scenario, 0);
    Transcript transcript(file, false);
    transcript.run(timeline, length.value_or(longestOpenRun), !length);
    Answer answer;
    transcript.addTo(answer, timeline.current().tick());
    if (!length && timeline.current().time() >= longestOpenRun && !timeline.current().idle())
        std::cerr << file << ": stopped after a simulated hour with tasks still waiting; --for sets the length\n";
    else if (!length && isOverrun(timeline.current()) && !timeline.current().idle())
        std::cerr << file << ": stopped at a tick that ran out of instructions; --for runs on\n";
    return answer;
}

Result<Answer> runScenario(const Arguments& arguments) {
    const auto length = durationOption(arguments, "--for");
    if (!length) return Error{"run needs --for, as in --for 10s"};
    const auto seek = durationOption(arguments, "--seek");
    if (seek > length) return Error{"--seek rewinds, so it must not be later than --for"};
    auto scenario = openArgument(arguments);
    if (!scenario) return scenario.error();
    readNumber(arguments, "--seed", scenario->schedule.seed);

    Timeline timeline(*scenario, seek ? Timeline::defaultBudget : 0);
    Transcript transcript(arguments.at("FILE"), true);
    const auto started = std::chrono::steady_clock::now();
    transcript.run(timeline, *length);
    const std::chrono::duration<double, std::micro> elapsed = std::chrono::steady_clock::now() - started;
    const Simulation& simulation = timeline.current();
    const double meanTick = elapsed.count() / static_cast<double>(simulation.tick() + 1);
    if (seek && *seek < simulation.time()) timeline.seek(timeline.recording().tickAt(*seek));

    const std::string hash = QString::number(simulation.hash(), 16).rightJustified(16, '0').toStdString();
    Answer answer;
    answer.json = {{"hash", hash},
                   {"tick", simulation.tick()},
                   {"time", toSeconds(simulation.time())},
                   {"tasks", simulation.scheduler().size()},
                   {"agents", simulation.agentCount()},
                   {"mean_tick_us", meanTick},
                   {"result", nullptr},
                   {"charts", nlohmann::ordered_json::object()}};
    transcript.addTo(answer, simulation.tick());
    if (!answer.text.empty()) answer.text += '\n';
    std::vector<std::vector<std::string>> rows{{"hash", hash},
                                               {"tick", concat(simulation.tick())},
                                               {"time", formatDuration(simulation.time())},
                                               {"tasks", concat(simulation.scheduler().size())},
                                               {"agents", concat(simulation.agentCount())},
                                               {"mean tick", fixed(meanTick, 2) + " us"}};
    if (const auto& result = simulation.result()) {
        answer.json["result"] = {
            {"outcome", result->outcome()}, {"message", result->message}, {"cause", result->cause}};
        rows.insert(rows.begin(),
                    {"result", concat(result->outcome(), result->message.empty() ? "" : ": ", result->message)});
    }
    for (const Chart& chart : scenario->charts) {
        const ChartView view = viewChart(simulation, {chart.id});
        if (view.status == ChartStatus::Gone) continue; // It runs only in agents.
        answer.json["charts"][chart.name] = view.activeNames;
        rows.push_back({titleOf(chart), joinWords(view.activeNames)});
    }
    answer.text += table(rows);
    return answer;
}

Result<Answer> check(const Arguments& arguments) {
    const auto scenario = openArgument(arguments);
    if (!scenario) return scenario.error();
    Answer answer{nlohmann::ordered_json::array()};
    std::vector<std::vector<std::string>> rows;
    for (const Diagnostic& problem : checkScenario(*scenario)) {
        const std::string severity(severityNames[static_cast<std::size_t>(problem.severity)]);
        answer.json.push_back({{"severity", severity}, {"where", problem.where()}, {"message", problem.message}});
        rows.push_back({severity, problem.where(), problem.message});
        if (problem.isError()) answer.status = 1;
    }
    answer.text = rows.empty() ? "No problems.\n" : table(rows);
    return answer;
}

} // namespace

Command scriptCommand() {
    return {"script",
            "Run a script, and print what it logs",
            {{"FILE", "A script, in a subset of JavaScript"},
             {"--for", "Simulated time to run, as in 250ms or 2.5s; by default, until nothing waits", "DURATION",
              checkDuration}},
            runScript};
}

Command runCommand() {
    return {
        "run", "Simulate a scenario, and print its log, its result and the hash of its state",
        withMapParameters(
            {{"FILE", "Any file that the editor opens"},
             {"--for", "Simulated time to run, as in 250ms or 2.5s (required)", "DURATION", checkDuration},
             {"--seed", "Use this seed, and not the scenario's", "N", checkSeed},
             {"--seek", "After the run, rewind to this time and report the state there", "DURATION", checkDuration}}),
        runScenario};
}

Command checkCommand() {
    return {"check", "List a scenario's errors and warnings",
            withMapParameters({{"FILE", "Any file that the editor opens"}}), check};
}

} // namespace gridwright::cli
