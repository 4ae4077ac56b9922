// Simulations, through the shared C library.
#include "support/core/c_library.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/io/recording_file.h>
#include <gridwright/io/reports.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/world/agents/agent_inspection.h>
#include <gridwright/world/hosted_run.h>

#include <future>

namespace c_simulation_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

gw_status create(const QString& file, gw_simulation* simulation) {
    const std::string text = readBytes(sourcePath(file));
    return gw_simulation_create(text.data(), text.size(), simulation);
}

/// Empty if the call fails.
template <typename Item>
std::span<const Item> listOf(gw_status (*read)(gw_simulation, const Item**, std::size_t*), gw_simulation simulation) {
    const Item* items = nullptr;
    std::size_t count = 0;
    return read(simulation, &items, &count) == GW_OK ? std::span(items, count) : std::span<const Item>();
}

std::uint64_t hashOf(gw_simulation simulation) {
    std::uint64_t hash = 0;
    return gw_simulation_hash(simulation, &hash) == GW_OK ? hash : 0;
}

gw_simulation_info infoOf(gw_simulation simulation) {
    gw_simulation_info info{};
    return gw_simulation_get_info(simulation, &info) == GW_OK ? info : gw_simulation_info{.tick = -1};
}

/// A `gw_function` whose user pointer is one of these.
using Function = std::function<gw_status(const gw_call&, const char*&)>;
gw_status callFunction(void* user, const gw_call* call, const char** answer) {
    return (*static_cast<Function*>(user))(*call, *answer);
}

using Writer = std::function<void(std::string_view)>;
void callWriter(void* user, const char* bytes, std::size_t size) {
    (*static_cast<Writer*>(user))({bytes, size});
}

} // namespace

class CSimulationTest : public QObject {
    Q_OBJECT

    gw_simulation yard_{};
    gw_agent guard_ = 0;
    gw_agent hero_ = 0;

    gw_status tick(int ticks = 1) const {
        gw_status status = GW_OK;
        while (status == GW_OK && ticks-- > 0)
            status = gw_simulation_tick(yard_, 0);
        return status;
    }

    /// The first of that kind in the latest tick.
    gw_event eventOf(gw_event_kind kind) const {
        const auto events = listOf(gw_simulation_events, yard_);
        const auto found = std::ranges::find(events, kind, &gw_event::kind);
        return found == events.end() ? gw_event{"none", "none"} : *found;
    }

    gw_agent_state stateOf(gw_agent agent) const {
        const auto agents = listOf(gw_simulation_agents, yard_);
        const auto found = std::ranges::find(agents, agent, &gw_agent_state::id);
        return found == agents.end() ? gw_agent_state{"gone", "gone"} : *found;
    }

    QString variable(const char* name, gw_agent agent = 0, const char* chart = nullptr) const {
        const char* json = nullptr;
        return gw_simulation_get_variable(yard_, agent, chart, name, &json) == GW_OK ? json : gw_last_error();
    }

    QString buy() const {
        return gw_simulation_post(yard_, "buy", "\"rope\"") == GW_OK && tick() == GW_OK ? variable("paid")
                                                                                        : gw_last_error();
    }

private slots:
    void init() {
        C_OK(create("tests/core/bindings/yard.gridwright", &yard_));
        C_OK(tick());
        QCOMPARE(eventOf(GW_EVENT_ERROR).text, "none");
        C_OK(gw_simulation_find_agent(yard_, "Ada", &guard_));
        C_OK(gw_simulation_find_agent(yard_, "hero", &hero_));
    }

    void cleanup() { C_OK(gw_simulation_destroy(yard_)); }

