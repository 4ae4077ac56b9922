#include "support/test_main.h"

#include <gridwright/base/random.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/io/sharing.h>

namespace sharing_test {

using namespace gridwright;

namespace {

const std::string path = "lib/guards.gridwright";
const ItemName guard{"type", "guard"};
const ItemName patrol{"brain script", "patrol"};

/// Single quotes stand for double ones.
Scenario read(std::string members) {
    std::ranges::replace(members, '\'', '"');
    std::ranges::replace(members, '`', '\'');
    const auto scenario = readScenario("{\"gridwright\": 2, " + members + '}');
    if (!scenario) qFatal("%s", scenario.error().describe().c_str());
    return *scenario;
}

Scenario guards() {
    return read(
        "'paths': {'queries': [{'id': 1, 'name': 'q'}], 'profiles': [{'id': 7, 'name': 'hover', 'gait': 'fly'}]},"
        "'schedule': {'clocks': [{'name': 'slow', 'scale': 0.5}]},"
        "'world': {'types': [{'name': 'rat'}, {'name': 'person', 'speed': 2, 'profile': 'hover'},"
        "{'name': 'guard', 'parent': 'person', 'brain': {'script': 'patrol'}, 'abilities': ['shout'],"
        "'clock': 'slow'}], 'abilities': [{'name': 'shout'}],"
        "'scripts': [{'name': 'nap', 'source': ''}, {'name': 'patrol', 'source': 'patrol()'}]}");
}

Scenario level() {
    return read("'world': {'types': [{'name': 'hero'}], 'scripts': [{'name': 'own', 'source': 'log(1)'}]}");
}

template <typename Item>
Item& named(std::vector<Item>& items, const std::string& name) {
    return *std::ranges::find(items, name, &Item::name);
}

Scenario sharingLevel() {
    return takeFromLibrary(level(), path, guards(), {guard})->scenario;
}

std::string doorChart(const std::string& states) {
    return "'charts': [{'scxml': '<scxml xmlns=`http://www.w3.org/2005/07/scxml` version=`1.0` name=`door`>" + states +
           "</scxml>'}]";
}

} // namespace

class SharingTest : public QObject {
    Q_OBJECT

private slots:
    void aTypeBringsWhatItNeeds() {
        auto taken = takeFromLibrary(level(), path, guards(), {guard});
        QCOMPARE(listTitles(taken->copied), "ability 'shout', brain script 'patrol', type 'guard' and type 'person'");
        QVERIFY(taken->overwritten.empty());
        Scenario& scenario = taken->scenario;
        const Traits traits = traitsOf(scenario.world, named(scenario.world.types, "guard").id);
        QCOMPARE(traits.speed, 2.0);
        QVERIFY(traits.brain == Brain(named(scenario.world.scripts, "patrol").id));
        QVERIFY(traits.profile == named(scenario.paths.profiles, "hover").id);
        QVERIFY(traits.clock == named(scenario.schedule.clocks, "slow").id);
        QCOMPARE(named(scenario.world.scripts, "own").source, "log(1)");
        QVERIFY(changedSharedItems(scenario).empty());
    }

    void savesAndOpensAlone() {
        const Scenario scenario = sharingLevel();
        const std::string text = writeScenario(scenario);
        QVERIFY(text.find("\"gridwright\": 2") != std::string::npos);
        QVERIFY(*readScenario(text) == scenario);
        const auto bad = readScenario("{\"gridwright\": 2, \"libraries\": [{\"path\": \"a\", \"items\": "
                                      "{\"type\": {\"guard\": \"xyz\"}}}]}");
        QVERIFY(bad.error().describe().find("hexadecimal") != std::string::npos);
    }

    void theEditUndoes() {
        Scenario scenario = level();
        Edit edit = sharingEdit(scenario, sharingLevel());
        QVERIFY(applyEdit(scenario, edit) && scenario == sharingLevel());
        QVERIFY(applyEdit(scenario, edit) && scenario == level());
    }

    void aNamesakeKeepsItsAgents() {
        const Scenario own = read("'world': {'types': [{'name': 'guard', 'speed': 9}],"
                                  "'agents': [{'name': 'Ada', 'at': '1,1', 'type': 'guard'}]}");
        const auto taken = takeFromLibrary(own, path, guards(), {guard});
        QVERIFY(taken->overwritten == std::vector{guard});
        const World& world = taken->scenario.world;
        QCOMPARE(traitsOf(world, world.placements[0].prototype.type).speed, 2.0);
    }

    void followingNeverReplacesTheScenariosOwn() {
        Scenario library = guards();
        named(library.world.scripts, "nap").name = "own";
        named(library.world.types, "guard").brain = named(library.world.scripts, "own").id;
        Scenario scenario = sharingLevel();
        const auto notes = followLibrary(scenario, path, library);
        QVERIFY(scenario == sharingLevel());
        QCOMPARE(notes.at(0),
                 "Not updated from guards.gridwright: that would replace this scenario's own brain script 'own'.");
    }

    void whatLeavesTheLibraryStays() {
        Scenario scenario = sharingLevel();
        QCOMPARE(followLibrary(scenario, path, Scenario()).size(), 1U);
        QVERIFY(scenario == sharingLevel());
    }

    void aGateFindsItsStateAgain() {
        const Scenario own = read(doorChart("<state id=`Shut`/><state id=`Open`/>") +
                                  ", 'world': {'gates': [{'name': 'g', 'terrain': '=', 'chart': 'door', "
                                  "'open_in': 'Open'}]}");
        const Scenario library = read(doorChart("<state id=`Open`/><state id=`Ajar`/><state id=`Shut`/>"));
        const Scenario scenario = takeFromLibrary(own, path, library, {{"chart", "door"}})->scenario;
        QCOMPARE(findById(scenario.charts[0].states, scenario.world.gates[0].openIn)->name, "Open");
        QVERIFY(changedSharedItems(*readScenario(writeScenario(scenario))).empty());
    }

    /// The model is three strings: the script here, in the library, and as they last agreed.
    void agreesWithAThreeWayModel() {
        Random random(17);
        Scenario scenario = sharingLevel();
        Scenario library = guards();
        std::string here = "patrol()";
        std::string there = here;
        std::string agreed = here;
        for (int step = 0; step < 300; ++step) {
            const std::string source = concat("log(", random.below(3), ')');
            const int action = random.below(4);
            if (action == 0) named(scenario.world.scripts, "patrol").source = here = source;
            if (action == 1) named(library.world.scripts, "patrol").source = there = source;
            if (action == 2) {
                followLibrary(scenario, path, library);
                if (here == agreed || here == there) here = agreed = there;
            }
            if (action == 3) {
                auto given = giveToLibrary(scenario, path, library, {patrol});
                QCOMPARE(given->overwritten.empty(), there == agreed || there == here);
                scenario = *readScenario(writeScenario(given->scenario));
                library = *readScenario(writeScenario(given->library));
                there = agreed = here;
            }
            QCOMPARE(named(scenario.world.scripts, "patrol").source, here);
            QCOMPARE(named(library.world.scripts, "patrol").source, there);
            QCOMPARE(changedSharedItems(scenario).empty(), here == agreed);
        }
    }
};

GRIDWRIGHT_TEST("sharing_test", SharingTest)

} // namespace sharing_test

#include "sharing_test.moc"
