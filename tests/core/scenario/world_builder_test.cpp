// Worlds that are assembled in C++.
#include "support/core/runs.h"
#include "support/test_main.h"

#include <gridwright/scenario/world_builder.h>

namespace world_builder_test {

using namespace gridwright;

namespace {

Result<World> monsterAndPet() {
    WorldBuilder builder;
    builder.type("monster").colour(0xd55e00).speed(2).maxHealth(300).stat("damage", 10);
    builder.script("wander(); every(1, () => say(describe()));");
    builder.place("Grum", {8, 7}).carrying("an axe", "damage", {.add = 25});

    builder.type("pet").colour(0x009e73).speed(4).maxHealth(40).stat("capacity", 1);
    builder.script("follow('Grum', 7); every(1, () => say(describe()));");
    builder.place("Pip", {3, 10}).carrying("a bag", "capacity", {.add = 8});
    return builder.build();
}

} // namespace

class WorldBuilderTest : public QObject {
    Q_OBJECT

private slots:
    void theStepsMakeTheMonsterExample() {
        const Result<World> world = monsterAndPet();
        QVERIFY(world);
        QVERIFY(*world == testing::example("monster").world);
    }

    void aTypeInheritsFromAnEarlierOne() {
        const auto world = WorldBuilder().type("bird").speed(7).type("crow").inherits("bird").maxHealth(5).build();
        const Traits crow = traitsOf(*world, world->types.back().id);
        QCOMPARE(crow.speed, 7);
        QCOMPARE(crow.maxHealth, 5);
    }

    void buildingReportsTheFirstFault() {
        const auto fault = [](const WorldBuilder& builder) { return builder.build().error().message; };
        QCOMPARE(fault(WorldBuilder().speed(1).inherits("x")), "a step comes before the type that it describes");
        QCOMPARE(fault(WorldBuilder().type("a").carrying("axe", "damage", {})),
                 "a step comes before the agent that it describes");
        QCOMPARE(fault(WorldBuilder().type("a").inherits("b")), "there is no type named \"b\"");
        QVERIFY(!WorldBuilder().type("a").speed(-1).build());
        QVERIFY(!WorldBuilder().type("a").inherits("a").build());
    }
};

GRIDWRIGHT_TEST("world_builder_test", WorldBuilderTest)

} // namespace world_builder_test

#include "world_builder_test.moc"