    void reachesTheHashesOfTheCore() {
        const QString file = "resources/scenarios/heist.gridwright";
        CSimulation heist;
        C_OK(create(file, &heist));
        HostedRun run(*readScenario(readBytes(sourcePath(file))));
        C_OK(gw_simulation_tick(heist, 0));
        QVERIFY(run.tick());
        const AgentId thief = agentNamed(run.simulation(), "thief");
        for (int frame = 0; frame < 300; ++frame) {
            const Point position{2 + frame / 20.F, 14};
            const double seconds = frame % 2 == 0 ? 0.02 : 0.03;
            C_OK(gw_simulation_set_pose(heist, thief.value, {position.x, position.y}, {1, 0}));
            C_OK(gw_simulation_tick(heist, seconds));
            QVERIFY(run.act(SetPose{thief, position, {1, 0}}) && run.tick(fromSeconds(seconds)));
            QCOMPARE(hashOf(heist), run.simulation().hash());
            QCOMPARE(listOf(gw_simulation_events, heist).size(), run.events().size());
        }
    }

    void readsTheRun() {
        const gw_simulation_info info = infoOf(yard_);
        QVERIFY(info.tick == 1 && info.agents == 2 && info.width == 8 && info.height == 5);
        QVERIFY(info.step == 1. / 60 && info.time == info.step && info.result == GW_PLAYING);
        const gw_agent_state guard = stateOf(guard_);
        QCOMPARE(guard.type, "guard");
        QCOMPARE(guard.state, "Calm");
        QVERIFY(guard.position.x == 1 && guard.position.y == 1 && guard.colour == 0xd55e00 && guard.health > 0);
        QCOMPARE(stateOf(hero_).state, "");
    }

    void readsAScenarioWithNoAgents() {
        CSimulation empty;
        const std::string_view text = "{\"gridwright\": 1}";
        C_OK(gw_simulation_create(text.data(), text.size(), &empty));
        QCOMPARE(infoOf(empty).width, 48);
        const std::uint8_t* cells = nullptr;
        const gw_terrain* terrains = nullptr;
        std::size_t count = 0;
        C_OK(gw_simulation_terrain(empty, &cells, &terrains, &count));
        QCOMPARE(terrains[cells[48 * 32 - 1]].name, "floor");
        QVERIFY(listOf(gw_simulation_agents, empty).empty() && listOf(gw_simulation_doors, empty).empty());
        C_OK(gw_simulation_restore(empty, yard_));
        QCOMPARE(infoOf(empty).width, 8);
    }

    void movesAgents() {
        C_OK(gw_simulation_set_pose(yard_, guard_, {2.25F, 3}, {0, -2}));
        C_OK(gw_simulation_move_to(yard_, guard_, {0, 0}));
        C_OK(tick(30));
        QVERIFY(stateOf(guard_).position.x == 2.25F && stateOf(guard_).heading.y == -1);
        C_OK(gw_simulation_release(yard_, guard_));
        C_OK(gw_simulation_key(yard_, "space", 1));
        C_OK(gw_simulation_key(yard_, "up", 1));
        C_OK(tick());
        QCOMPARE(eventOf(GW_EVENT_SPEECH).text, "Hi");
        C_OK(tick(120));
        QVERIFY(stateOf(guard_).position.x == 0 && stateOf(guard_).position.y == 0);
        QCOMPARE(stateOf(hero_).position.y, 0);
    }

    void spawnsAndRemoves() {
        C_OK(gw_simulation_spawn(yard_, "guard", {2, 3}, 77));
        C_OK(gw_simulation_remove(yard_, guard_));
        C_OK(tick());
        const gw_event spawned = eventOf(GW_EVENT_SPAWNED);
        QVERIFY(spawned.number == 77 && spawned.position.x == 2 && spawned.position.y == 3);
        QCOMPARE(stateOf(spawned.agent).type, "guard");
        QCOMPARE(eventOf(GW_EVENT_REMOVED).agent, guard_);
        QCOMPARE(stateOf(guard_).type, "gone");
        C_FAILS(gw_simulation_find_agent(yard_, "Ada", &guard_), GW_BAD_ARGUMENT, "no living agent");
    }

