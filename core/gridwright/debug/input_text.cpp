#include <gridwright/debug/input_text.h>

#include <gridwright/base/text.h>
#include <gridwright/debug/run_inspection.h>
#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/state/world_state.h>

#include <cmath>

namespace gridwright {
namespace {

class InputWords {
public:
    explicit InputWords(const Simulation& run) : run_(run) {}

    template <typename... Kind>
    std::string operator()(const std::variant<Kind...>& group) const {
        return std::visit(*this, group);
    }

    std::string operator()(const SendMessage& message) const { return "send " + message.name; }
    std::string operator()(const DeliverCached& request) const { return "deliver " + request.name; }
    std::string operator()(const ControlTask& control) const {
        constexpr std::array verbs{"add ", "pause ", "resume ", "reset ", "cancel "};
        const char* verb = verbs[static_cast<std::size_t>(control.action)];
        if (const auto* name = std::get_if<std::string>(&control.task)) return verb + *name;
        const auto found = findTask(run_, control.task);
        return verb + (found ? taskLabel(run_, *found) : "a task");
    }
    std::string operator()(const ControlClock& clock) const {
        if (!clock.paused) return "scale " + clock.name;
        return (*clock.paused ? "pause " : "resume ") + clock.name;
    }
    std::string operator()(const RunCode& code) const { return "run " + code.source; }
    std::string operator()(const SendEvent& event) const { return "send the event " + event.name; }
    std::string operator()(const SetChartVariable& set) const {
        return concat("set ", set.name, " to ", set.expression);
    }
    std::string operator()(const Revise& /*revision*/) const { return "apply edits"; }

    std::string operator()(const GiveOrder& give) const {
        const std::string whom = give.agents.size() == 1 ? name(give.agents[0]) : concat(give.agents.size(), " agents");
        return (give.order.kind == OrderKind::None ? "halt " : "give an order to ") + whom;
    }
    std::string operator()(const PlayerKey& key) const {
        return (key.down ? "press " : "release ") + (key.key.empty() ? "all keys" : key.key);
    }
    std::string operator()(const ClosePrompt& close) const { return "close the prompt of " + name(close.agent); }
    std::string operator()(const SetComponent& set) const {
        return concat(set.present ? "add " : "remove ", componentNames[static_cast<std::size_t>(set.component)],
                      set.present ? " to " : " from ", name(set.agent));
    }
    std::string operator()(const SetBrain& set) const { return "change the brain of " + name(set.agent); }
    std::string operator()(const SetStat& set) const {
        return concat("set ", set.name, " of ", name(set.agent), " to ", set.value);
    }
    std::string operator()(const SetModifier& set) const {
        return (set.worn ? "put a modifier on " : "take a modifier off ") + name(set.agent);
    }
    std::string operator()(const UseAbility& use) const {
        return concat("let ", name(use.agent), " use ", use.request);
    }
    std::string operator()(const SpawnAgent& spawn) const {
        const AgentType* type = findById(run_.world().types, spawn.type);
        return concat("spawn ", type ? type->name : "an agent", " at ", toString(spawn.cell));
    }
    std::string operator()(const RemoveAgent& removal) const { return "remove " + name(removal.agent); }

    std::string operator()(const SetPose& pose) const {
        return concat("move ", name(pose.agent), " to ", place(pose.position));
    }
    std::string operator()(const ReleaseAgent& release) const {
        return concat("give ", name(release.agent), " back to its brain");
    }
    std::string operator()(const TellAgent& event) const { return concat("tell ", name(event.agent), ' ', event.name); }
    std::string operator()(const MakeSound& sound) const {
        return concat("sound ", sound.name, " at ", place(sound.position));
    }
    std::string operator()(const SetTerrain& paint) const {
        return concat("paint ", paint.terrain, " at ", toString(paint.cell));
    }
    std::string operator()(const SetDoor& set) const {
        return concat("set the door ", set.door, " to ", doorStatusNames[static_cast<std::size_t>(set.status)]);
    }
    std::string operator()(const SetVariable& set) const {
        return concat("set ", set.name, set.owner.agent ? " of " + name(set.owner.agent) : "", " to ", set.json);
    }
    std::string operator()(const DetachGame& /*input*/) const { return "go on without the game"; }
    std::string operator()(const FinishAction& finish) const {
        const auto& actions = stateOf(run_).host.actions;
        const auto found = actions.find(finish.action);
        return "finish " + (found == actions.end() ? "an action" : describeCall(found->second.call));
    }

private:
    std::string name(AgentId agent) const {
        const std::string label = agentLabel(run_, agent);
        return label.empty() ? "an agent" : label;
    }

    /// As the inspector gives a position.
    std::string place(Point position) const {
        const Map* map = mapOf(run_);
        const Point shown = map ? toColumnAndRow(map->shape, position) : position;
        const auto tenths = [](double value) { return std::round(value * 10) / 10; };
        return concat(tenths(shown.x), ',', tenths(shown.y));
    }

    const Simulation& run_;
};

} // namespace

std::string describeInput(const Simulation& run, const Input& input) {
    return InputWords(run)(input);
}

} // namespace gridwright
