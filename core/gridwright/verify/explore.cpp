// A breadth-first search. A node is a state of the chart with the bounds of its timers, and is passed over if an
// earlier node of that state has wider bounds.
#include <gridwright/verify/explore.h>

#include <gridwright/base/spelling.h>
#include <gridwright/base/text.h>
#include <gridwright/chart/check/chart_check.h>
#include <gridwright/script/name_check.h>
#include <gridwright/verify/exploring/chart_alone.h>
#include <gridwright/verify/exploring/chart_stepper.h>
#include <gridwright/verify/exploring/conditions.h>
#include <gridwright/verify/exploring/search_tree.h>
#include <gridwright/verify/exploring/timing.h>
#include <gridwright/verify/warnings.h>
#include <gridwright/world/planner.h>

#include <ranges>

namespace gridwright {
namespace {

/// The name that code failed to find, if the scenario has it. Otherwise empty.
std::string_view nameLacked(std::string_view error, const script::NameSet& scenarioNames) {
    const std::string_view name = script::undefinedNameIn(error);
    return scenarioNames.contains(name) ? name : std::string_view();
}

class LackObserver final : public ChartObserver {
public:
    explicit LackObserver(const script::NameSet& scenarioNames) : scenarioNames_(scenarioNames) { traces = false; }

    void note(const ChartNote& note) override {
        lacked |= note.kind == ChartNote::Kind::Error && !nameLacked(note.text, scenarioNames_).empty();
    }

    bool lacked = false;

private:
    const script::NameSet& scenarioNames_;
};

class Explorer {
public:
    Explorer(const Scenario& scenario, const Chart& chart, const CompiledChartPtr& compiled, ChartConditions conditions,
             const ExploreOptions& options)
        : scenario_(scenario), chart_(chart), conditions_(std::move(conditions)), limit_(options.limit),
          tick_(options.forScenario ? scenario.schedule.loop.step() : Duration{}),
          isBrain_(isBrain(scenario, chart.id)), scenarioNames_(scenarioNames(scenario)),
          stepper_(scenario, chart.name, compiled) {
        const ChartEvents known = eventsOf(*compiled);
        if (options.events)
            events_ = *options.events;
        else
            std::ranges::transform(known.inputs, std::back_inserter(events_), ChartInput::ofEvent);
        for (const ChartInput& event : events_) {
            eventIds_.push_back(compiled->findEvent(event.event));
            result_.events.push_back(event.text);
        }
        for (const auto* list : {&known.inputs, &known.own})
            for (const std::string& name : *list)
                if (std::ranges::count(events_, name, &ChartInput::event) == 0) result_.eventsLeftOut.push_back(name);
        result_.conditions = conditions_.describe();
        result_.checksLeftOut = conditions_.leftOut();
        if (conditions_.empty() && !conditions_.leftOut().empty())
            doubt("none of the checks can be tested on this chart alone");
        if (!stepper_.lacking().empty()) doubtFor(joinWords(stepper_.lacking(), ", "));
        if (!options.events && !events_.empty() && readsEventField(*compiled, "name"))
            doubt("the chart reads the names of events, and a trigger such as key also takes key.7, so list the events "
                  "to try");
        if (const auto commands = commandsOfBrains(scenario, *compiled);
            options.forScenario && !isBrain_ && !commands.empty())
            doubt(concat("the chart calls ", joinWords(commands, ", "),
                         ", which fails in a run unless it is an agent's brain"));
    }

    Result<Exploration> run(Progress& progress) {
        if (stepper_.met.halt.empty()) stepper_.pack();
        startTimers_ = {stepper_.timers().begin(), stepper_.timers().end()};
        arrive({}, noTimers_);
        for (NodeId node = 0; node < tree_.size() && !stopped_; ++node) {
            if (progress.report(tree_.size(), static_cast<double>(limit_)))
                expand(node);
            else
                stop("it was cancelled");
        }
        describeLeads();
        if (fault_) return *fault_;
        result_.states = tree_.restingStates();
        result_.bytes = tree_.memoryBytes();
        result_.unreached = stepper_.reached().unreached(stepper_.runtime().chart());
        if (timersOverlap_ && stepper_.shortestDelay() < tick_)
            doubt(concat("a timer of ", formatDuration(stepper_.shortestDelay()),
                         " is shorter than a tick, so in the scenario timers may run out in another order"));
        if (!result_.holds && result_.doubts.empty()) result_.holds = true;
        return std::move(result_);
    }

private:
    using NodeId = SearchTree::NodeId;
    using Edge = SearchTree::Edge;
    using Outcome = ChartConditions::Outcome;