    void changesTheLevel() {
        const std::uint8_t* cells = nullptr;
        const gw_terrain* terrains = nullptr;
        std::size_t count = 0;
        C_OK(gw_simulation_terrain(yard_, &cells, &terrains, &count));
        const gw_terrain mud = terrains[cells[4 * 8]];
        QVERIFY(count == 5 && mud.cost == 3 && terrains[cells[4]].cost == 0);
        const gw_door door = listOf(gw_simulation_doors, yard_).front();
        QVERIFY(door.state == GW_DOOR_SHUT && door.count == 2 && door.cells[1].x == 4 && door.cells[1].y == 2);
        const gw_object key = listOf(gw_simulation_objects, yard_).front();
        QVERIFY(key.cell.x == 6 && key.cell.y == 1);

        for (const char* terrain : {"road", "water"}) {
            C_OK(gw_simulation_set_terrain(yard_, {7, 0}, terrain));
            C_OK(tick());
            C_OK(gw_simulation_terrain(yard_, &cells, &terrains, &count));
            QCOMPARE(terrains[cells[7]].name, terrain);
            const gw_terrain listed = terrains[cells[7]];
            gw_terrain one{};
            C_OK(gw_simulation_terrain_at(yard_, {7, 0}, &one));
            QVERIFY(one.name == listed.name && one.cost == listed.cost && one.colour == listed.colour);
            C_FAILS(gw_simulation_terrain_at(yard_, {8, 0}, &one), GW_BAD_ARGUMENT, "off the map");
        }
        C_OK(gw_simulation_set_door(yard_, "gate", GW_DOOR_LOCKED));
        C_OK(gw_simulation_post(yard_, "loot", nullptr));
        C_OK(gw_simulation_sound(yard_, "bell", {1, 2}, hero_));
        C_OK(tick());
        QCOMPARE(eventOf(GW_EVENT_DOOR).text, "locked");
        QCOMPARE(eventOf(GW_EVENT_OBJECT_REMOVED).name, "key");
        QCOMPARE(eventOf(GW_EVENT_SOUND).agent, hero_);
        QCOMPARE(listOf(gw_simulation_doors, yard_).front().state, GW_DOOR_LOCKED);
        QVERIFY(listOf(gw_simulation_objects, yard_).empty());
        // The names have outlasted all of that.
        QCOMPARE(QStringList({mud.name, door.name, key.name}).join(' '), "mud gate key");
    }

    void tellsAndSetsVariables() {
        C_OK(gw_simulation_tell(yard_, guard_, nullptr, "alarm", "[7]"));
        C_OK(tick());
        QCOMPARE(eventOf(GW_EVENT_ENTERED).name, "Alert");
        QCOMPARE(variable("mood", guard_), "[7]");
        C_OK(gw_simulation_tell(yard_, 0, "lamp", "flip", nullptr));
        C_OK(gw_simulation_set_variable(yard_, guard_, nullptr, "mood", "1"));
        C_OK(gw_simulation_set_variable(yard_, 0, "lamp", "watts", "2"));
        C_OK(gw_simulation_set_variable(yard_, 0, nullptr, "score", "3"));
        C_OK(gw_simulation_set_stat(yard_, guard_, "armour", 4.5));
        C_OK(tick());
        QCOMPARE(eventOf(GW_EVENT_EXITED).text, "lamp");
        QCOMPARE(variable("mood", guard_) + variable("watts", 0, "lamp") + variable("score"), "123");
        double armour = 0;
        C_OK(gw_simulation_get_stat(yard_, guard_, "armour", &armour));
        QCOMPARE(armour, 4.5);
        C_OK(gw_simulation_post(yard_, "finish", "false"));
        C_OK(tick());
        QCOMPARE(eventOf(GW_EVENT_ENDED).text, "caught");
        QCOMPARE(infoOf(yard_).result, GW_LOST);
    }

    void callsTheGame() {
        Function price = [](const gw_call& call, const char*& answer) {
            answer = call.arguments;
            return GW_OK;
        };
        C_OK(gw_simulation_define(yard_, "price", callFunction, &price));
        QCOMPARE(buy(), "[\"rope\"]");
        price = [](const gw_call& call, const char*& answer) { return answer = call.function, GW_FAILED; };
        QCOMPARE(buy(), "\"price(): price\"");
        price = [](const gw_call&, const char*&) { return static_cast<gw_status>(-9); };
        QCOMPARE(buy(), "\"price(): the game's function failed\"");
        price = [](const gw_call&, const char*&) -> gw_status { throw std::runtime_error("thrown"); };
        QCOMPARE(buy(), "\"price(): thrown\"");
        C_OK(gw_simulation_define(yard_, "price", nullptr, nullptr));
        QCOMPARE(buy(), "1");
    }

