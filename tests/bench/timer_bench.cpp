// A tick with many looping timers of 1 to 10 seconds: the scheduler, a scan of all timers, and a binary heap.
#include <gridwright/base/random.h>
#include <gridwright/time/scheduler.h>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <functional>
#include <queue>

using namespace gridwright;

namespace {

constexpr Duration step = stepAtRate(60);

using DueTimer = std::pair<Duration, std::uint32_t>;

class Wheel {
public:
    void add(Duration period, std::uint32_t id) { scheduler_.add({.delay = period, .loop = true, .payload = id}); }

    template <typename Fire>
    void tick(Fire fire) {
        scheduler_.tick(step, [&](const Firing& firing) { fire(firing.payload); });
    }

    std::size_t memoryBytes() const { return scheduler_.memoryBytes(); }

private:
    Scheduler scheduler_;
};

/// The best case for a scan: it reads nothing but a packed array of due times.
class Scan {
public:
    void add(Duration period, std::uint32_t /*id*/) {
        due_.push_back(period);
        periods_.push_back(period);
    }

    template <typename Fire>
    void tick(Fire fire) {
        const Duration now = now_ += step;
        firing_.clear();
        std::uint32_t id = 0;
        for (const Duration due : due_) {
            if (due <= now) firing_.emplace_back(due, std::uint32_t{id});
            ++id;
        }
        std::ranges::sort(firing_);
        for (const auto& [due, timer] : firing_) {
            due_[timer] = due + periods_[timer];
            fire(timer);
        }
    }

    std::size_t memoryBytes() const { return (due_.capacity() + periods_.capacity()) * sizeof(Duration); }

private:
    Duration now_{};
    std::vector<Duration> due_;
    std::vector<Duration> periods_;
    std::vector<DueTimer> firing_;
};

class Heap {
public:
    void add(Duration period, std::uint32_t id) {
        heap_.emplace(period, id);
        periods_.push_back(period);
    }

    template <typename Fire>
    void tick(Fire fire) {
        now_ += step;
        while (heap_.top().first <= now_) {
            const auto [due, timer] = heap_.top();
            heap_.pop();
            heap_.emplace(due + periods_[timer], timer);
            fire(timer);
        }
    }

    std::size_t memoryBytes() const { return periods_.capacity() * (sizeof(Duration) + sizeof(DueTimer)); }

private:
    Duration now_{};
    std::priority_queue<DueTimer, std::vector<DueTimer>, std::greater<>> heap_;
    std::vector<Duration> periods_;
};

/// The label is a digest of the firing order, which must be the same for all three.
template <typename Timers>
void tick(benchmark::State& state) {
    Timers timers;
    Random random(1);
    const auto count = static_cast<std::uint32_t>(state.range(0));
    for (std::uint32_t id = 0; id < count; ++id)
        timers.add(*fromSeconds(1 + 9 * random.unit()), id);

    Hasher order;
    constexpr int warmUpTicks = 600;
    for (int i = 0; i < warmUpTicks; ++i)
        timers.tick([&](std::uint32_t id) { order.add(id); });
    for ([[maybe_unused]] auto iteration : state)
        timers.tick([](std::uint32_t id) { benchmark::DoNotOptimize(id); });

    state.SetLabel("order " + std::to_string(order.digest()));
    state.counters["bytes_per_timer"] = static_cast<double>(timers.memoryBytes()) / count;
}

void sizes(benchmark::internal::Benchmark* family) {
    family->Arg(1000)->Arg(100'000)->Arg(1'000'000)->Iterations(600)->Unit(benchmark::kMicrosecond);
}

} // namespace

BENCHMARK(tick<Wheel>)->Apply(sizes);
BENCHMARK(tick<Scan>)->Apply(sizes);
BENCHMARK(tick<Heap>)->Apply(sizes);

BENCHMARK_MAIN();