    /// A finding whose inputs have yet to be worked out.
    struct Lead {
        Finding::Kind kind;
        std::string text;
        Edge edge;
    };

    void doubt(const std::string& why) {
        if (std::ranges::count(result_.doubts, why) == 0) result_.doubts.push_back(why);
    }

    void doubtFor(std::string_view lacked) { doubt(concat("the chart uses ", lacked, ", which it has only in a run")); }

    void stop(const std::string& why) {
        doubt(why);
        stopped_ = true;
    }

    void addLead(Finding::Kind kind, const std::string& text, Edge edge) {
        const auto isSame = [&](const Lead& other) { return other.kind == kind && other.text == text; };
        if (std::cmp_less(std::ranges::count(leads_, kind, &Lead::kind), Exploration::maxFindingsOfAKind) &&
            std::ranges::none_of(leads_, isSame))
            leads_.push_back({kind, text, edge});
    }

    /// The active states and the variables that the stepper has now.
    std::string describeState() {
        constexpr std::size_t mostShown = 8;
        const ChartView view =
            stepper_.runtime().view(stepper_.vm(), stepper_.instance(), [](TaskHandle) { return Duration{}; });
        std::string text = joinWords(view.atomicNames);
        for (const auto& [name, value] : std::views::take(view.variables, mostShown))
            text += concat(", ", name, " = ", value);
        return text;
    }

    void takeStep(Edge edge) {
        stepper_.restore(tree_.stateOf(edge.from), tree_.orderOf(edge.from));
        if (edge.step < 0)
            stepper_.runOut(-edge.step);
        else
            stepper_.send(events_[edge.step], eventIds_[edge.step]);
    }

    void expand(NodeId node) {
        const int timers = static_cast<int>(tree_.orderOf(node).size());
        const bool rests = tree_.rests(node);
        TimerBounds own;
        if (timers > 0) own = tree_.boundsOf(node);
        const TimerBounds& bounds = timers > 0 ? own : noTimers_;
        bool stays = true;
        for (int event = 0; rests && event < std::ssize(events_) && !stopped_; ++event) {
            takeStep({node, event});
            stays &= arrive({node, event}, bounds);
        }
        for (int timer = 1; timer <= timers && !stopped_; ++timer) {
            TimerBounds due = bounds;
            if (rests) due.letTimePass(true);
            if (!due.requireDueNext(timer)) continue;
            takeStep({node, -timer});
            arrive({node, -timer}, due);
        }
        if (stopped_ || !stays || timers > 0 || !stepper_.lacking().empty()) return;
        stepper_.restore(tree_.stateOf(node), {});
        if (stepper_.runtime().status(stepper_.instance()) == ChartStatus::Finished) return;
        if (++result_.deadEnds <= Exploration::maxFindingsOfAKind)
            addLead(Finding::Kind::DeadEnd, describeState(), tree_.edgeTo(node));
    }

    /// Whether the step is sure to have gone the only way that it can.
    bool noteWhatWasMet(Edge edge) {
        constexpr int mostHalts = 20; // Each takes long.
        ChartStepper::Met& met = stepper_.met;
        const bool isSure = !met.random && !met.clock && !met.missingData && met.posted.empty();
        if (isSure && met.errors.empty() && met.halt.empty()) return true;
        if (met.random) doubt("the chart uses random numbers");
        if (met.clock) doubt("the chart reads the time");
        if (met.missingData) {
            const std::string event = edge.step >= 0 ? events_[edge.step].event : "EVENT";
            doubt(concat("the chart reads the data of ", event, ", so list the values to try among the events, as in ",
                         event, "=1,", event, "=2"));
        }
        // What one agent tells another is an event from outside.
        for (const std::string& event : met.posted)
            if (!isBrain_ || std::ranges::count(events_, event, &ChartInput::event) == 0)
                doubt(concat("the chart posts ", event, ", which comes back to it only in a run: use <send>"));
        for (const Error& error : met.errors) {
            const std::string_view lacked = nameLacked(error.message, scenarioNames_);
            if (lacked.empty() && !met.missingData)
                addLead(Finding::Kind::Error, concat("line ", error.line, ": ", error.message), edge);
            if (!lacked.empty() && std::ranges::count(stepper_.lacking(), lacked) == 0) doubtFor(lacked);
        }
        if (!met.halt.empty()) {
            addLead(Finding::Kind::EndlessLoop, met.halt, edge);
            doubt("the chart can be halted, as by an endless loop");
            stopped_ |= ++halts_ == mostHalts;
        }
        met = {};
        return isSure;
    }

