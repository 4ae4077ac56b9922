#include <gridwright/world/actions/trigger_events.h>

#include <gridwright/base/text.h>
#include <gridwright/world/actions/agent_handle.h>
#include <gridwright/world/brains/chart/running_charts.h>

namespace gridwright {
namespace {

struct TriggerEvent {
    std::string_view name;
    Interest interest;
    std::string_view key; ///< The property of its data that names the zone or the object.
};
constexpr TriggerEvent enteredEvent{"entered", Interest::Zones, "zone"};
constexpr TriggerEvent leftEvent{"left", Interest::Zones, "zone"};
constexpr TriggerEvent touchedEvent{"touched", Interest::Touch, "object"};

/// The first message with a listener whose name is no earlier than this one.
std::string_view nextSubscribed(const WorldState& state, std::string_view name) {
    const auto next = state.bus.subscriptions().lower_bound({std::string(name), 0});
    return next == state.bus.subscriptions().end() ? std::string_view() : next->first.first;
}

bool brainWaitsFor(const WorldState& state, AgentSlot slot, Interest interest) {
    // A brain that was put off has yet to say what it waits for.
    return state.agents.bodies[slot].alive &&
           (state.perceptions[slot].interests.has(interest) || state.budget.putsOff());
}

bool mayConcernAnyone(const WorldState& state, AgentSlot slot, const TriggerEvent& event) {
    const auto waits = [&](const auto& chart) {
        return chart.second.own && chart.second.planned->interests.has(event.interest);
    };
    return state.agents.bodies[slot].traced || brainWaitsFor(state, slot, event.interest) ||
           nextSubscribed(state, event.name).starts_with(event.name) || std::ranges::any_of(state.charts, waits);
}

script::Value triggerData(WorldState& state, AgentSlot slot) {
    const script::Value data = state.vm.object();
    state.vm.set(data, "agent", script::Value::number(state.agents.bodies[slot].id.value));
    state.vm.set(data, "type", state.vm.string(traitsOf(state, slot).name));
    return data;
}

template <typename Item>
void fireTrigger(TickContext& context, AgentSlot slot, const TriggerEvent& event, const Item& item,
                 std::string_view cause) {
    WorldState& state = context.state();
    const std::string name = concat(event.name, '.', item.name);
    // It is made only for a listener, since whether an agent is traced must not change the state.
    std::optional<script::Value> made;
    const auto data = [&] {
        if (made) return *made;
        made = triggerData(state, slot);
        state.vm.set(*made, event.key, state.vm.string(item.name));
        state.vm.set(*made, "class", state.vm.string(item.data.className));
        return *made;
    };
    if (!brainWaitsFor(state, slot, event.interest))
        context.note(slot, AgentEntryKind::Message, cause, [&]() -> const std::string& { return name; });
    else if (hasRoomForEvents(context))
        AgentHandle(context, slot).tell(name, data(), cause);
    for (const auto& [id, chart] : state.charts)
        if (chart.own && chart.planned->interests.has(event.interest) && mentions(state, id, name) &&
            hasRoomForEvents(context))
            (void)postEvent(context, {id}, name, data());
    for (const std::string_view message : {event.name, std::string_view(name)})
        if (nextSubscribed(state, message) == message && hasRoomForEvents(context))
            state.defer(work::Announce{{std::string(message), state.vm.retain(data())}});
}

/// The zones and the objects under an agent in one version of the world.
struct Underfoot {
    const World& world;
    TriggerLayout::Found found;
};

/// Calls `visit(item)` for each item of a list that `some` has and `others` lacks.
template <typename Item, typename Visit>
void forEachOnlyIn(const Underfoot& some, const Underfoot& others, std::vector<Item> World::*list,
                   std::vector<std::uint32_t> TriggerLayout::Found::*positions, Visit visit) {
    std::vector<Id<Item>> ids;
    for (const std::uint32_t position : others.found.*positions)
        ids.push_back((others.world.*list)[position].id);
    std::ranges::sort(ids);
    for (const std::uint32_t position : some.found.*positions)
        if (const Item& item = (some.world.*list)[position]; !std::ranges::binary_search(ids, item.id)) visit(item);
}

template <typename Cause>
void fireTriggers(TickContext& context, AgentSlot slot, const Underfoot& before, const Underfoot& now, Cause cause) {
    using Found = TriggerLayout::Found;
    forEachOnlyIn(before, now, &World::zones, &Found::zones,
                  [&](const Zone& zone) { fireTrigger(context, slot, leftEvent, zone, cause()); });
    forEachOnlyIn(now, before, &World::zones, &Found::zones,
                  [&](const Zone& zone) { fireTrigger(context, slot, enteredEvent, zone, cause()); });
    forEachOnlyIn(now, before, &World::objects, &Found::objects, [&](const LevelObject& object) {
        if (!context.state().triggers.removed.contains(object.id))
            fireTrigger(context, slot, touchedEvent, object, cause());
    });
}

} // namespace

bool hasRoomForEvents(TickContext& context) {
    constexpr std::size_t maxWaiting = 1'000'000;
    if (context.state().deferred.size() <= maxWaiting) return true;
    static const Error full{
        concat("events of senses and triggers are lost, since ", maxWaiting, " events are waiting")};
    context.report(full);
    return false;
}

void changeFooting(TickContext& context, AgentSlot slot, Footing footing) {
    WorldState& state = context.state();
    Triggers& triggers = state.triggers;
    if (slot >= triggers.footings.size()) triggers.footings.resize(slot + 1, Triggers::nowhere);
    const Footing earlier = std::exchange(triggers.footings[slot], footing);
    const auto concerns = [&](const TriggerEvent& event) { return mayConcernAnyone(state, slot, event); };
    if (!concerns(enteredEvent) && !concerns(leftEvent) && !concerns(touchedEvent)) return;
    const auto underfoot = [&](Footing place) {
        return Underfoot{state.world(),
                         place == Triggers::nowhere ? TriggerLayout::Found() : triggers.layout->at(place)};
    };
    const Underfoot before = underfoot(earlier);
    const Underfoot now = underfoot(footing);
    state.progress.times.examined += before.found.looked + now.found.looked;
    fireTriggers(context, slot, before, now, [&] {
        return footing == Triggers::nowhere
                   ? "it is gone"
                   : concat(earlier == Triggers::nowhere ? "it began at " : "it came to ", toString(footing.cell));
    });
}

void visitCellsAlong(TickContext& context, AgentSlot slot, Point from, Point to) {
    constexpr float stride = 0.25F;
    const WorldState& state = context.state();
    if (state.triggers.layout->empty()) return;
    const Rect bounds = state.plan->ground->map.grid.bounds();
    const int footprint = state.agents.bodies[slot].footprint;
    const Point start = from - middleOffset(state.shape(), footprint);
    // With an odd number of parts, no sample is on the corner that a diagonal step passes.
    const int parts = static_cast<int>(std::sqrt((to - from).squaredLength()) / stride) | 1;
    for (int part = 1; part <= parts; ++part) {
        const Point point = start + (to - from) * (static_cast<float>(part) / static_cast<float>(parts));
        standOn(context, slot, {bounds.clamp(state.shape().cellAt(point)), footprint});
    }
}

void tellOfContact(TickContext& context, AgentSlot slot, AgentSlot other) {
    WorldState& state = context.state();
    if (!hasRoomForEvents(context)) return;
    const script::Value data = triggerData(state, slot);
    state.vm.set(data, "other", script::Value::number(state.agents.bodies[other].id.value));
    AgentHandle(context, slot)
        .tell(concat(touchedEvent.name, '.', traitsOf(state, other).name), data,
              state.agents.bodies[slot].traced ? "it met " + labelOf(state, other) : "a touch");
}

void reviseTriggers(TickContext& context, const Plan& before) {
    WorldState& state = context.state();
    Triggers& triggers = state.triggers;
    const World& old = before.world->world;
    const World& world = state.world();
    const bool reshaped = state.shape() != (before.ground ? before.ground->map.shape : Shape{});
    if (!reshaped && (&old == &world || (old.zones == world.zones && old.objects == world.objects))) return;
    const Shared<TriggerLayout> earlier = std::exchange(triggers.layout, TriggerLayout(world, state.shape()));
    for (AgentSlot slot = 0; slot < triggers.footings.size(); ++slot)
        if (const Footing footing = triggers.footings[slot]; footing != Triggers::nowhere)
            fireTriggers(context, slot, {old, earlier->at(footing)}, {world, triggers.layout->at(footing)},
                         [] { return "an edit"; });
    if (triggers.layout->empty()) triggers.footings.clear();
}

} // namespace gridwright
