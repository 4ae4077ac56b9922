#include "support/test_main.h"

#include <gridwright/base/random.h>
#include <gridwright/time/scheduler.h>

namespace scheduler_test {

using namespace gridwright;
using namespace std::chrono_literals;

namespace {

constexpr Duration step = stepAtRate(60);

/// The oracle: a list that is scanned in full for every firing.
class NaiveScheduler {
public:
    struct Task {
        TaskOptions options;
        Duration due{}; ///< The time that remains, while paused.
        TaskBuffer buffer = TaskBuffer::Front;
        bool swept = false;
        bool firedThisTick = false;
    };

    Clocks clocks;
    std::vector<Task> tasks;

    void add(const TaskOptions& options) {
        tasks.push_back({options, options.paused ? options.delay : now(options.clock) + options.delay});
    }

    bool pause(Task& task) {
        if (task.buffer == TaskBuffer::Garbage || task.options.paused) return false;
        task.due = std::max(task.due - now(task.options.clock), Duration{});
        return task.options.paused = true;
    }

    bool resume(Task& task) {
        if (task.buffer == TaskBuffer::Garbage || !task.options.paused) return false;
        task.options.paused = false;
        task.due += now(task.options.clock);
        task.buffer = TaskBuffer::Front;
        return true;
    }

    bool reset(Task& task) {
        if (task.swept) return false;
        task.due = task.options.delay;
        if (task.options.paused) return true;
        task.due += now(task.options.clock);
        task.buffer = TaskBuffer::Front;
        return true;
    }

    static bool cancel(Task& task) {
        task.options.paused = false;
        return std::exchange(task.buffer, TaskBuffer::Garbage) != TaskBuffer::Garbage;
    }

    void merge() {
        for (Task& task : tasks) {
            if (task.buffer == TaskBuffer::Front) task.buffer = TaskBuffer::Back;
            task.firedThisTick = false;
            const ClockIndex clock = task.options.clock;
            if (everyTick(task) && !task.options.paused && clocks.step(clock) > 0s) task.due = clocks.now(clock);
        }
    }

    /// Gives the task's number and its due time.
    std::optional<std::pair<std::size_t, Duration>> fireNext() {
        Task* first = nullptr;
        for (Task& task : tasks)
            if (isDue(task) && (!first || cameDueBefore(task, *first))) first = &task;
        firing_.reset();
        if (!first) return std::nullopt;
        firing_ = {first->options.clock, first->due};
        first->firedThisTick = true;
        first->due += first->options.delay;
        if (!first->options.loop) first->buffer = TaskBuffer::Garbage;
        return std::pair(static_cast<std::size_t>(first - tasks.data()), firing_->second);
    }

    void sweep() {
        for (Task& task : tasks)
            task.swept = task.buffer == TaskBuffer::Garbage;
    }

private:
    static bool everyTick(const Task& task) { return task.options.loop && task.options.delay == 0s; }

    bool isDue(const Task& task) const {
        return task.buffer == TaskBuffer::Back && !task.options.paused && clocks.step(task.options.clock) > 0s &&
               task.due <= clocks.now(task.options.clock) && !(everyTick(task) && task.firedThisTick);
    }

    /// Compares the shares of the tick exactly, by multiplying across.
    bool cameDueBefore(const Task& a, const Task& b) const {
        const auto late = [this](const Task& task, const Task& other) {
            return static_cast<__int128>((clocks.now(task.options.clock) - task.due).count()) *
                   clocks.step(other.options.clock).count();
        };
        return late(a, b) > late(b, a);
    }

    Duration now(ClockIndex clock) const {
        if (!firing_ || firing_->first != clock) return clocks.now(clock);
        return std::max(firing_->second, clocks.now(clock) - clocks.step(clock));
    }

    std::optional<std::pair<ClockIndex, Duration>> firing_;
};

/// Does the same random things to both schedulers.
struct Twins {
    Random random;
    Scheduler real;
    NaiveScheduler naive;
    std::vector<TaskHandle> handles;

