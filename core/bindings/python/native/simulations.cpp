// Simulations, with the game's functions and the bytes of recordings.
#include "method.h"

#include <algorithm>

#include <map>

namespace gridwright::python {
namespace {

Object createSimulation(const Buffer& text) {
    gw_simulation simulation{};
    checkWithoutGil([&] { return gw_simulation_create(text.as<char>().data(), text.as<char>().size(), &simulation); });
    return capsuleOf(simulation);
}

/// The texts in a list of bytes that has a zero after each.
std::vector<const char*> textsIn(const Buffer& list) {
    const auto bytes = list.as<char>();
    std::vector<const char*> texts;
    for (auto next = bytes.begin(), end = next; (end = std::find(next, bytes.end(), '\0')) != bytes.end();
         next = end + 1)
        texts.push_back(&*next);
    return texts;
}

Object sweep(const Buffer& text, double seconds, const char* seeds, const Buffer& settings, const Buffer& measures) {
    const std::vector<const char*> values = textsIn(settings);
    const std::vector<const char*> expressions = textsIn(measures);
    const gw_sweep_options options{seconds, seeds, values.data(), values.size(), expressions.data(), expressions.size(),
                                   1};
    const char* rows = nullptr;
    checkWithoutGil([&] { return gw_sweep(text.as<char>().data(), text.as<char>().size(), &options, &rows); });
    return own(PyUnicode_FromString(rows));
}

Object copySimulation(gw_simulation simulation) {
    gw_simulation copy{};
    check(gw_simulation_copy(simulation, &copy));
    return capsuleOf(copy);
}

Object save(gw_simulation simulation) {
    const std::uint8_t* bytes = nullptr;
    std::size_t size = 0;
    checkWithoutGil([&] { return gw_simulation_save(simulation, &bytes, &size); });
    return own(PyBytes_FromStringAndSize(reinterpret_cast<const char*>(bytes), static_cast<Py_ssize_t>(size)));
}

Object load(const Buffer& saved) {
    const auto bytes = saved.as<std::uint8_t>();
    gw_simulation simulation{};
    checkWithoutGil([&] { return gw_simulation_load(bytes.data(), bytes.size(), &simulation); });
    return capsuleOf(simulation);
}

Object callToPython(const gw_call& call) {
    return tupleOf(call.function, call.arguments, call.agent, call.action);
}

/// A tick that is under way on this thread. The functions come with the tick, and the library holds no Python object,
/// so copies need no care, and Python can collect a simulation whose functions refer to it.
class Ticking {
public:
    explicit Ticking(PyObject* dispatch) : dispatch_(dispatch), outer_(std::exchange(current, this)) {}
    Ticking(const Ticking&) = delete;
    Ticking& operator=(const Ticking&) = delete;
    ~Ticking() { current = outer_; }

    static gw_status callback(void* /*user*/, const gw_call* call, const char** answer) {
        const PyGILState_STATE gil = takeGil(PyGILState_Ensure);
        const gw_status status = takeGil([&] { return current->ask(*call, *answer); }); // Python code yields it too.
        PyGILState_Release(gil);
        return status;
    }

private:
    gw_status ask(const gw_call& call, const char*& answer) {
        try {
            // It gives whether the function succeeded, and the answer or the message.
            answer_ = own(PyObject_CallObject(dispatch_, callToPython(call).get()));
            read(own(PySequence_GetItem(answer_.get(), 1)).get(), answer);
            return PyTuple_GetItem(answer_.get(), 0) == Py_True ? GW_OK : GW_FAILED;
        } catch (const Raised&) {
            PyErr_WriteUnraisable(dispatch_); // It catches all that the function raises, so this is rare.
            answer = "the game's function raised an exception";
            return GW_FAILED;
        }
    }

    static inline thread_local Ticking* current = nullptr;

