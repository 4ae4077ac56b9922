// The commands that run and check scripts and scenarios.
#include "app/cli/command.h"
#include "app/cli/error_tally.h"
#include "app/files/disk.h"
#include "app/files/run_files.h"

#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/verify/check.h>
#include <gridwright/world/charts/chart_inspection.h>
#include <gridwright/world/timeline.h>

#include <QFileInfo>

#include <iostream>

namespace gridwright::cli {
namespace {

constexpr int departedStatus = 1;
constexpr int scriptFailedStatus = 2;
constexpr int damagedStatus = 2;
constexpr Duration longestOpenRun = std::chrono::hours(1);
constexpr std::size_t maxOutputBytes = std::size_t{256} << 20;

std::string checkSeed(const std::string& text) {
    const auto seed = parseNumber<std::uint64_t>(text);
    return seed && *seed <= maxSeed ? "" : concat('\'', text, "' is not a whole number from 0 to ", maxSeed);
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

    /// What ends a run before its time.
    enum class Stop : std::uint8_t { Never, AtResult, AtResultOrIdle };

    void run(Timeline& timeline, Duration end, Stop stop) {
        const Watch watch{.onLog = [this](const LogEntry& entry) { keep(entry); }};
        const Simulation& simulation = timeline.current();
        const auto goesOn = [&] {
            if (simulation.time() >= end || isFull() || (stop != Stop::Never && simulation.result())) return false;
            return stop != Stop::AtResultOrIdle || !(simulation.idle() || isOverrun(simulation));
        };
        auto shown = std::chrono::steady_clock::now();
        while (!simulation.betweenTicks() || goesOn()) {
            timeline.advance(Until::TickEnd, watch);
            constexpr Tick ticksPerLook = 16;
            if (simulation.tick() % ticksPerLook != 0) continue;
            if (const auto now = std::chrono::steady_clock::now(); now - shown > oneSecond / 4) {
                showProgress(concat(fixed(toSeconds(simulation.time()), 1), "s of ", formatDuration(end)));
                shown = now;
            }
        }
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
    transcript.run(timeline, length.value_or(longestOpenRun),
                   length ? Transcript::Stop::AtResult : Transcript::Stop::AtResultOrIdle);
    Answer answer;
    transcript.addTo(answer, timeline.current().tick());
    if (!length && timeline.current().time() >= longestOpenRun && !timeline.current().idle())
        std::cerr << file << ": stopped after a simulated hour with tasks still waiting; --for sets the length\n";
    else if (!length && isOverrun(timeline.current()) && !timeline.current().idle())
        std::cerr << file << ": stopped at a tick that ran out of instructions; --for runs on\n";
    return answer;
}

/// The run of a scenario, a save game or a recording, before it is advanced.
Result<OpenedRun> openRunArgument(const Arguments& arguments, std::size_t budget) {
    const QString path = QString::fromStdString(arguments.at("FILE"));
    if (!isRunFile(path)) {
        auto scenario = openWithSettings(arguments);
        if (!scenario) return scenario.error();
        readNumber(arguments, "--seed", scenario->schedule.seed);
        return OpenedRun{Timeline(*scenario, budget)};
    }
    if (arguments.contains("--seed") || arguments.contains("--set") || mappingArgument(arguments) != Mapping{})
        return inFile(path, {"its run has begun, so --seed, --set and the options for importing a map do not apply"});
    Result<OpenedRun> run = Error{};
    withProgress("reading", [&](Progress& progress) { run = openRun(path, budget, progress); });
    return run;
}

Status checkRunOptions(const Arguments& arguments) {
    const QString path = QString::fromStdString(arguments.at("FILE"));
    const bool replays = hasSuffix(path, recordingSuffix);
    if (replays && arguments.contains("--for"))
        return inFile(path,
                      {"a recording has its own length, so --for does not apply; --seek reports an earlier time"});
    if (!replays && !arguments.contains("--for")) return Error{"run needs --for, as in --for 10s"};
    return checkOutput(arguments, "--record", recordingSuffix);
}

/// `end` is the time at which the run will stop.
Status checkSeek(Duration seek, const OpenedRun& run, Duration end) {
    const Recording& recording = run.timeline.recording();
    if (const Duration start = recording.timeAt(recording.first()); seek < start)
        return Error{
            concat("--seek must not be earlier than ", formatDuration(start), ", where the file's run begins")};
    // A game's steps seldom add up to a round time.
    const Duration slack = recording.end() > recording.first() ? recording.step(recording.end()) : Duration{};
    if (seek <= end + slack) return {};
    if (run.file)
        return Error{concat("--seek must not be later than ", formatDuration(end), ", where the recording ends")};
    return Error{"--seek rewinds, so it must not be later than --for"};
}

Answer describeRun(const Timeline& timeline, const Transcript& transcript, double meanTick) {
    const Simulation& simulation = timeline.current();
    const std::string hash = hashText(simulation.hash());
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
    for (const Scenario scenario = timeline.document(); const Chart& chart : scenario.charts) {
        const ChartView view = viewChart(simulation, {chart.id});
        if (view.status == ChartStatus::Gone) continue; // It runs only in agents.
        answer.json["charts"][chart.name] = view.activeNames;
        rows.push_back({titleOf(chart), joinWords(view.activeNames)});
    }
    answer.json["failed_checks"] = nlohmann::ordered_json::array();
    for (const Verdict& verdict : timeline.checks().verdicts()) {
        if (!verdict.failed || verdict.tick > simulation.tick()) continue;
        const auto& check = *findById(timeline.checks().checks(), verdict.check);
        answer.json["failed_checks"].push_back({{"name", check.name}, {"time", toSeconds(verdict.time)}});
        rows.push_back({titleOf(check), concat("failed at ", formatDuration(verdict.time), ": ", verdict.cause)});
    }
    answer.text += table(rows);
    return answer;
}

/// Adds the recording's bookmarks to the answer, and says whether it was whole and replayed as it was recorded.
void judgeReplay(Answer& answer, const std::string& name, const OpenedRun& run) {
    const Timeline& timeline = run.timeline;
    auto& bookmarks = answer.json["bookmarks"] = nlohmann::ordered_json::array();
    for (const Timeline::SnapshotInfo& mark : timeline.snapshots())
        bookmarks.push_back({{"name", mark.name}, {"tick", mark.tick}, {"time", toSeconds(mark.time)}});

    answer.json["cut_short"] = nullptr;
    if (const auto damage = run.file->damage(); damage || run.file->endsInMidLine()) {
        const std::string note = concat(damage ? damage->message : name + ": it was cut short in the middle of a line",
                                        "; replayed as far as tick ", timeline.recording().end());
        answer.json["cut_short"] = note;
        std::cerr << note + '\n';
        if (damage) answer.status = damagedStatus;
    }
    answer.json["departure"] = nullptr;
    if (const auto& departure = timeline.departure()) {
        answer.json["departure"] = departure->tick;
        std::cerr << concat(name, ": ", departure->describe(), '\n');
        answer.status = departedStatus;
    }
}

Result<Answer> runScenario(const Arguments& arguments) {
    if (const Status usable = checkRunOptions(arguments); !usable) return usable.error();
    const auto seek = durationOption(arguments, "--seek");
    auto run = openRunArgument(arguments, seek ? Timeline::defaultBudget : 0);
    if (!run) return run.error();
    Timeline& timeline = run->timeline;
    const Recording& recording = timeline.recording();
    const Duration end = recording.timeAt(recording.end()) + durationOption(arguments, "--for").value_or(Duration{});
    if (const Status reachable = seek ? checkSeek(*seek, *run, end) : Status(); !reachable) return reachable.error();

    Transcript transcript(arguments.at("FILE"), true);
    const auto started = std::chrono::steady_clock::now();
    transcript.run(timeline, end, run->file ? Transcript::Stop::Never : Transcript::Stop::AtResult);
    const std::chrono::duration<double, std::micro> elapsed = std::chrono::steady_clock::now() - started;
    const double meanTick = elapsed.count() / static_cast<double>(timeline.current().tick() - recording.first() + 1);
    if (arguments.contains("--record")) {
        const QString out = QString::fromStdString(arguments.at("--record"));
        Status written;
        withProgress("recording", [&](Progress& progress) { written = writeRecording(timeline, out, progress); });
        if (!written) return written.error();
    }
    if (seek && *seek < timeline.current().time()) timeline.seek(recording.tickAt(*seek));

    Answer answer = describeRun(timeline, transcript, meanTick);
    if (run->file) judgeReplay(answer, arguments.at("FILE"), *run);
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
    return {"run", "Simulate a scenario or replay a recording, and print its log, its result and the hash of its state",
            withMapParameters({{"FILE", "Any file that the editor opens"},
                               {"--for", "Simulated time to run, as in 250ms or 2.5s; required, except for a recording",
                                "DURATION", checkDuration},
                               {"--record", "Write the run to this recording", "OUT.gwrun"},
                               {"--seed", "Use this seed, and not the scenario's", "N", checkSeed},
                               settingParameter(),
                               {"--seek", "After the run, rewind to this time and report the state there", "DURATION",
                                checkDuration}}),
            runScenario};
}

Command checkCommand() {
    return {"check", "List a scenario's errors and warnings",
            withMapParameters({{"FILE", "Any file that the editor opens"}}), check};
}

} // namespace gridwright::cli