    void finishesAnActionLater() {
        Function animate = [](const gw_call&, const char*&) { return GW_OK; };
        C_OK(gw_simulation_define(yard_, "animate", callFunction, &animate));
        C_OK(gw_simulation_tell(yard_, hero_, nullptr, "wave", nullptr));
        C_OK(tick(60));
        const auto actions = listOf(gw_simulation_actions, yard_);
        QCOMPARE(actions.size(), 1U);
        QCOMPARE(actions[0].arguments, "[\"wave\"]");
        QCOMPARE(actions[0].agent, hero_);
        C_OK(gw_simulation_finish_action(yard_, actions[0].action, "5"));
        C_OK(tick());
        QCOMPARE(variable("played"), "5");
        QVERIFY(listOf(gw_simulation_actions, yard_).empty());
    }

    void aCallbackMayReadAndChangeButNoMore() {
        CSimulation copy;
        C_OK(gw_simulation_copy(yard_, &copy));
        std::vector<gw_status> refused;
        Function price = [&](const gw_call&, const char*& answer) {
            gw_simulation made;
            const std::uint8_t* bytes = nullptr;
            std::size_t size = 0;
            refused = {tick(),
                       gw_simulation_save(yard_, &bytes, &size),
                       gw_simulation_record(yard_, nullptr, nullptr),
                       gw_simulation_copy(yard_, &made),
                       gw_simulation_restore(yard_, copy),
                       gw_simulation_restore(copy, yard_),
                       gw_simulation_define(yard_, "price", nullptr, nullptr),
                       gw_simulation_bookmark(yard_, "here"),
                       gw_simulation_destroy(yard_),
                       std::async(std::launch::async, gw_simulation_remove, yard_, guard_).get()};
            const bool read = stateOf(guard_).id == guard_ && variable("score") == "0" && hashOf(yard_) != 0;
            const gw_status changed = gw_simulation_set_variable(yard_, 0, nullptr, "score", "8");
            answer = read && changed == GW_OK && gw_simulation_tick(copy, 0) == GW_OK ? "true" : "false";
            return GW_OK;
        };
        C_OK(gw_simulation_define(yard_, "price", callFunction, &price));
        QCOMPARE(buy(), "true");
        QVERIFY(!refused.empty());
        for (const gw_status status : refused)
            QCOMPARE(status, GW_BUSY);
        C_OK(tick());
        QCOMPARE(variable("score"), "8");
    }

    void rollsBack() {
        int calls = 0;
        Function price = [&](const gw_call&, const char*&) { return ++calls, GW_OK; };
        C_OK(gw_simulation_define(yard_, "price", callFunction, &price));
        CSimulation copy;
        C_OK(gw_simulation_post(yard_, "buy", nullptr));
        C_OK(gw_simulation_copy(yard_, &copy));
        C_OK(tick());
        const std::uint64_t later = hashOf(yard_);
        C_OK(gw_simulation_restore(yard_, copy));
        C_OK(gw_simulation_restore(yard_, yard_));
        QCOMPARE(infoOf(yard_).tick, 1);
        C_OK(tick());
        C_OK(gw_simulation_tick(copy, 0));
        QVERIFY(hashOf(yard_) == later && hashOf(copy) == later);
        QCOMPARE(calls, 3);
    }

    void aLoadedGameGoesOnTheSame() {
        C_OK(gw_simulation_move_to(yard_, guard_, {0, 4}));
        C_OK(gw_simulation_tell(yard_, hero_, nullptr, "wave", nullptr));
        C_OK(tick(10));
        const std::uint8_t* bytes = nullptr;
        std::size_t size = 0;
        CSimulation loaded;
        C_OK(gw_simulation_save(yard_, &bytes, &size));
        QCOMPARE(gw_simulation_load(bytes, size / 2, &loaded), GW_BAD_DATA);
        C_OK(gw_simulation_load(bytes, size, &loaded));
        for (int frame = 0; frame < 60; ++frame) {
            C_OK(tick());
            C_OK(gw_simulation_tick(loaded, 0));
            QCOMPARE(hashOf(loaded), hashOf(yard_));
        }
    }

