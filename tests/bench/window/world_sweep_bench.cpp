// How long each action of the World workspace holds the window, with agents that are placed singly or as a crowd.
#include "hold.h"
#include "support/editor/world_editor.h"

#include "widgets/world/blocks/block_canvas.h"

#include <gridwright/base/random.h>
#include <gridwright/scenario/world_builder.h>

#include <QTest>

namespace world_sweep_bench {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

enum class Placed : std::uint8_t { Singly, AsACrowd };

/// With ten cells for each agent, and patches of wall and of mud.
class BusyWorld : public WorldEditor {
public:
    BusyWorld(const Home& home, std::int64_t agents, Placed placed, const std::string& source = "wander()")
        : WorldEditor(home), side(static_cast<int>(std::sqrt(agents * 10))) {
        Random random;
        const auto anywhere = [&] { return Cell{random.below(side), random.below(side)}; };
        Scenario scenario{.workspace = "world", .map = {Grid({side, side})}};
        for (int i = 0; i < side * side / 300; ++i)
            scenario.map.grid.fill(Rect::at(anywhere(), {6, 4}), i % 2 == 0 ? wallTerrain : mudTerrain);
        WorldBuilder builder;
        builder.type("walker").script(concat("const side = ", side, "; ", source));
        if (placed == Placed::AsACrowd) builder.place("all", scenario.map.grid.bounds(), static_cast<int>(agents));
        for (int i = 0; placed == Placed::Singly && i < agents; ++i)
            builder.place(concat("walker ", i), anywhere());
        scenario.world = *builder.build();
        document().replace(std::move(scenario));
        trigger("Fit the Map");
        settle();
    }

    void doAndShow(const QString& action) {
        trigger(action);
        settle();
    }
    void play(int milliseconds) {
        run().setPlaying(true);
        QTest::qWait(milliseconds);
        run().setPlaying(false);
        settle();
    }

    int side;
};

void placeMoveAndUndo(benchmark::State& state) {
    const Home home;
    BusyWorld editor(home, state.range(0), Placed::Singly);
    const Cell cell = editor.world().placements[7].area.origin();
    measureHold(state, [&] {
        editor.doAndShow("Place Agents");
        editor.drag({cell, {editor.side / 2, editor.side / 2}});
        editor.doAndShow("Add Agent");
        editor.table("Items")->scrollToBottom();
        editor.pressAndSettle(Qt::CTRL | Qt::Key_Z);
    });
}

void editTheirType(benchmark::State& state) {
    const Home home;
    BusyWorld editor(home, state.range(0), Placed::Singly);
    measureHold(state, [&] { editor.set("Properties", "Speed", "5"); });
}

void selectOrderAndDelete(benchmark::State& state, Placed placed) {
    const Home home;
    BusyWorld editor(home, state.range(0), placed);
    measureHold(state, [&] {
        editor.drag({{0, 0}, {editor.side * 3 / 4, editor.side - 1}});
        editor.drag({{editor.side - 5, 5}}, Qt::RightButton);
        editor.doAndShow("Remove Agents");
        editor.pressAndSettle(placed == Placed::Singly ? Qt::CTRL | Qt::Key_Z : Qt::SHIFT | Qt::Key_F10);
    });
}

void playWithOverlays(benchmark::State& state) {
    const Home home;
    BusyWorld editor(home, state.range(0), Placed::AsACrowd,
                     "say('On my way', 99); particles(50); moveTo(random() * (side - 1), random() * (side - 1))");
    editor.runTo(60);
    measureHold(state, [&] {
        for (const char* action : {"All Paths", "Grid Cells", "Select All Agents"})
            editor.doAndShow(action);
        for (int step = 0; step < 5; ++step) {
            editor.play(100);
            editor.trigger("Zoom In");
            editor.trigger("Zoom In");
        }
    });
}

void paintWhilePlaying(benchmark::State& state) {
    const Home home;
    BusyWorld editor(home, state.range(0), Placed::Singly, "moveTo(side - 1, side >> 1)");
    editor.trigger("Brush");
    editor.run().setPlaying(true);
    measureHold(state, [&] {
        for (int stroke = 1; stroke <= 3; ++stroke)
            editor.drag({{stroke * editor.side / 5, 5}, {stroke * editor.side / 5, editor.side / 2}});
    });
    editor.run().setPlaying(false);
}

void seekWithEachDock(benchmark::State& state) {
    const Home home;
    BusyWorld editor(home, state.range(0), Placed::AsACrowd);
    editor.trigger("Select Next Agent");
    editor.runTo(200);
    measureHold(state, [&] {
        for (Tick tick = 190; const char* dock : {"states", "variables", "times", "breakpoints", "blocks", "code"}) {
            editor.raiseDock(dock);
            editor.runTo(tick -= 25);
        }
    });
}

void editALongBlockProgram(benchmark::State& state) {
    const Home home;
    WorldEditor editor(home);
    CodeBlock group = makeBlock(BlockKind::If);
    group.body.assign(9, makeBlock(BlockKind::Move));
    editor.document().submit("Add", putItem(BlockProgram{{1}, "long", {}, std::vector(state.range(0) / 10, group)}));
    editor.raiseDock("blocks");
    auto* canvas = editor.part<BlockCanvas>();
    measureHold(state, [&] {
        dragThrough(canvas->viewport(), {canvas->paletteRect(BlockKind::Say).center(), canvas->rect().center()});
        editor.settle();
    });
}

void threeSizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->RangeMultiplier(10)->Range(1000, 100'000)->Apply(once);
}

} // namespace

BENCHMARK(placeMoveAndUndo)->Apply(threeSizes);
BENCHMARK(editTheirType)->Apply(threeSizes);
BENCHMARK_CAPTURE(selectOrderAndDelete, singly, Placed::Singly)->Apply(threeSizes);
BENCHMARK_CAPTURE(selectOrderAndDelete, crowd, Placed::AsACrowd)->Apply(threeSizes);
BENCHMARK(playWithOverlays)->Apply(threeSizes);
BENCHMARK(paintWhilePlaying)->Apply(threeSizes);
BENCHMARK(seekWithEachDock)->Apply(threeSizes);
BENCHMARK(editALongBlockProgram)->Arg(200)->Arg(2000)->Apply(once);

} // namespace world_sweep_bench
