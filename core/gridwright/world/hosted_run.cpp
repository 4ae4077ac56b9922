#include <gridwright/world/hosted_run.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/base/spelling.h>
#include <gridwright/script/text/unicode.h>
#include <gridwright/world/brains/chart/running_charts.h>
#include <gridwright/world/state/host_queries.h>

#include <atomic>

namespace gridwright {
namespace {

std::uint64_t newMark() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

Status checkNames(const WorldState& state, const HostInput& input) {
    const GroundPtr& ground = state.ground.current();
    const auto wasBorn = [&state](AgentId agent) {
        const AgentSlot slot = Agents::slotOf(agent);
        const bool born = slot < state.agents.bodies.made() && agent <= state.agents.bodies[slot].id;
        return born ? Status() : Error{concat("there is no agent ", agent.value)};
    };
    return std::visit(
        Overloaded{
            [&](const SetPose& pose) { return wasBorn(pose.agent); },
            [&](const ReleaseAgent& release) { return wasBorn(release.agent); },
            [&](const TellAgent& event) { return wasBorn(event.agent); },
            [&](const SetTerrain& paint) { return statusOf(findTerrainFor(ground ? &ground->map : nullptr, paint)); },
            [&](const SetDoor& door) { return statusOf(findDoorFor(state.world(), door)); },
            [&](const SetVariable& change) {
                // No variable is declared until the scripts have run.
                return state.start.done ? statusOf(findVariable(state, change.owner, change.name)) : Status();
            },
            [&](const FinishAction& finish) {
                // An action may be finished in its own callback, by which time it has its number.
                const bool begun = finish.action && finish.action <= state.host.lastAction;
                return begun ? Status() : Error{concat("there is no action ", finish.action.value)};
            },
            [](const auto&) { return Status(); }},
        input);
}

} // namespace

HostedRun::HostedRun(Simulation simulation, std::vector<Input> pending)
    : simulation_(std::move(simulation)), pending_(std::move(pending)), mark_(newMark()) {}

HostedRun::HostedRun(const HostedRun& other)
    : simulation_(other.simulation_), pending_(other.pending_), link_{other.link_.functions}, mark_(other.mark_) {}

Status HostedRun::define(const std::string& name, HostCallback callback) {
    const Plan& plan = *stateOf(simulation_).plan;
    if (!plan.functionByName.contains(name))
        return Error{concat("the scenario declares no function named '", name, '\'',
                            didYouMean(name, stateOf(simulation_).host.functions))};
    link_.functions.erase(name);
    if (!callback) return {};
    // An exception that passed through the tick would leave it half done.
    link_.functions[name] = [own = std::move(callback)](const HostCall& call) -> Result<std::string> {
        try {
            return own(call);
        } catch (const std::exception& error) {
            return Error{error.what()};
        } catch (...) {
            return Error{"the game's function threw"};
        }
    };
    return {};
}

Status HostedRun::act(Input input) {
    if (pending_.size() >= maxPendingInputs) return Error{concat("a tick takes at most ", maxPendingInputs, " inputs")};
    Status status = checkInput(input);
    if (const auto* own = std::get_if<HostInput>(&input); own && status)
        status = checkNames(stateOf(simulation_), *own);
    if (status) pending_.push_back(std::move(input));
    return status;
}

void HostedRun::start() {
    link_.events.clear();
    if (!hasBegun(stateOf(simulation_))) runTick({}, {});
}

Status HostedRun::tick(std::optional<Duration> step) {
    if (step && (*step <= Duration{} || *step > maxStep)) return Error{"a tick lasts more than 0, and at most 1 s"};
    start();
    runTick(step.value_or(simulation_.schedule().loop.step()), std::exchange(pending_, {}));
    return {};
}

void HostedRun::runTick(Duration step, std::vector<Input> inputs) {
    link_.answers.clear();
    if (simulation_.betweenTicks()) simulation_.beginTick(step, inputs);
    simulation_.advance(Until::TickEnd, {.host = &link_});
    mark_ = newMark();
    if (!recorder_) return;
    recorded::Ticks entry{simulation_.tick(), step, std::move(inputs), std::move(link_.answers)};
    if (entry.last >= nextHash_) {
        entry.hash = simulation_.hash();
        nextHash_ = entry.last + ticksBetweenHashes(simulation_);
    }
    marks_.push_back(mark_);
    recorder_(entry);
}

void HostedRun::readAgents(std::vector<AgentState>& agents) const {
    const WorldState& state = stateOf(simulation_);
    agents.clear();
    agents.reserve(state.agents.living);
    std::vector<float> fullHealth;
    for (const Traits& type : state.plan->world->types)
        fullHealth.push_back(static_cast<float>(type.maxHealth));
    state.agents.forEach([&](AgentSlot slot) {
        const Body& body = state.agents.bodies[slot];
        const BrainState& brain = state.agents.brains[slot];
        std::string_view active = "";
        if (const auto* chart = std::get_if<Id<Chart>>(&brain.running)) {
            const ChartRuntime& runtime = state.charts.at(*chart).runtime;
            if (const int first = runtime.firstAtomicState(brain.instance))
                active = runtime.chart().machines.front().states[first].name;
        }
        const AgentExtras& own = state.agents.extrasOf(slot);
        const bool plain = own.stats.empty() && own.modifiers.empty();
        agents.push_back({body.id, state.agents.positions[slot], headingOf(state.agents, slot),
                          state.world().types[body.type].name, active, body.team,
                          plain ? fullHealth[body.type] : static_cast<float>(*statOf(state, slot, healthStat)),
                          colourOf(state, slot)});
    });
}

Result<std::string> HostedRun::variable(VariableOwner owner, const std::string& name) const {
    const auto found = findVariable(stateOf(simulation_), owner, name);
    return found ? stateOf(simulation_).vm.peekJson(found->value) : found.error();
}

Result<double> HostedRun::stat(AgentId agent, const std::string& name) const {
    const WorldState& state = stateOf(simulation_);
    const auto slot = state.agents.findLiving(agent);
    if (!slot) return Error{"that agent is gone"};
    if (const auto value = statOf(state, *slot, name)) return *value;
    return Error{concat(labelOf(state, *slot), " has no stat '", name, '\'')};
}

std::vector<HostCall> HostedRun::pendingActions() const {
    std::set<ActionId> finished;
    for (const Input& input : pending_)
        if (const auto* finish = std::get_if<FinishAction>(std::get_if<HostInput>(&input)))
            finished.insert(finish->action);
    std::vector<HostCall> calls;
    for (const auto& [id, action] : stateOf(simulation_).host.actions)
        if (!action.standingIn && !finished.contains(id)) calls.push_back(action.call);
    return calls;
}

Result<Id<AgentType>> HostedRun::findType(const std::string& name) const {
    const std::vector<AgentType>& types = simulation_.world().types;
    const auto found = std::ranges::find(types, name, &AgentType::name);
    if (found == types.end()) return Error{concat("there is no type named '", name, '\'')};
    return found->id;
}

Result<ChartRef> HostedRun::findChart(const std::string& name) const {
    auto chart = gridwright::findChart(stateOf(simulation_), name);
    if (chart && !instanceOf(stateOf(simulation_), *chart))
        return Error{concat("the chart '", name, "' is the brain of agents, so name one of those")};
    return chart;
}

Status HostedRun::restore(const HostedRun& copy) {
    const Tick tick = copy.simulation_.tick();
    const Tick position = tick - firstRecorded_;
    const bool inPast = recorder_ && position >= 0 && position < std::ssize(marks_) && marks_[position] == copy.mark_;
    if (Status whole = checkCaughtUp(stateOf(copy.simulation_)); recorder_ && !inPast && !whole) return whole;
    simulation_ = copy.simulation_;
    pending_ = copy.pending_;
    mark_ = copy.mark_;
    link_.events.clear();
    if (inPast) {
        marks_.resize(position + 1);
        nextHash_ = std::min(nextHash_, tick + ticksBetweenHashes(simulation_));
        recorder_(recorded::Rewind{tick});
    } else if (recorder_) {
        beginRecording();
    }
    return {};
}

Status HostedRun::record(Recorder recorder) {
    if (Status whole = checkCaughtUp(stateOf(simulation_)); recorder && !whole) return whole;
    recorder_ = std::move(recorder);
    bookmarks_ = 0;
    if (recorder_) beginRecording();
    return {};
}

void HostedRun::beginRecording() {
    const recorded::Start start = startOf(simulation_);
    firstRecorded_ = nextHash_ = simulation_.tick();
    marks_.assign(start.state ? 1 : 0, mark_);
    recorder_(start);
}

Status HostedRun::bookmark(const std::string& name) {
    if (!recorder_) return Error{"the run is not being recorded"};
    if (Status named = checkName(name); !named) return named;
    if (bookmarks_ == recorded::maxBookmarks)
        return Error{concat("a recording holds at most ", recorded::maxBookmarks, " bookmarks")};
    ++bookmarks_;
    recorder_(recorded::Bookmark{script::wellFormed(name), simulation_.tick()});
    return {};
}

} // namespace gridwright