    void aRecordingReplaysWithoutTheGame() {
        std::string text;
        bool refused = true;
        Writer write = [&](std::string_view bytes) {
            text += bytes;
            refused = refused && gw_simulation_remove(yard_, guard_) == GW_BUSY;
        };
        Function price = [](const gw_call&, const char*& answer) { return answer = "42", GW_OK; };
        C_OK(gw_simulation_define(yard_, "price", callFunction, &price));
        C_OK(gw_simulation_record(yard_, callWriter, &write));
        CSimulation earlier;
        C_OK(gw_simulation_copy(yard_, &earlier));
        C_OK(tick(5));
        C_OK(gw_simulation_restore(yard_, earlier));
        QCOMPARE(buy(), "42");
        C_OK(gw_simulation_bookmark(yard_, "bought"));
        const std::uint64_t hash = hashOf(yard_);
        C_OK(gw_simulation_record(yard_, nullptr, nullptr));
        C_OK(tick());
        QVERIFY(refused);

        auto opened = readRecording(text);
        QVERIFY(opened && !opened->cutShort);
        QCOMPARE(opened->timeline.recording().end(), 2);
        QVERIFY(opened->timeline.restoreSnapshot("bought"));
        QCOMPARE(opened->timeline.current().hash(), hash);
    }

    void anExceptionStopsARunUntilItIsRestored() {
        CSimulation copy;
        C_OK(gw_simulation_copy(yard_, &copy));
        Writer write = [](std::string_view) {};
        C_OK(gw_simulation_record(yard_, callWriter, &write));
        write = [](std::string_view) { throw std::bad_alloc(); };
        QCOMPARE(gw_simulation_post(yard_, "buy", nullptr), GW_OK);
        C_FAILS(tick(), GW_NO_MEMORY, "memory");
        C_FAILS(tick(), GW_FAILED, "restore or destroy");
        write = [](std::string_view) {};
        C_OK(gw_simulation_restore(yard_, copy));
        QCOMPARE(buy(), "1");
    }

    void copiesRunOnThreadsOfTheirOwn() {
        CSimulation battle;
        CSimulation copy;
        C_OK(create("resources/scenarios/battle.gridwright", &battle));
        C_OK(gw_simulation_copy(battle, &copy));
        const auto run = [](gw_simulation simulation) {
            while (infoOf(simulation).tick < 60 && gw_simulation_tick(simulation, 0) == GW_OK) {
            }
            return hashOf(simulation);
        };
        auto other = std::async(std::launch::async, run, gw_simulation{copy.id});
        const std::uint64_t hash = run(battle);
        QCOMPARE(other.get(), hash);
        QCOMPARE(infoOf(copy).tick, 60);
    }