    /// Adds what the stepper's step has led to. Returns whether that is surely the state that it began in.
    bool arrive(Edge edge, const TimerBounds& before) {
        const bool halted = !stepper_.met.halt.empty();
        const bool isSure = noteWhatWasMet(edge);
        if (halted) return false;
        const std::string_view state = stepper_.pack();
        const bool stays = edge.from != SearchTree::none && state == tree_.stateOf(edge.from);
        timersOverlap_ |= stepper_.timers().size() > 1;
        if (stepper_.timers().size() > ExploreOptions::maxTimers) {
            stop(concat("more than ", ExploreOptions::maxTimers, " timers can run at once"));
        } else if (stepper_.timers().empty()) {
            if (!stays) addResting(edge, state, noTimers_);
        } else {
            TimerBounds bounds = before.after(stepper_.timers());
            if (bounds.mayBeDue()) tree_.add(edge, state, stepper_.order(), bounds, false);
            if (!bounds.requireNoneDue()) return false;
            bounds.letTimePass(false);
            addResting(edge, state, bounds);
        }
        return stays && isSure;
    }

    void addResting(Edge edge, std::string_view state, const TimerBounds& bounds) {
        const SearchTree::Added added = tree_.add(edge, state, stepper_.order(), bounds, true);
        if (added == SearchTree::Added::Nothing) return;
        if (added == SearchTree::Added::State && !conditions_.empty()) testConditions(edge, state);
        if (!stopped_) keepWithinLimits(edge);
    }

    void keepWithinLimits(Edge edge) {
        constexpr std::size_t mostVmBytes = std::size_t{48} << 20; // Well below where the VM would stop the chart.
        constexpr std::size_t comparisonsANode = 500;
        const bool tooMany = tree_.size() > limit_ || tree_.comparisons() / comparisonsANode > limit_;
        const std::size_t bytes = tree_.memoryBytes() + stepper_.textLength();
        if (!tooMany && bytes <= ExploreOptions::maxBytes && stepper_.vm().memoryBytes() <= mostVmBytes) return;
        if (edge.from != SearchTree::none) takeStep(edge); // A condition may have changed the variables.
        stop(concat(tooMany ? concat("it reached the limit of ", limit_) : "the states filled the memory limit",
                    ", last at ", describeState()));
    }

    void testConditions(Edge edge, std::string_view state) {
        for (std::size_t position = 0; position < result_.conditions.size(); ++position) {
            if (position > 0) stepper_.restore(state, {}); // The last one may have changed the variables.
            const auto outcome = conditions_.test(position, stepper_.runtime(), stepper_.vm(), stepper_.instance());
            if (!outcome) return failAt(edge, outcome.error());
            if (*outcome == Outcome::Broken) return refute(edge, position);
            if (*outcome == Outcome::NeedsRun) doubt(result_.conditions[position] + " can be tested only in a run");
        }
    }

    void failAt(Edge edge, const Error& error) {
        const auto inputs = inputsTo(edge);
        const bool atStart = !inputs || inputs->empty();
        fault_ = {concat(error.message, atStart ? "" : " (after " + writeChartInputs(*inputs) + ')')};
        stopped_ = true;
    }

    void refute(Edge edge, std::size_t condition) {
        constexpr int mostReplays = 20;
        const std::string& broken = result_.conditions[condition];
        if (const auto inputs = inputsTo(edge); inputs && replayBreaks(*inputs, condition)) {
            result_.findings.push_back({Finding::Kind::Counterexample, broken, *inputs});
            result_.holds = false;
            stopped_ = true;
        } else {
            doubt(concat("it found a way to break ", broken, ", which did not replay"));
            stopped_ |= ++replays_ == mostReplays;
        }
    }

    /// On a chart that has the real clock, and none of the search's machinery.
    bool replayBreaks(std::span<const ChartInput> inputs, std::size_t condition) const {
        ChartRunner runner = runnerAlone(scenario_, chart_);
        LackObserver observer(scenarioNames_);
        runner.run(ChartStep::Idle, &observer);
        for (const ChartInput& input : inputs)
            if (!applyChartInput(runner, input, &observer)) return false;
        const auto outcome = conditions_.test(condition, runner.runtime(), runner.vm(), runner.instance());
        return !observer.lacked && outcome && *outcome == Outcome::Broken;
    }

