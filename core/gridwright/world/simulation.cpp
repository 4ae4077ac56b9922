#include <gridwright/world/simulation.h>

#include <gridwright/world/bindings/script_api.h>
#include <gridwright/world/planner.h>
#include <gridwright/world/systems/tick.h>
#include <gridwright/world/systems/world_systems.h>

namespace gridwright {

Simulation::Simulation(const Scenario& scenario) : Simulation(makePlan(scenario)) {}

Simulation::Simulation(const PlanPtr& plan) : state_(std::make_unique<WorldState>()) {
    state_->random = Random(plan->schedule.seed);
    state_->vm = script::Vm({.instructions = maxFiberInstructions});
    declareScriptApi(state_->vm);
    // Starting is the same as revising an empty plan.
    state_->plan = std::make_shared<const Plan>();
    state_->clockIndices = {{unscaledClockId, unscaledClock}, {worldClockId, worldClock}};
    const Watch nobody;
    TickContext context(*state_, nobody, callScriptApi);
    (void)applyPlan(context, plan); // A schedule's limits are below a run's.
    state_->start.waiting.swap(state_->deferred);
}

Simulation::Simulation(const Simulation& other) : state_(std::make_unique<WorldState>(*other.state_)) {}
Simulation::Simulation(Simulation&& other) noexcept : state_(std::make_unique<WorldState>(std::move(*other.state_))) {}
Simulation::~Simulation() = default;

// These assign to the state in place, which keeps its caches warm through a seek.
Simulation& Simulation::operator=(const Simulation& other) {
    if (this != &other) *state_ = *other.state_;
    return *this;
}

Simulation& Simulation::operator=(Simulation&& other) noexcept {
    *state_ = std::move(*other.state_);
    return *this;
}

void Simulation::runTick(const Watch& watch) {
    if (betweenTicks()) beginTick(schedule().loop.step());
    advance(Until::TickEnd, watch);
}

void Simulation::beginTick(Duration step, std::span<const Input> inputs) {
    gridwright::beginTick(*state_, step, inputs);
}

void Simulation::supplyAnswers(std::span<const HostAnswer> answers) {
    for (const HostAnswer& answer : answers)
        state_->host.recorded[answer.function].push_back(answer);
}

bool Simulation::advance(Until until, const Watch& watch) {
    TickContext context(*state_, watch, callScriptApi);
    while (!betweenTicks()) {
        if (!finishPhase(context)) return false;
        if (until == Until::PhaseEnd) break;
    }
    return true;
}

Tick Simulation::tick() const {
    return state_->tick;
}

Duration Simulation::step() const {
    return state_->step;
}

Duration Simulation::time() const {
    return state_->time();
}

bool Simulation::betweenTicks() const {
    return state_->progress.ended;
}

std::optional<System> Simulation::phase() const {
    return currentPhase(*state_);
}

std::size_t Simulation::phasesDone() const {
    return state_->progress.phase;
}

std::uint64_t Simulation::microsteps() const {
    return state_->microsteps;
}

bool Simulation::pausedInScript() const {
    return state_->atBreakpoint;
}

const std::optional<ChartPause>& Simulation::chartPause() const {
    return state_->chartPause;
}

bool Simulation::hasStarted() const {
    return state_->start.done;
}

Overrun Simulation::overrun() const {
    return state_->budget.overrun();
}

std::size_t Simulation::agentCount() const {
    return state_->agents.living;
}

const Schedule& Simulation::schedule() const {
    return state_->plan->schedule;
}

const World& Simulation::world() const {
    return state_->world();
}

Scenario Simulation::scenario() const {
    return scenarioOf(*state_->plan);
}

const Scheduler& Simulation::scheduler() const {
    return state_->scheduler;
}

const History& Simulation::history() const {
    return state_->history;
}

const std::optional<GameResult>& Simulation::result() const {
    return state_->result;
}

bool Simulation::idle() const {
    if (betweenTicks() && result()) return true;
    return betweenTicks() && scheduler().size() == 0 && state_->bus.queued().empty() && agentCount() == 0 &&
           world().spawners.empty() && overrun() != Overrun::PutOff;
}

void Simulation::trace(AgentId agent) {
    if (const auto slot = state_->agents.findLiving(agent)) state_->agents.trace(*slot);
}

void Simulation::forgetHistory() {
    state_->history = {};
    Agents& agents = state_->agents;
    for (const AgentId agent : std::exchange(agents.traced, {}))
        if (const auto slot = agents.find(agent)) agents.bodies[*slot].traced = false;
}

std::uint64_t Simulation::hash() const {
    Hasher hasher;
    state_->hash(hasher);
    return hasher.digest();
}

} // namespace gridwright