    /// False if the two gave different answers.
    bool meddle() {
        const int action = random.below(20);
        if (action < 8 || handles.empty()) {
            constexpr std::array<Duration, 7> units{0s, 50ms, 50ms, step, 1s + Duration(7), 9s, 200s};
            const TaskOptions options{units[random.below(units.size())] * random.between(1, 5),
                                      static_cast<ClockIndex>(random.below(4)), random.chance(0.2), random.chance(0.1),
                                      static_cast<std::uint32_t>(handles.size())};
            handles.push_back(real.add(options));
            naive.add(options);
            return true;
        }
        if (action == 8) {
            const auto clock = static_cast<ClockIndex>(random.between(1, 3));
            const ClockSettings settings{random.between(0, 8) * 0.375, random.chance(0.1),
                                         random.chance(0.2) ? 100ms : 0ms};
            real.clocks().configure(clock, settings);
            naive.clocks.configure(clock, settings);
            return true;
        }
        const int count = static_cast<int>(handles.size());
        const int index = count - 1 - random.below(random.chance(0.7) ? std::min(count, 10) : count);
        NaiveScheduler::Task& task = naive.tasks[index];
        if (action < 11) return real.pause(handles[index]) == naive.pause(task);
        if (action < 14) return real.resume(handles[index]) == naive.resume(task);
        if (action < 16) return real.reset(handles[index]) == naive.reset(task);
        return real.cancel(handles[index]) == NaiveScheduler::cancel(task);
    }

    bool sameTables() const {
        for (const TaskBuffer buffer : {TaskBuffer::Front, TaskBuffer::Back, TaskBuffer::Garbage}) {
            const auto listed = real.list(buffer);
            const auto isHere = [buffer](const auto& task) { return !task.swept && task.buffer == buffer; };
            if (std::ssize(listed) != std::ranges::count_if(naive.tasks, isHere)) return false;
            for (const TaskInfo& info : listed) {
                const NaiveScheduler::Task& task = naive.tasks[info.payload];
                const Duration left = task.options.paused ? task.due : task.due - naive.clocks.now(info.clock);
                if (!isHere(task)) return false;
                if (buffer != TaskBuffer::Garbage && info.remaining != std::max(left, Duration{})) return false;
            }
        }
        return true;
    }
};

std::vector<std::uint32_t> firedIn(Scheduler& scheduler, int ticks) {
    std::vector<std::uint32_t> fired;
    for (int tick = 0; tick < ticks; ++tick)
        scheduler.tick(step, [&](const Firing& firing) { fired.push_back(firing.payload); });
    return fired;
}

} // namespace

class SchedulerTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithANaiveScan() {
        int firings = 0;
        for (int seed = 0; seed < 40; ++seed) {
            Twins twins{Random(seed)};
            auto& [random, real, naive, handles] = twins;
            for (Clocks* clocks : {&real.clocks(), &naive.clocks, &real.clocks(), &naive.clocks})
                clocks->add();
            for (int tick = 0; tick < 300; ++tick) {
                QVERIFY(twins.meddle());
                const Duration length = seed % 2 == 0 ? step : Duration(random.between(1, oneSecond.count()));
                real.clocks().advance(length);
                naive.clocks.advance(length);
                real.merge();
                naive.merge();
                real.collectDue();
                while (const auto expected = naive.fireNext()) {
                    const Firing* firing = real.fireNext();
                    QVERIFY2(firing && firing->payload == expected->first && firing->due == expected->second,
                             qPrintable(QString("seed %1, tick %2").arg(seed).arg(tick)));
                    ++firings;
                    if (random.chance(0.05)) QVERIFY(twins.meddle());
                    if (random.chance(0.002)) real = Scheduler(real);
                }
                QVERIFY(!real.fireNext());
                QVERIFY(twins.sameTables());
                real.sweep([](std::uint32_t) {});
                naive.sweep();
            }
        }
        QVERIFY(firings > 50'000);
    }

    void aTaskPassesThroughEachBuffer() {
        Scheduler scheduler;
        const TaskHandle task = scheduler.add({.delay = step, .payload = 7});
        QCOMPARE(scheduler.find(task)->buffer, TaskBuffer::Front);
        scheduler.merge();
        QCOMPARE(scheduler.find(task)->buffer, TaskBuffer::Back);
        scheduler.clocks().advance(step);
        scheduler.collectDue();
        QCOMPARE(scheduler.fireNext()->handle, task);
        QCOMPARE(scheduler.find(task)->buffer, TaskBuffer::Garbage);
        QCOMPARE(scheduler.find(task)->state, TaskState::Finished);
        std::vector<std::uint32_t> released;
        scheduler.sweep([&](std::uint32_t payload) { released.push_back(payload); });
        QCOMPARE(released, std::vector<std::uint32_t>{7});

        QCOMPARE(scheduler.add({}).slot, task.slot);
        QVERIFY(!scheduler.find(task));
        QVERIFY(!scheduler.cancel(task));
    }