    /// Takes the steps again, to learn which of them started each timer.
    std::optional<std::vector<ChartInput>> inputsTo(Edge last, bool mustRest = true) {
        const std::vector<Edge> edges = tree_.pathTo(last);
        std::vector<TimedStep> path;
        const auto append = [&](int timerDue, std::span<const TimerBounds::Origin> timers) {
            TimedStep step{timerDue};
            for (const auto [timer, delay] : timers) {
                if (timer > (path.empty() ? 0 : std::ssize(path.back().timers))) return false;
                step.timers.push_back(timer == 0 ? TimedStep::Timer{path.size(), std::chrono::milliseconds(delay)}
                                                 : path.back().timers[timer - 1]);
            }
            path.push_back(std::move(step));
            return true;
        };
        append(0, startTimers_);
        for (const Edge edge : edges) {
            // With random numbers, a step may go another way this time.
            if (tree_.orderOf(edge.from).size() != path.back().timers.size()) return std::nullopt;
            takeStep(edge);
            const bool halted = !std::exchange(stepper_.met, {}).halt.empty();
            if (!halted) stepper_.pack();
            if (!append(std::max(-edge.step, 0), stepper_.timers().first(halted ? 0 : stepper_.timers().size())))
                return std::nullopt;
        }
        if (!mustRest) path.back().timers.clear();
        const auto times = chooseTimes(path);
        if (!times) return std::nullopt;
        std::vector<ChartInput> inputs;
        for (std::size_t i = 0; i < edges.size(); ++i) {
            if (const Duration wait = (*times)[i + 1] - (*times)[i]; wait > Duration{})
                inputs.push_back(ChartInput::ofWait(wait));
            if (edges[i].step >= 0) inputs.push_back(events_[edges[i].step]);
        }
        return inputs;
    }

    void describeLeads() {
        std::ranges::stable_sort(leads_, {}, &Lead::kind);
        for (Lead& lead : leads_)
            if (auto inputs = inputsTo(lead.edge, false))
                result_.findings.push_back({lead.kind, std::move(lead.text), *std::move(inputs)});
    }

    const Scenario& scenario_;
    const Chart& chart_;
    const ChartConditions conditions_;
    const std::size_t limit_;
    const Duration tick_;
    const bool isBrain_;
    const script::NameSet scenarioNames_;
    const TimerBounds noTimers_;
    ChartStepper stepper_;
    std::vector<ChartInput> events_;
    std::vector<ChartEventId> eventIds_;
    std::vector<TimerBounds::Origin> startTimers_;
    SearchTree tree_;
    std::vector<Lead> leads_;
    Exploration result_;
    std::optional<Error> fault_;
    int halts_ = 0;
    int replays_ = 0;
    bool timersOverlap_ = false;
    bool stopped_ = false;
};

} // namespace

Result<Exploration> explore(const Scenario& scenario, const Chart& chart, const ExploreOptions& options,
                            Progress& progress) {
    // Such a chart runs, but not as its author meant.
    for (const Diagnostic& fault : checkChart(chart))
        if (fault.isError() && fault.kind != Diagnostic::Kind::EventlessLoop)
            return Error{concat("the chart has an error: ", fault.message), fault.line};
    const CompiledChartPtr compiled = compileChart(chart);
    const ChartEvents known = eventsOf(*compiled);
    for (const ChartInput& event : options.events.value_or(std::vector<ChartInput>())) {
        if (event.wait) return Error{concat('\'', event.text, "' is a wait, and every wait is tried anyway")};
        if (compiled->findEvent(event.event) == chart_tables::unknownEvent && !known.takesAny)
            return Error{
                concat("the chart takes no event named '", event.event, '\'', didYouMean(event.event, known.inputs))};
    }
    for (const std::string& name : options.events ? std::vector<std::string>() : known.inputs)
        if (name.starts_with('+') || name.find_first_of(",=") != std::string::npos)
            return Error{concat("the event '", name, "' cannot stand in a list of inputs: rename it")};
    auto conditions = ChartConditions::of(scenario, chart, *compiled, options.never);
    if (!conditions) return conditions.error();
    const std::vector<std::string> descriptions = conditions->describe();
    const PlanPtr plan = descriptions.empty() ? nullptr : makePlan(scenario);
    for (std::size_t i = 0; i < descriptions.size(); ++i)
        if (const Status named = checkQuotedNames(scenario, *plan, conditions->source(i)); !named)
            return Error{concat(descriptions[i], ": ", named.error().message)};
    return Explorer(scenario, chart, compiled, *std::move(conditions), options).run(progress);
}

} // namespace gridwright