    void badArgumentsChangeNothing() {
        CSimulation untouched;
        C_OK(gw_simulation_copy(yard_, &untouched));
        gw_simulation made;
        double number = 0;
        const gw_status statuses[] = {
            gw_simulation_create(nullptr, 1, &made),
            gw_simulation_create("", 0, nullptr),
            gw_simulation_tick(yard_, -1),
            gw_simulation_tick(yard_, 1.5),
            gw_simulation_tick(yard_, NAN),
            gw_simulation_get_info(yard_, nullptr),
            gw_simulation_hash(yard_, nullptr),
            gw_simulation_agents(yard_, nullptr, nullptr),
            gw_simulation_find_agent(yard_, nullptr, &guard_),
            gw_simulation_find_agent(yard_, "Ada", nullptr),
            gw_simulation_find_agent(yard_, "", &guard_),
            gw_simulation_terrain(yard_, nullptr, nullptr, nullptr),
            gw_simulation_terrain_at(yard_, {0, 0}, nullptr),
            gw_simulation_doors(yard_, nullptr, nullptr),
            gw_simulation_objects(yard_, nullptr, nullptr),
            gw_simulation_events(yard_, nullptr, nullptr),
            gw_simulation_actions(yard_, nullptr, nullptr),
            gw_simulation_get_variable(yard_, 0, nullptr, "score", nullptr),
            gw_simulation_get_stat(yard_, guard_, "armour", nullptr),
            gw_simulation_get_stat(yard_, guard_, "charm", &number),
            gw_simulation_get_stat(yard_, UINT32_MAX, "armour", &number),
            gw_simulation_set_pose(yard_, guard_, {NAN, 0}, {}),
            gw_simulation_set_pose(yard_, guard_, {}, {0, INFINITY}),
            gw_simulation_set_pose(yard_, UINT32_MAX, {}, {}),
            gw_simulation_release(yard_, 0),
            gw_simulation_move_to(yard_, guard_, {INT32_MIN, 0}),
            gw_simulation_key(yard_, nullptr, 1),
            gw_simulation_post(yard_, nullptr, nullptr),
            gw_simulation_post(yard_, "buy", "{"),
            gw_simulation_post(yard_, "\xff", nullptr),
            gw_simulation_tell(yard_, 0, nullptr, "flip", nullptr),
            gw_simulation_tell(yard_, 0, "guard", "alarm", nullptr),
            gw_simulation_tell(yard_, guard_, nullptr, nullptr, nullptr),
            gw_simulation_sound(yard_, nullptr, {}, 0),
            gw_simulation_set_terrain(yard_, {8, 0}, "mud"),
            gw_simulation_set_terrain(yard_, {}, "lava"),
            gw_simulation_set_door(yard_, "hatch", GW_DOOR_OPEN),
            gw_simulation_set_door(yard_, "gate", static_cast<gw_door_state>(256)),
            gw_simulation_spawn(yard_, "dragon", {}, 0),
            gw_simulation_remove(yard_, 0),
            gw_simulation_set_variable(yard_, 0, nullptr, "scroe", "1"),
            gw_simulation_set_stat(yard_, guard_, "armour", NAN),
            gw_simulation_define(yard_, "cost", callFunction, nullptr),
            gw_simulation_define(yard_, nullptr, callFunction, nullptr),
            gw_simulation_finish_action(yard_, 1, nullptr),
            gw_simulation_copy(yard_, nullptr),
            gw_simulation_save(yard_, nullptr, nullptr),
            gw_simulation_load(nullptr, 1, &made),
            gw_simulation_bookmark(yard_, "not recording"),
        };
        for (const gw_status& status : statuses)
            QVERIFY2(status == GW_BAD_ARGUMENT, QByteArray::number(&status - statuses));
        QCOMPARE(gw_simulation_create("{", 1, &made), GW_BAD_DATA);
        QCOMPARE(gw_simulation_restore(yard_, {}), GW_BAD_HANDLE);
        C_OK(tick());
        C_OK(gw_simulation_tick(untouched, 0));
        QCOMPARE(hashOf(yard_), hashOf(untouched));
    }

    void aSweepGivesTheLibrarysRows() {
        const std::string text = readBytes(sourcePath("resources/scenarios/heist.gridwright"));
        const std::array settings{"guard.speed=1,3", "guard.sped=1"};
        const char* measure = "now()";
        gw_sweep_options options{2, "1..3", settings.data(), 1, &measure, 1, 0};
        const char* rows = nullptr;
        C_OK(gw_sweep(text.data(), text.size(), &options, &rows));
        const SweepOptions same{2 * oneSecond, Seeds{1, 3}, {*parseSweepAxis(settings[0])}, {measure}};
        Progress progress;
        QCOMPARE(rows, writeSweepJson(same, *sweep(*readScenario(text), same, progress)));
        QCOMPARE(gw_sweep("{", 1, &options, &rows), GW_BAD_DATA);
        options.setting_count = 2;
        QCOMPARE(gw_sweep(text.data(), text.size(), &options, &rows), GW_BAD_ARGUMENT);
    }
};

GRIDWRIGHT_TEST("c_simulation_test", CSimulationTest)

} // namespace c_simulation_test

#include "c_simulation_test.moc"