    void loopsAndChainsDoNotDrift() {
        Scheduler scheduler;
        scheduler.add({.delay = 7ms, .loop = true, .payload = 0});
        scheduler.add({.delay = 25ms, .payload = 1});
        std::array<int, 2> counts{};
        for (int tick = 0; tick < 60 * 700; ++tick)
            scheduler.tick(step, [&](const Firing& firing) {
                ++counts.at(firing.payload);
                if (firing.payload == 1) scheduler.add({.delay = 25ms, .payload = 1});
            });
        QCOMPARE(counts, (std::array{100'000, 28'000}));
    }

    void aCrowdWithOneDueTimeFiresInOrderOfCreation() {
        Scheduler scheduler;
        std::vector<std::uint32_t> expected;
        for (std::uint32_t i = 0; i < 5000; ++i) {
            scheduler.add({.delay = 1s, .payload = i});
            expected.push_back(i);
        }
        QVERIFY(firedIn(scheduler, 59).empty());
        QCOMPARE(firedIn(scheduler, 1), expected);
    }

    void aTinyLoopIsCapped() {
        Scheduler scheduler;
        scheduler.add({.delay = Duration(1), .loop = true});
        QCOMPARE(std::ssize(firedIn(scheduler, 3)), 3 * Scheduler::maxFiringsPerTick);
    }

    void manyTinyLoopsAreCappedTogetherAndAllGoOn() {
        Scheduler scheduler;
        constexpr int loops = 5000;
        for (int i = 0; i < loops; ++i)
            scheduler.add({.delay = Duration(1), .loop = true});
        QCOMPARE(std::ssize(firedIn(scheduler, 2)), 2 * (loops + Scheduler::maxRepeatsPerTick));
    }

    void aLoopSaysWhenItSkips() {
        for (const std::int64_t due : {Scheduler::maxFiringsPerTick, Scheduler::maxFiringsPerTick + 1}) {
            Scheduler scheduler;
            scheduler.add({.delay = Duration(1), .loop = true});
            bool skipped = false;
            scheduler.tick(Duration(due), [&](const Firing& firing) { skipped |= firing.skips; });
            QCOMPARE(skipped, due > Scheduler::maxFiringsPerTick);
        }
    }

    void puttingOffLosesNoFiringAndKeepsTheOrder() {
        Random random(5);
        Scheduler straight;
        for (std::uint32_t i = 0; i < 200; ++i)
            straight.add({.delay = random.between(1, 900) * 1ms, .loop = i % 2 == 0, .payload = i});
        Scheduler late = straight;
        std::vector<std::uint32_t> fired;
        for (int tick = 0; tick < 99; ++tick) {
            late.clocks().advance(step);
            late.merge();
            late.collectDue();
            for (int room = random.below(12); room > 0; --room)
                if (const Firing* firing = late.fireNext()) fired.push_back(firing->payload);
            late.putOffDue();
            late.sweep([](std::uint32_t) {});
        }
        late.tick(step, [&](const Firing& firing) { fired.push_back(firing.payload); });
        QCOMPARE(fired, firedIn(straight, 100));
    }

    void resettingAgainAndAgainTakesNoMemory() {
        Scheduler scheduler;
        const TaskHandle task = scheduler.add({.delay = 1h, .payload = 3});
        for (int tick = 0; tick < 100'000; ++tick) {
            scheduler.reset(task);
            QVERIFY(firedIn(scheduler, 1).empty());
        }
        QVERIFY(scheduler.memoryBytes() < 100'000);
        QVERIFY(firedIn(scheduler, 60 * 3600 - 2).empty());
        QCOMPARE(firedIn(scheduler, 1), std::vector<std::uint32_t>{3});
    }

    void aTimerTakesAtMost64Bytes() {
        Scheduler scheduler;
        Random random(3);
        constexpr std::size_t count = 200'000;
        for (std::size_t i = 0; i < count; ++i)
            scheduler.add({.delay = *fromSeconds(1 + 9 * random.unit()), .loop = true});
        firedIn(scheduler, 200);
        QVERIFY(scheduler.memoryBytes() <= 64 * count);
    }
};

GRIDWRIGHT_TEST("scheduler_test", SchedulerTest)

} // namespace scheduler_test

#include "scheduler_test.moc"
