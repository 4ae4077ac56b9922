// Times events in our charts against QScxmlStateMachine and QStateMachine, weighs an instance, and times layout.
#include <support/core/charts.h>

#include <gridwright/chart/check/chart_check.h>
#include <gridwright/chart/layout/chart_drawing.h>
#include <gridwright/chart/model/chart_index.h>
#include <gridwright/chart/runtime/isolated_host.h>
#include <gridwright/io/scxml.h>

#include <QAbstractTransition>
#include <QBuffer>
#include <QCoreApplication>
#include <QScxmlStateMachine>
#include <QStateMachine>
#include <benchmark/benchmark.h>
#include <malloc.h>

using namespace gridwright;
using namespace gridwright::testing;

namespace {

struct Workload {
    Chart chart;
    std::vector<std::string> events; ///< Sent round and round.
    std::string resting;             ///< Active after each round.
};

Workload lights() {
    return {chartOf(R"(<state id="stop"><transition event="tick" target="ready"/></state>
        <state id="ready"><transition event="tick" target="go"/></state>
        <state id="go"><transition event="tick" target="slow"/></state>
        <state id="slow"><transition event="tick" target="stop"/></state>)"),
            {"tick", "tick", "tick", "tick"},
            "stop"};
}

/// Two parallel regions, three levels deep, with a condition and an assignment.
Workload guard() {
    return {chartOf(R"(<datamodel><data id="blows" expr="0"/></datamodel><parallel id="guard">
        <state id="mind">
            <state id="peace"><transition event="spot" target="fight"/>
                <state id="stand"><transition event="tick" target="walk"/></state>
                <state id="walk"><transition event="tick" target="stand"/></state></state>
            <state id="fight"><transition event="forget" target="peace"/>
                <state id="close"><transition event="tick" cond="blows >= 0" target="strike">
                    <assign location="blows" expr="blows + 1"/></transition></state>
                <state id="strike"><transition event="tick" target="close"/></state></state></state>
        <state id="legs">
            <state id="left"><transition event="tick" target="right"/></state>
            <state id="right"><transition event="tick" target="left"/></state></state></parallel>)"),
            {"tick", "tick", "spot", "tick", "tick", "tick", "tick", "forget"},
            "stand"};
}

/// Qt's machines work through an event loop, whose cost is spread over this many events.
constexpr int batch = 1000;

template <typename Send, typename Flush>
void sendBatches(benchmark::State& state, const Workload& workload, const Send& send, const Flush& flush) {
    while (state.KeepRunningBatch(batch)) {
        for (std::size_t round = 0; round < batch / workload.events.size(); ++round)
            for (std::size_t event = 0; event < workload.events.size(); ++event)
                send(event);
        flush();
    }
}

struct World {
    explicit World(const Chart& chart) : runtime(compileChart(chart), vm) {}

