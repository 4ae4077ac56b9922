#include <gridwright/verify/run_tests.h>

#include <gridwright/scenario/sources.h>
#include <gridwright/verify/kept_runs.h>
#include <gridwright/verify/warnings.h>
#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/planner.h>

#include <mutex>

namespace gridwright {
namespace {

using Coverage = std::map<Id<Chart>, ChartCoverage>;

Coverage blankCoverage(const Plan& plan) {
    Coverage coverage;
    for (const auto& [id, chart] : plan.charts)
        coverage.emplace(id, *chart->compiled);
    return coverage;
}

std::map<Id<Chart>, UnreachedParts> unreachedIn(const Plan& plan, const Coverage& coverage) {
    std::map<Id<Chart>, UnreachedParts> unreached;
    for (const auto& [id, reached] : coverage)
        unreached.emplace(id, reached.unreached(*plan.charts.at(id)->compiled));
    return unreached;
}

/// One run under test, and the results that can be read from it.
class Trial {
public:
    Trial(Timeline& timeline, Coverage* coverage)
        : timeline_(timeline), run_(timeline.current()), coverage_(coverage) {}

    void runWhile(const std::function<bool()>& goesOn, const Progress& progress) {
        const auto noteError = [this](const LogEntry& entry) {
            if (entry.kind == LogKind::Error && !error_) error_ = entry;
        };
        const Watch watch{.onLog = noteError, .coverage = coverage_};
        while (!run_.betweenTicks() || (goesOn() && !progress.cancelled()))
            timeline_.advance(Until::TickEnd, watch);
    }

    void replay(const Progress& progress) {
        runWhile([this] { return run_.tick() < timeline_.recording().end(); }, progress);
    }

    TestResult passed(const std::string& name, std::string message = {}) const {
        return {name, true, std::move(message), run_.schedule().seed, run_.tick(), run_.time()};
    }

    TestResult failed(const std::string& name, Tick tick, const std::string& cause) const {
        const Duration time = timeline_.recording().timeAt(tick);
        const std::uint64_t seed = run_.schedule().seed;
        return {name, false, concat("at ", formatDuration(time), " (tick ", tick, "): ", cause), seed, tick, time,
                {},   {seed}};
    }

    TestResult ofErrors(const std::string& name) const {
        return error_ ? failed(name, error_->tick, error_->describe()) : passed(name);
    }

    /// A played run ends where the player stopped, so it need not meet an `eventually` that is not yet due.
    TestResult ofCheck(const Check& check, bool wasPlayed) const {
        const std::vector<Verdict>& verdicts = timeline_.checks().verdicts();
        const auto verdict = std::ranges::find(verdicts, check.id, &Verdict::check);
        if (verdict != verdicts.end() && verdict->failed) return failed(check.name, verdict->tick, verdict->cause);
        if (verdict != verdicts.end())
            return {check.name,           true,          "true at " + formatDuration(verdict->time),
                    run_.schedule().seed, verdict->tick, verdict->time};
        if (check.rule != CheckRule::Eventually) return passed(check.name, "held for " + formatDuration(run_.time()));
        if (wasPlayed) return passed(check.name, "it did not come due in this run");
        return failed(check.name, run_.tick(), concat("the run ended, and ", check.source, " was never true"));
    }

    TestResult ofKeptRun(const KeptRun& test) const {
        TestResult result = ofErrors(test.name);
        for (const Verdict& verdict : timeline_.checks().verdicts())
            if (verdict.failed && (result.passed || verdict.tick < result.tick))
                result =
                    failed(test.name, verdict.tick,
                           concat(titleOf(*findById(timeline_.checks().checks(), verdict.check)), ": ", verdict.cause));
        if (result.passed && !trimmed(test.source).empty()) result = ofExpectation(test);
        result.keptRun = test.id;
        return result;
    }

private:
    TestResult ofExpectation(const KeptRun& test) const {
        const auto program = compileCondition(test.source, compileOptionsOf(test));
        const Result<bool> holds = program ? Probe().holds(*program, run_) : program.error();
        if (!holds) return failed(test.name, run_.tick(), "what it expects has an error: " + holds.error().message);
        if (*holds) return passed(test.name, test.source + " is true at the end");
        const auto& result = run_.result();
        if (!result) return failed(test.name, run_.tick(), test.source + " is false at the end");
        return failed(test.name, result->tick,
                      concat("the game is ", result->outcome(),
                             result->message.empty() ? "" : " (" + result->message + ')', ", and ", test.source,
                             " is false"));
    }