    PyObject* dispatch_;
    Ticking* outer_; ///< A function may tick another simulation.
    Object answer_;
};

Object tick(gw_simulation simulation, double seconds, PyObject* dispatch) {
    Ticking ticking(dispatch);
    checkWithoutGil([&] { return gw_simulation_tick(simulation, seconds); });
    return none();
}

gw_status define(gw_simulation simulation, const char* name, std::int32_t provided) {
    return gw_simulation_define(simulation, name, provided != 0 ? Ticking::callback : nullptr, nullptr);
}

Object actions(gw_simulation simulation) {
    const gw_call* calls = nullptr;
    std::size_t count = 0;
    check(gw_simulation_actions(simulation, &calls, &count));
    return listOf(calls, count, callToPython);
}

gw_status record(const Claim<gw_simulation>& simulation, std::int32_t on) {
    const gw_writer append = [](void* user, const char* bytes, std::size_t size) {
        static_cast<std::string*>(user)->append(bytes, size);
    };
    return gw_simulation_record(simulation, on != 0 ? append : nullptr, &simulation->recorded);
}

Object takeRecorded(const Claim<gw_simulation>& simulation) {
    const std::string bytes = std::exchange(simulation->recorded, {});
    return bytesOf(bytes.data(), bytes.size());
}

gw_simulation_info infoOf(gw_simulation simulation) {
    gw_simulation_info info{};
    check(gw_simulation_get_info(simulation, &info));
    return info;
}

Object info(gw_simulation simulation) {
    const gw_simulation_info now = infoOf(simulation);
    return tupleOf(now.tick, now.time, now.step, int{now.result});
}

std::uint64_t hashOf(gw_simulation simulation) {
    std::uint64_t hash = 0;
    check(gw_simulation_hash(simulation, &hash));
    return hash;
}

/// As `_AGENT` in gridwright/_state.py.
struct AgentRow {
    gw_agent id;
    gw_point position;
    gw_point heading;
    std::int32_t team;
    float health;
    std::uint32_t colour;
    std::uint32_t type; ///< This and `state` count in the list of names.
    std::uint32_t state;
};

Object agents(gw_simulation simulation) {
    const gw_agent_state* states = nullptr;
    std::size_t count = 0;
    check(gw_simulation_agents(simulation, &states, &count));
    // Agents share the text of their names, so even a crowd makes only a few strings.
    std::vector<const char*> names;
    std::map<const char*, std::uint32_t> numbers;
    const auto numberOf = [&](const char* name) {
        const auto [entry, added] = numbers.try_emplace(name, names.size());
        if (added) names.push_back(name);
        return entry->second;
    };
    std::vector<AgentRow> rows;
    rows.reserve(count);
    for (const gw_agent_state& agent : std::span(states, count))
        rows.push_back({agent.id, agent.position, agent.heading, agent.team, agent.health, agent.colour,
                        numberOf(agent.type), numberOf(agent.state)});
    return tupleOf(bytesOf(rows.data(), rows.size()),
                   listOf(names.data(), names.size(), [](const char* name) { return name; }));
}

gw_agent findAgent(gw_simulation simulation, const char* name) {
    gw_agent agent = 0;
    check(gw_simulation_find_agent(simulation, name, &agent));
    return agent;
}

Object terrain(gw_simulation simulation) {
    const gw_simulation_info now = infoOf(simulation);
    const std::uint8_t* cells = nullptr;
    const gw_terrain* terrains = nullptr;
    std::size_t count = 0;
    check(gw_simulation_terrain(simulation, &cells, &terrains, &count));
    return tupleOf(
        now.width, now.height, bytesOf(cells, static_cast<std::size_t>(now.width) * now.height),
        listOf(terrains, count, [](const gw_terrain& kind) { return tupleOf(kind.name, kind.cost, kind.colour); }));
}

Object doors(gw_simulation simulation) {
    const gw_door* all = nullptr;
    std::size_t count = 0;
    check(gw_simulation_doors(simulation, &all, &count));
    return listOf(all, count, [](const gw_door& door) {
        return tupleOf(door.name, int{door.state}, bytesOf(door.cells, door.count));
    });
}

Object levelObjects(gw_simulation simulation) {
    const gw_object* all = nullptr;
    std::size_t count = 0;
    check(gw_simulation_objects(simulation, &all, &count));
    return listOf(all, count,
                  [](const gw_object& object) { return tupleOf(object.name, tupleOf(object.cell.x, object.cell.y)); });
}

Object events(gw_simulation simulation) {
    const gw_event* all = nullptr;
    std::size_t count = 0;
    check(gw_simulation_events(simulation, &all, &count));
    return listOf(all, count, [](const gw_event& event) {
        return tupleOf(int{event.kind}, event.agent, event.name, event.text, event.position, event.number);
    });
}

const char* variable(gw_simulation simulation, gw_agent agent, const char* chart, const char* name) {
    const char* json = nullptr;
    check(gw_simulation_get_variable(simulation, agent, chart, name, &json));
    return json;
}

double statOf(gw_simulation simulation, gw_agent agent, const char* name) {
    double value = 0;
    check(gw_simulation_get_stat(simulation, agent, name, &value));
    return value;
}

} // namespace

std::vector<PyMethodDef> simulationMethods() {
    return {method<sweep>("sweep"),
            method<createSimulation>("simulation_create"),
            method<copySimulation>("simulation_copy"),
            method<gw_simulation_restore>("simulation_restore"),
            method<save>("simulation_save"),
            method<load>("simulation_load"),
            method<tick>("simulation_tick"),
            method<define>("simulation_define"),
            method<actions>("simulation_actions"),
            method<gw_simulation_finish_action>("simulation_finish_action"),
            method<record>("simulation_record"),
            method<takeRecorded>("simulation_take_recorded"),
            method<gw_simulation_bookmark>("simulation_bookmark"),
            method<info>("simulation_info"),
            method<hashOf>("simulation_hash"),
            method<agents>("simulation_agents"),
            method<findAgent>("simulation_find_agent"),
            method<terrain>("simulation_terrain"),
            method<doors>("simulation_doors"),
            method<levelObjects>("simulation_objects"),
            method<events>("simulation_events"),
            method<variable>("simulation_get_variable"),
            method<statOf>("simulation_get_stat"),
            method<gw_simulation_set_pose>("simulation_set_pose"),
            method<gw_simulation_release>("simulation_release"),
            method<gw_simulation_move_to>("simulation_move_to"),
            method<gw_simulation_key>("simulation_key"),
            method<gw_simulation_post>("simulation_post"),
            method<gw_simulation_tell>("simulation_tell"),
            method<gw_simulation_sound>("simulation_sound"),
            method<gw_simulation_set_terrain>("simulation_set_terrain"),
            method<gw_simulation_set_door>("simulation_set_door"),
            method<gw_simulation_spawn>("simulation_spawn"),
            method<gw_simulation_remove>("simulation_remove"),
            method<gw_simulation_set_variable>("simulation_set_variable"),
            method<gw_simulation_set_stat>("simulation_set_stat")};
}

} // namespace gridwright::python
