// A running scenario, for scenario.gd.
#include "binding.h"

#include <algorithm>

namespace gridwright::godot {
namespace {

struct Run {
    static constexpr const char* className = "GridwrightNativeRun";

    gw_simulation handle{};
    Variant answerer; ///< Takes a call of any of the game's functions, and gives [succeeded, text].
    Variant writer;   ///< Takes the next bytes of the recording.
    std::string answer;

    ~Run() {
        if (handle.id != 0) gw_simulation_destroy(handle);
    }
    operator gw_simulation() const { return handle; }
};

gw_status create(Run& run, Bytes text) {
    return gw_simulation_create(charsOf(text), text.size(), &run.handle);
}

gw_status load(Run& run, Bytes bytes) {
    return gw_simulation_load(reinterpret_cast<const std::uint8_t*>(charsOf(bytes)), bytes.size(), &run.handle);
}

Variant save(gw_simulation run) {
    const std::uint8_t* bytes = nullptr;
    std::size_t size = 0;
    return gw_simulation_save(run, &bytes, &size) == GW_OK ? Variant::bytes({bytes, size}) : Variant();
}

std::uint64_t id(gw_simulation run) {
    return run.id;
}

gw_status copyOf(Run& run, std::uint64_t original) {
    return gw_simulation_copy({original}, &run.handle);
}

gw_status restore(gw_simulation run, std::uint64_t copy) {
    return gw_simulation_restore(run, {copy});
}

Variant info(gw_simulation run) {
    gw_simulation_info now{};
    if (gw_simulation_get_info(run, &now) != GW_OK) return {};
    return Variant::row({now.tick, now.time, now.step, gw_cell{now.width, now.height}, now.result});
}

Variant hash(gw_simulation run) {
    std::uint64_t value = 0;
    return gw_simulation_hash(run, &value) == GW_OK ? Variant(value) : Variant();
}

Variant rowOf(const gw_agent_state& agent) {
    return Variant::row({agent.id, agent.type, agent.state, agent.position, agent.heading, agent.team,
                         static_cast<double>(agent.health), agent.colour});
}

Variant agents(gw_simulation run) {
    return listOf(gw_simulation_agents, run, rowOf);
}

Variant agent(gw_simulation run, gw_agent wanted) {
    const gw_agent_state* all = nullptr;
    std::size_t count = 0;
    if (gw_simulation_agents(run, &all, &count) != GW_OK) return {};
    const gw_agent_state* found = std::ranges::find(all, all + count, wanted, &gw_agent_state::id);
    return found == all + count ? Variant() : rowOf(*found);
}

/// Packed arrays make no Variant for each agent, which matters in a crowd.
Variant poses(gw_simulation run) {
    const gw_agent_state* first = nullptr;
    std::size_t count = 0;
    if (gw_simulation_agents(run, &first, &count) != GW_OK) return {};
    const std::span all(first, count);
    return Variant::row({Variant::array(all, [](const gw_agent_state& one) { return std::int64_t{one.id}; }),
                         Variant::array(all, [](const gw_agent_state& one) { return one.position; }),
                         Variant::array(all, [](const gw_agent_state& one) { return one.heading; })});
}

Variant findAgent(gw_simulation run, const char* name) {
    gw_agent found = 0;
    return gw_simulation_find_agent(run, name, &found) == GW_OK ? Variant(found) : Variant();
}

/// The name and the cost of a cell's terrain, or nothing off the map.
Variant terrainAt(gw_simulation run, gw_cell cell) {
    gw_simulation_info map{};
    gw_terrain terrain{};
    if (gw_simulation_get_info(run, &map) != GW_OK) return {};
    if (cell.x < 0 || cell.y < 0 || cell.x >= map.width || cell.y >= map.height) return Variant::row({"", 0.0});
    if (gw_simulation_terrain_at(run, cell, &terrain) != GW_OK) return {};
    return Variant::row({terrain.name, static_cast<double>(terrain.cost)});
}

Variant doors(gw_simulation run) {
    return listOf(gw_simulation_doors, run, [](const gw_door& door) {
        return Variant::row({door.name, door.state, Variant::cells(std::span(door.cells, door.count))});
    });
}

Variant objects(gw_simulation run) {
    return listOf(gw_simulation_objects, run, [](const gw_object& object) {
        return Variant::row({object.name, object.cell});
    });
}

Variant variable(gw_simulation run, gw_agent owner, const char* chart, const char* name) {
    const char* json = nullptr;
    return gw_simulation_get_variable(run, owner, chart, name, &json) == GW_OK ? Variant(json) : Variant();
}

Variant stat(gw_simulation run, gw_agent owner, const char* name) {
    double value = 0;
    return gw_simulation_get_stat(run, owner, name, &value) == GW_OK ? Variant(value) : Variant();
}

Variant events(gw_simulation run) {
    return listOf(gw_simulation_events, run, [](const gw_event& event) {
        return Variant::row({event.kind, event.agent, event.name, event.text, event.position, event.number});
    });
}

Variant callRow(const gw_call& call) {
    return Variant::row({call.function, call.arguments, call.agent, call.action});
}

Variant actions(gw_simulation run) {
    return listOf(gw_simulation_actions, run, callRow);
}

gw_status askGame(void* user, const gw_call* call, const char** answer) {
    Run& run = *static_cast<Run*>(user);
    const Variant reply = run.answerer.call(callRow(*call));
    const auto parts = reply.type() == arrayOf<Variant> ? reply.items<Variant>() : std::span<Variant>();
    const bool replied =
        parts.size() == 2 && parts[0].type() == typeOf<bool> && parts[1].type() == GDEXTENSION_VARIANT_TYPE_STRING;
    run.answer = replied ? parts[1].text() : "the game's function stopped with an error";
    *answer = run.answer.c_str();
    return replied && parts[0].as<bool>() ? GW_OK : GW_FAILED;
}

gw_status define(Run& run, const char* name, Callable answerer) {
    // The answerer is the same for all names, and may be running.
    if (run.answerer.type() == GDEXTENSION_VARIANT_TYPE_NIL) run.answerer = std::move(answerer.value);
    return gw_simulation_define(run, name, askGame, &run);
}

gw_status undefine(gw_simulation run, const char* name) {
    return gw_simulation_define(run, name, nullptr, nullptr);
}

void write(void* user, const char* bytes, std::size_t size) {
    static_cast<Run*>(user)->writer.call(Variant::bytes({reinterpret_cast<const std::uint8_t*>(bytes), size}));
}

gw_status stopRecording(Run& run) {
    const gw_status status = gw_simulation_record(run, nullptr, nullptr);
    if (status == GW_OK) run.writer = {};
    return status;
}

gw_status record(Run& run, Callable writer) {
    // This fails while the writer is running, when it must not be replaced.
    if (const gw_status status = stopRecording(run); status != GW_OK) return status;
    run.writer = std::move(writer.value);
    return gw_simulation_record(run, write, &run);
}

} // namespace

const char* registerRun() {
    Class<Run> run;
    run.method<create>("create");
    run.method<load>("load");
    run.method<save>("save");
    run.method<id>("id");
    run.method<copyOf>("copy_of");
    run.method<restore>("restore");
    run.method<gw_simulation_tick>("tick");

    run.method<info>("info");
    run.method<hash>("hash");
    run.method<agents>("agents");
    run.method<agent>("agent");
    run.method<poses>("poses");
    run.method<findAgent>("find_agent");
    run.method<terrainAt>("terrain_at");
    run.method<doors>("doors");
    run.method<objects>("objects");
    run.method<variable>("variable");
    run.method<stat>("stat");
    run.method<events>("events");

    run.method<gw_simulation_set_pose>("set_pose");
    run.method<gw_simulation_release>("release");
    run.method<gw_simulation_move_to>("move_to");
    run.method<gw_simulation_key>("key");
    run.method<gw_simulation_post>("post");
    run.method<gw_simulation_tell>("tell");
    run.method<gw_simulation_sound>("sound");
    run.method<gw_simulation_set_terrain>("set_terrain");
    run.method<gw_simulation_set_door>("set_door");
    run.method<gw_simulation_spawn>("spawn");
    run.method<gw_simulation_remove>("remove");
    run.method<gw_simulation_set_variable>("set_variable");
    run.method<gw_simulation_set_stat>("set_stat");

    run.method<define>("define");
    run.method<undefine>("undefine");
    run.method<actions>("actions");
    run.method<gw_simulation_finish_action>("finish_action");

    run.method<record>("record");
    run.method<stopRecording>("stop_recording");
    run.method<gw_simulation_bookmark>("bookmark");
    return Run::className;
}

} // namespace gridwright::godot
