#include <gridwright/io/runs/input_fields.h>

#include <gridwright/io/json_reader.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/world/planner.h>

namespace gridwright {
namespace {

nlohmann::json jsonOfPlan(const Plan& plan) {
    Scenario scenario = scenarioOf(plan);
    scenario.testing.tests.clear(); // They may be large, and would give players the winning routes.
    return nlohmann::json::parse(writeScenario(scenario));
}

void describeInput(Archive& archive, SendMessage& input) {
    archive("name", input.name);
    archive("json", input.json);
    archive("delivery", input.delivery);
}

void describeInput(Archive& archive, DeliverCached& input) {
    archive("name", input.name);
}

void describeInput(Archive& archive, ControlTask& input) {
    archive("action", input.action);
    describeKind(archive, "by", input.task, namesInOrder("handle", "name"));
    std::visit([&](auto& task) { archive("task", task); }, input.task);
}

void describeInput(Archive& archive, ControlClock& input) {
    archive("name", input.name);
    archive("scale", input.scale);
    archive("paused", input.paused);
}

void describeInput(Archive& archive, RunCode& input) {
    archive("source", input.source);
}

void describeInput(Archive& archive, SendEvent& input) {
    describe(archive, input.chart);
    archive("name", input.name);
    archive("json", input.json);
}

void describeInput(Archive& archive, SetChartVariable& input) {
    describe(archive, input.chart);
    archive("name", input.name);
    archive("expression", input.expression);
}

void describeInput(Archive& archive, Revise& input) {
    archive.within("patch", [&] { archive.plans->describeEdit(archive, input.plan); });
}

void describeInput(Archive& archive, GiveOrder& input) {
    archive("agents", input.agents);
    archive("order", input.order);
    archive("replace", input.replace);
}

void describeInput(Archive& archive, PlayerKey& input) {
    archive("key", input.key);
    archive("down", input.down);
}

void describeInput(Archive& archive, SetComponent& input) {
    archive("agent", input.agent);
    archive("component", input.component);
    archive("present", input.present);
}

void describeInput(Archive& archive, SetBrain& input) {
    archive("agent", input.agent);
    archive("brain", input.brain);
}

void describeInput(Archive& archive, SetStat& input) {
    archive("agent", input.agent);
    archive("name", input.name);
    archive("value", input.value);
}

void describeInput(Archive& archive, SetModifier& input) {
    archive("agent", input.agent);
    archive("modifier", input.modifier);
    archive("worn", input.worn);
}

void describeInput(Archive& archive, UseAbility& input) {
    archive("agent", input.agent);
    archive("request", input.request);
}

void describeInput(Archive& archive, SpawnAgent& input) {
    archive("type", input.type);
    archive("cell", input.cell);
    archive("tag", input.tag);
}

void describeInput(Archive& archive, SetPose& input) {
    archive("agent", input.agent);
    archive("position", input.position);
    archive("heading", input.heading);
}

void describeInput(Archive& archive, TellAgent& input) {
    archive("agent", input.agent);
    archive("name", input.name);
    archive("json", input.json);
}

void describeInput(Archive& archive, MakeSound& input) {
    archive("name", input.name);
    archive("position", input.position);
    archive("agent", input.agent);
}

void describeInput(Archive& archive, SetTerrain& input) {
    archive("cell", input.cell);
    archive("terrain", input.terrain);
}

void describeInput(Archive& archive, SetDoor& input) {
    archive("door", input.door);
    archive("status", input.status);
}

void describeInput(Archive& archive, SetVariable& input) {
    describe(archive, input.owner);
    archive("name", input.name);
    archive("json", input.json);
}

void describeInput(Archive& archive, FinishAction& input) {
    archive("action", input.action);
    archive("json", input.json);
}

void describeInput(Archive& /*archive*/, DetachGame& /*input*/) {}

/// `ClosePrompt`, `RemoveAgent` and `ReleaseAgent`.
template <typename OnlyAnAgent>
    requires(sizeof(OnlyAnAgent) == sizeof(AgentId))
void describeInput(Archive& archive, OnlyAnAgent& input) {
    archive("agent", input.agent);
}

void describeInput(Archive& archive, AgentInput& input) {
    describeKind(archive, "do", input,
                 namesInOrder("order", "key", "close_prompt", "component", "brain", "stat", "modifier", "ability",
                              "spawn", "remove"));
    std::visit([&](auto& kind) { describeInput(archive, kind); }, input);
}

void describeInput(Archive& archive, HostInput& input) {
    describeKind(archive, "do", input,
                 namesInOrder("pose", "release", "tell", "sound", "terrain", "door", "variable", "finish", "detach"));
    std::visit([&](auto& kind) { describeInput(archive, kind); }, input);
}

} // namespace

PlanPtr PlanCodec::planOfLast(Archive& archive) {
    constexpr std::size_t smallestPlan = std::size_t{64} << 10; // Even a tiny scenario compiles to tables.
    const std::string text = jsonLine(last_);
    bytesRead_ += std::max(text.size(), smallestPlan);
    if (bytesRead_ > maxBytesRead)
        archive.fail(concat("the scenario's versions may have at most ", maxBytesRead >> 30, " GiB together"));
    const Result<Scenario> scenario = readScenario(text);
    if (!scenario) archive.fail(scenario.error().message);
    return lastPlan_ = makePlan(*scenario, *lastPlan_);
}

void PlanCodec::describeWhole(Archive& archive, PlanPtr& plan) {
    last_ = archive.reading() ? archive.in() : jsonOfPlan(*plan);
    if (archive.reading())
        plan = planOfLast(archive);
    else
        archive.out() = last_;
}

void PlanCodec::describeEdit(Archive& archive, PlanPtr& plan) {
    if (!archive.reading()) {
        nlohmann::json next = jsonOfPlan(*plan);
        archive.out() = nlohmann::json::diff(last_, next);
        last_ = std::move(next);
        return;
    }
    // Other steps, and deeper ones, could double or nest the scenario again and again.
    for (const nlohmann::json& step : archive.in()) {
        const nlohmann::json& op = step.at("op");
        archive.require(op == "add" || op == "remove" || op == "replace", "expected add, remove or replace");
        archive.require(std::ranges::count(step.at("path").get<std::string>(), '/') <= maxJsonDepth,
                        "a path is too deep");
        // The library asserts that what a step adds to can hold anything.
        const nlohmann::json::json_pointer path(step.at("path").get<std::string>());
        archive.require(!path.empty() && last_.at(path.parent_pointer()).is_structured(), "a path leads nowhere");
        last_.patch_inplace(nlohmann::json::array({step}));
    }
    plan = planOfLast(archive);
}

void describe(Archive& archive, Input& input) {
    describeKind(archive, "input", input,
                 namesInOrder("message", "deliver", "task", "clock", "code", "event", "chart_variable", "agent", "edit",
                              "game"));
    std::visit([&](auto& kind) { describeInput(archive, kind); }, input);
    if (archive.reading()) archive.require(checkInput(input));
}

void describe(Archive& archive, HostAnswer& answer) {
    archive("function", answer.function);
    archive("text", answer.text);
    archive("failed", answer.failed);
    archive("action", answer.action);
}

void describe(Archive& archive, Order& order) {
    archive("kind", order.kind);
    archive("cell", order.cell);
    archive("target", order.target);
    archive("amount", order.amount, 0, std::numeric_limits<float>::infinity());
    archive("text", order.text);
    archive("nearest", order.nearest);
}

void describe(Archive& archive, Brain& brain) {
    describeKind(archive, "kind", brain, brainKeys);
    std::visit(
        [&]<typename Kind>(Kind& id) {
            if constexpr (!std::same_as<Kind, std::monostate>) archive("id", id);
        },
        brain);
}

} // namespace gridwright
