// A struct's one description drives its checks, its inheritance and the walk over its references.
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/io/scenario_json.h>
#include <gridwright/scenario/edit.h>
#include <gridwright/scenario/field_walk.h>
#include <gridwright/scenario/reference_scope.h>

namespace fields_test {

using namespace gridwright;
using namespace gridwright::testing;

#ifndef Q_MOC_RUN
enum class Slip : std::uint8_t { None, OmitsOne, RepeatsOne };

template <typename Last, Slip Made>
struct Sample {
    int first = 0;
    int second = 0;
    Last last;
};

template <typename Last, Slip Made, typename Struct = Sample<Last, Made>>
constexpr void describeFields(Of<Sample<Last, Made>> /*struct*/, auto field) {
    field(&Struct::first, "first");
    field(Made == Slip::RepeatsOne ? &Struct::first : &Struct::second, "second");
    if constexpr (Made != Slip::OmitsOne) field(&Struct::last, "last");
}

template <typename... Last>
constexpr bool detectsEachSlip =
    ((hasAFieldForEachMember<Sample<Last, Slip::None>> && !repeatsAMember<Sample<Last, Slip::None>>() &&
      !hasAFieldForEachMember<Sample<Last, Slip::OmitsOne>> && repeatsAMember<Sample<Last, Slip::RepeatsOne>>()) &&
     ...);

static_assert(detectsEachSlip<bool, double, std::string, std::optional<double>, std::optional<Brain>, Brain, Duration,
                              Id<Chart>, Rect, Senses, Stats, std::vector<Cell>, std::array<int, 3>>);
#endif

namespace {

Scenario everyKey() {
    return *readScenario(readBytes(sourcePath("tests/core/io/format-1/every-key.gridwright")));
}

QString referencesOf(const auto& item) {
    QStringList found;
    forEachReference(item,
                     [&found]<typename Item>(Id<Item> id) { found << concat(kindName<Item>, ' ', id.value).c_str(); });
    return found.join(", ");
}

} // namespace

class FieldsTest : public QObject {
    Q_OBJECT

private slots:
    void aRangeIsCheckedInTheFieldsOwnWords() {
        const auto fault = [](const std::function<void(World&)>& spoil) {
            World world = everyKey().world;
            spoil(world);
            return checkWorld(world).error().message;
        };
        QCOMPARE(fault([](World& world) { world.spawners[0].mostAlive = maxAgents; }), "");
        QCOMPARE(fault([](World& world) { world.spawners[0].mostAlive = maxAgents + 1; }),
                 "spawner 'camp': the most alive must be from 0 to 1000000");
        QCOMPARE(fault([](World& world) { world.types[0].senses->radius = NAN; }),
                 "type 'guard': the senses' radius must be from 0 to 1000");
    }

    void everyReferenceIsFound() {
        const Scenario scenario = everyKey();
        const World& world = scenario.world;
        QCOMPARE(referencesOf(world.types[0]), "profile 7, clock 9, chart 5, type 2, ability 1");
        QCOMPARE(referencesOf(world.types[1]), "type 1, brain script 1");
        QCOMPARE(referencesOf(world.spawners[0]), "type 1, modifier 1, type 2, modifier 1");
        QCOMPARE(referencesOf(world.placements[0]), "type 1, modifier 1, block program 1");
        QCOMPARE(referencesOf(world.gates[0]), "chart 5, state 3");
        QCOMPARE(referencesOf(scenario.schedule), "clock 9");
    }

    void aChildInheritsEachTraitThatItLeavesUnset() {
        World world = everyKey().world;
        world.types[1].size = 2;
        world.types[1].stats["loot"] = 7;
        const AgentType& parent = world.types[0];
        const Traits child = traitsOf(world, world.types[1].id);
        QVERIFY(child.name == "thief" && child.size == 2 && child.brain == Brain(Id<BrainScript>{1}));
        QVERIFY(child.description == "Watches" && child.colour == 0x112233 && child.solid);
        QVERIFY(child.speed == 2.5 && child.maxHealth == 40 && child.profile.value == 7 && child.clock.value == 9);
        QVERIFY(child.components == *parent.components && child.senses == *parent.senses);
        QVERIFY(child.abilities == *parent.abilities);
        QVERIFY((child.stats == Stats{{"damage", 2}, {"loot", 7}, {"maxHealth", 40}, {"speed", 2.5}}));
    }

    void aNewTypeSetsNothingAndGetsTheDefaults() {
        const AgentType type{{1}, "plain"};
        QVERIFY(!type.colour && !type.size && !type.speed && !type.maxHealth && !type.clock && !type.solid);
        const Traits traits = traitsOf({.types = {type}}, type.id);
        QVERIFY(traits.description == "plain" && traits.colour == 0x0072b2 && traits.size == 0.8 && traits.speed == 3);
        QVERIFY(traits.maxHealth == 100 && traits.clock == worldClockId && !traits.solid && traits.senses.radius == 6);
    }

    void anEditIsDataThatBecomesItsInverse() {
        Scenario scenario{.notes = "old"};
        Edit edit = SetNotes{"new"};
        const Edit copy = edit;
        QVERIFY(applyEdit(scenario, edit) && !edit.as<SetSeed>());
        QCOMPARE(edit.as<SetNotes>()->notes, "old");
        QCOMPARE(copy.as<SetNotes>()->notes, "new");
    }
};

GRIDWRIGHT_TEST("fields_test", FieldsTest)

} // namespace fields_test

#include "fields_test.moc"