    Timeline& timeline_;
    const Simulation& run_;
    Coverage* coverage_;
    std::optional<LogEntry> error_;
};

TestResult replayKeptRun(const Plan& plan, const KeptRun& test, const Result<Playthrough>& played, Coverage* coverage,
                         const Progress& progress) {
    if (!played)
        return {test.name, false,  concat("its inputs cannot be read: ", played.error().describe()), test.seed, 0,
                {},        test.id};
    Scenario scenario = scenarioOf(plan);
    if (const Status set = applyOverrides(scenario, overridesOf(test)); !set)
        return {test.name, false, set.error().message, test.seed, 0, {}, test.id};
    const PlanPtr own = makePlan(scenario, plan);
    const Status named = checkQuotedNames(scenario, plan, test.source);
    auto fitted = named ? fitKeptRun(test, own, *played) : named.error();
    if (!fitted) return {test.name, false, fitted.error().message, test.seed, 0, {}, test.id};
    Timeline timeline(recorded::Start{own}, 0);
    timeline.reset(*fitted);
    Trial trial(timeline, coverage);
    trial.replay(progress);
    TestResult result = trial.ofKeptRun(test);
    result.played = std::make_shared<const Playthrough>(*std::move(fitted));
    return result;
}

/// `result` is the check's.
void failOnUnknownName(TestResult& result, const Check& check, const Scenario& scenario, const Plan& plan) {
    if (const Status named = checkQuotedNames(scenario, plan, check.source); !named)
        result = {check.name, false, "its expression has an error: " + named.error().message, result.seed};
}

TestReport testPart(Timeline& timeline, Progress& progress) {
    const PlanPtr plan = timeline.recording().origin();
    // Positions in a chart mean nothing once an edit has changed it.
    Coverage coverage = timeline.recording().editsCharts() ? Coverage() : blankCoverage(*plan);
    Trial trial(timeline, &coverage);
    trial.replay(progress);
    TestReport report{{trial.ofErrors("replays")}, unreachedIn(*plan, coverage)};
    if (const auto& departure = timeline.departure())
        report.results.front() = trial.failed("replays", departure->tick, departure->describe());
    const Scenario scenario = timeline.document();
    for (const Check& check : timeline.checks().checks())
        failOnUnknownName(report.results.emplace_back(trial.ofCheck(check, true)), check, scenario, *plan);
    return report;
}

/// A result for each check, and last one for errors.
std::vector<TestResult> runUnplayed(const Plan& plan, std::uint64_t seed, Duration length, Coverage& coverage,
                                    const Progress& progress) {
    Timeline timeline(recorded::Start{withSeed(plan, seed)}, 0);
    const Simulation& run = timeline.current();
    Trial trial(timeline, &coverage);
    trial.runWhile([&] { return run.time() < length && !run.result() && run.overrun() != Overrun::Dropped; }, progress);
    std::vector<TestResult> results;
    for (const Check& check : timeline.checks().checks())
        results.push_back(trial.ofCheck(check, false));
    results.push_back(trial.ofErrors("no errors"));
    return results;
}

/// Keeps the result of the lowest seed that failed, or else of the lowest, in whatever order they come.
void mergeSeed(std::optional<TestResult>& all, TestResult one) {
    if (all && std::pair(one.passed, one.seed) < std::pair(all->passed, all->seed)) {
        std::swap(*all, one);
        std::swap(all->failedSeeds, one.failedSeeds);
    }
    if (all)
        all->failedSeeds.insert(all->failedSeeds.end(), one.failedSeeds.begin(), one.failedSeeds.end());
    else
        all = std::move(one);
}

std::string quotedForScript(std::string_view name) {
    script::Vm vm;
    const bool isPlain = name.find_first_of("'\\\n\r") == std::string_view::npos;
    return isPlain ? concat('\'', name, '\'') : *vm.toJson(vm.string(name));
}

} // namespace

TestReport testScenario(const Scenario& scenario, std::span<const Result<Playthrough>> played,
                        const TestOptions& options, Progress& progress) {
    const std::vector<Check>& checks = scenario.testing.checks;
    const PlanPtr plan = makePlan(scenario);
    const Seeds seeds = options.seeds.value_or(Seeds{scenario.schedule.seed, scenario.schedule.seed});
    Duration length = TestOptions::usualLength;
    for (const Check& check : checks)
        length = std::max(length, check.within);

    std::mutex mutex;
    Coverage coverage = blankCoverage(*plan);
    std::vector<std::optional<TestResult>> results(checks.size() + 1 + played.size());
    const auto runOne = [&](std::size_t number) {
        Coverage reached = blankCoverage(*plan);
        const bool isKept = number < played.size();
        std::vector<TestResult> own =
            isKept
                ? std::vector{replayKeptRun(*plan, scenario.testing.tests[number], played[number], &reached, progress)}
                : runUnplayed(*plan, seeds.first + number - played.size(), options.length.value_or(length), reached,
                              progress);
        const std::scoped_lock lock(mutex);
        for (std::size_t i = 0; i < own.size(); ++i)
            mergeSeed(results[isKept ? checks.size() + 1 + number : i], std::move(own[i]));
        for (auto& [id, all] : coverage)
            all.merge(reached.at(id));
    };
    runInParallel(played.size() + seeds.count(), options.jobs, progress, [&] { return runOne; });
    if (progress.cancelled()) return {};

    TestReport report{.unreached = unreachedIn(*plan, coverage)};
    for (std::size_t i = 0; i < results.size(); ++i) {
        TestResult& result = *results[i];
        if (i == checks.size() && result.passed && !checks.empty()) continue;
        std::ranges::sort(result.failedSeeds);
        if (!result.keptRun && seeds.count() > 1)
            result.message = result.passed ? concat("on all ", seeds.count(), " seeds")
                                           : concat("on ", result.failedSeeds.size(), " of ", seeds.count(),
                                                    " seeds, first on seed ", result.seed, ' ', result.message);
        if (i < checks.size()) failOnUnknownName(result, checks[i], scenario, *plan);
        report.results.push_back(std::move(result));
    }
    return report;
}

TestReport testRecording(std::vector<RecordingEntry> entries, std::vector<Chart>& charts, Progress& progress) {
    const auto isStart = [](const RecordingEntry& entry) { return std::holds_alternative<recorded::Start>(entry); };
    const auto parts = std::ranges::count_if(entries, isStart);
    TestReport all;
    auto entry = entries.begin();
    for (int part = 1; part <= parts; ++part) {
        Timeline timeline(std::get<recorded::Start>(*entry), 0);
        while (++entry != entries.end() && !isStart(*entry))
            (void)timeline.append(std::move(*entry)); // Nothing else has touched it.
        TestReport report = testPart(timeline, progress);
        for (TestResult& result : report.results) {
            if (parts > 1 && !result.passed)
                result.message = concat("in part ", part, " of ", parts, ", ", result.message);
            const auto earlier = std::ranges::find(all.results, result.name, &TestResult::name);
            if (earlier == all.results.end() || part == 1)
                all.results.push_back(std::move(result));
            else if (earlier->passed)
                *earlier = std::move(result);
        }
        all.unreached = std::move(report.unreached);
        charts = timeline.document().charts;
    }
    return all;
}

TestResult testKeptRun(const Scenario& scenario, const KeptRun& test, const Playthrough& played, Progress& progress) {
    return replayKeptRun(*makePlan(scenario), test, played, nullptr, progress);
}

std::string suggestExpectation(const Simulation& run) {
    constexpr std::size_t mostParts = 8;
    if (const auto& result = run.result()) return concat(result->outcome(), "()");
    const WorldState& state = stateOf(run);
    std::vector<std::string> parts;
    for (const auto& [id, chart] : state.charts)
        for (const std::string& name : viewOf(state, {id}).atomicNames)
            if (chart.planned->chart.stateNamed(name))
                parts.push_back(
                    concat("isIn(", quotedForScript(chart.planned->chart.name), ", ", quotedForScript(name), ')'));
    for (const Id<LevelObject> id : state.triggers.removed)
        if (const LevelObject* object = findById(state.world().objects, id))
            parts.push_back(concat("isRemoved(", quotedForScript(object->name), ')'));
    for (const std::string& name : state.vm.globalNames())
        if (const script::Value value = *state.vm.global(name);
            (value.isBoolean() || (value.isNumber() && value.asNumber() == std::round(value.asNumber()))) &&
            std::ranges::count(state.plan->parameters, name, &std::pair<std::string, double>::first) == 0)
            parts.push_back(concat(name, " == ", state.vm.display(value)));
    if (std::ranges::any_of(state.world().placements, &Placement::player)) parts.insert(parts.begin(), "!lost()");
    parts.resize(std::min(parts.size(), mostParts));
    return joinWords(parts, " && ");
}

} // namespace gridwright