    script::Vm vm;
    IsolatedHost host;
    VirtualClock clock;
    ChartContext context{vm, host, clock};
    ChartRuntime runtime;
};

void eventsOurs(benchmark::State& state, const Workload& workload) {
    World world(workload.chart);
    const ChartInstance instance = world.runtime.create();
    std::vector<ChartEventId> events;
    std::ranges::transform(workload.events, std::back_inserter(events),
                           [&](const std::string& name) { return world.runtime.chart().findEvent(name); });
    sendBatches(
        state, workload, [&](std::size_t event) { world.runtime.send(world.context, instance, events[event]); }, [] {});
    if (!world.runtime.isActive(instance, workload.resting)) state.SkipWithError("ended in the wrong state");
}

void eventsQtScxml(benchmark::State& state, Workload workload) {
    if (workload.chart.root().content.empty()) workload.chart.states[0].attributes.set("datamodel", "null");
    QBuffer buffer;
    buffer.setData(QByteArray::fromStdString(writeScxml(workload.chart)));
    buffer.open(QIODevice::ReadOnly);
    const std::unique_ptr<QScxmlStateMachine> machine(QScxmlStateMachine::fromData(&buffer));
    machine->start();
    QCoreApplication::processEvents();
    QStringList events;
    std::ranges::transform(workload.events, std::back_inserter(events), QString::fromStdString);
    sendBatches(
        state, workload, [&](std::size_t event) { machine->submitEvent(events[event]); },
        [] { QCoreApplication::processEvents(); });
    if (!machine->isActive(QString::fromStdString(workload.resting))) state.SkipWithError("ended in the wrong state");
}

QEvent::Type typeOf(const Workload& workload, const std::string& event) {
    return static_cast<QEvent::Type>(QEvent::User +
                                     (std::ranges::find(workload.events, event) - workload.events.begin()));
}

/// QStateMachine's quickest form: events are told apart by number, and the condition and assignment are C++.
class NativeTransition : public QAbstractTransition {
public:
    NativeTransition(QState* source, QEvent::Type type, int* counter)
        : QAbstractTransition(source), type_(type), counter_(counter) {}

protected:
    bool eventTest(QEvent* event) override { return event->type() == type_ && (!counter_ || *counter_ >= 0); }
    void onTransition(QEvent* /*event*/) override {
        if (counter_) ++*counter_;
    }

private:
    QEvent::Type type_;
    int* counter_;
};

void eventsQStateMachine(benchmark::State& state, const Workload& workload) {
    const ChartIndex index(workload.chart);
    QStateMachine machine;
    std::vector<QState*> states{&machine};
    for (int i = 1; i < index.size(); ++i) {
        QState* parent = states[index.parent(i)];
        const bool parallel = workload.chart.states[i].kind == StateKind::Parallel;
        states.push_back(new QState(parallel ? QState::ParallelStates : QState::ExclusiveStates, parent));
        if (parent->childMode() == QState::ExclusiveStates && !parent->initialState())
            parent->setInitialState(states[i]);
    }
    int counter = 0;
    for (const ChartTransition& transition : workload.chart.transitions)
        (new NativeTransition(states[index.find(transition.source)], typeOf(workload, transition.events[0]),
                              transition.condition.empty() ? nullptr : &counter))
            ->setTargetState(states[index.find(transition.targets[0])]);
    machine.start();
    QCoreApplication::processEvents();
    std::vector<QEvent::Type> events;
    std::ranges::transform(workload.events, std::back_inserter(events),
                           [&](const std::string& name) { return typeOf(workload, name); });
    sendBatches(
        state, workload, [&](std::size_t event) { machine.postEvent(new QEvent(events[event])); },
        [] { QCoreApplication::processEvents(); });
    if (!states[index.find(workload.resting)]->active()) state.SkipWithError("ended in the wrong state");
}

/// One timer of one region: its event, its transition, and the next timer. 16,000 regions have 48,000 states.
void timerAmongRegions(benchmark::State& state) {
    World world(timedRegions(static_cast<int>(state.range(0))));
    world.runtime.run(world.context, world.runtime.create());
    while (state.KeepRunning())
        world.runtime.run(world.context, world.runtime.fire(world.context, *world.clock.fireNext(maxDuration)));
}

/// Counts all that the heap grows by, so the VM's share and spare capacity are included.
void instanceBytes(benchmark::State& state) {
    const auto heapBytes = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const Workload workload = guard();
    while (state.KeepRunning()) {
        World world(workload.chart);
        const auto addInstance = [&] {
            const ChartInstance instance = world.runtime.create();
            for (const std::string& event : workload.events)
                world.runtime.send(world.context, instance, world.runtime.chart().findEvent(event));
        };
        addInstance(); // The first run makes the VM's stack, which all share.
        const double before = heapBytes();
        for (int i = 0; i < state.range(0); ++i)
            addInstance();
        state.counters["bytes_each"] = (heapBytes() - before) / static_cast<double>(state.range(0));
    }
}

template <typename Work>
void onLargeChart(benchmark::State& state, const Work& work) {
    Random random(3);
    Chart chart = randomChart(random, static_cast<int>(state.range(0)), 0.03);
    layOutChart(chart);
    while (state.KeepRunning())
        work(chart);
}

void layOutAndRoute(benchmark::State& state) {
    onLargeChart(state, [](Chart& chart) {
        layOutChart(chart);
        benchmark::DoNotOptimize(drawChart(chart));
    });
}

/// The worst case for routing: every transition leads anywhere.
void layOutAndRouteTangle(benchmark::State& state) {
    Random random(8);
    Chart chart = randomChart(random, 1000, 1);
    while (state.KeepRunning()) {
        layOutChart(chart);
        benchmark::DoNotOptimize(drawChart(chart));
    }
}

void drawStraight(benchmark::State& state) {
    onLargeChart(state,
                 [](const Chart& chart) { benchmark::DoNotOptimize(drawChart(chart, {}, ArrowStyle::Straight)); });
}

void check(benchmark::State& state) {
    onLargeChart(state, [](const Chart& chart) { benchmark::DoNotOptimize(checkChart(chart)); });
}

void writeReadAndCompile(benchmark::State& state) {
    onLargeChart(state,
                 [](const Chart& chart) { benchmark::DoNotOptimize(compileChart(*readScxml(writeScxml(chart)))); });
}

} // namespace

BENCHMARK_CAPTURE(eventsOurs, lights, lights());
BENCHMARK_CAPTURE(eventsQtScxml, lights, lights());
BENCHMARK_CAPTURE(eventsQStateMachine, lights, lights());
BENCHMARK_CAPTURE(eventsOurs, guard, guard());
BENCHMARK_CAPTURE(eventsQtScxml, guard, guard());
BENCHMARK_CAPTURE(eventsQStateMachine, guard, guard());
BENCHMARK(timerAmongRegions)->Arg(30)->Arg(300)->Arg(3000)->Arg(16'000);
BENCHMARK(instanceBytes)->Arg(10'000)->Arg(100'000)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(layOutAndRoute)->Arg(100)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK(layOutAndRouteTangle)->Unit(benchmark::kMillisecond);
BENCHMARK(drawStraight)->Arg(1000)->Unit(benchmark::kMillisecond);
BENCHMARK(check)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK(writeReadAndCompile)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
