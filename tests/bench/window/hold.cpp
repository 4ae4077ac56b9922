#include "hold.h"

#include "widgets/platform/thread_time.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QTimer>

#include <fstream>
#include <malloc.h>

namespace gridwright::testing {

void measureHold(benchmark::State& state, const std::function<void()>& action) {
    QCoreApplication::processEvents();
    double hold = 0;
    double busy = 0;
    QElapsedTimer clock;
    ThreadStopwatch processor;
    const auto turn = [&] {
        hold = std::max(hold, static_cast<double>(clock.restart()));
        busy = std::max(busy, std::exchange(processor, {}).seconds() * 1e3);
    };
    QTimer pulse;
    pulse.setTimerType(Qt::PreciseTimer);
    pulse.callOnTimeout(turn);
    pulse.start(1);
    clock.start();
    while (state.KeepRunning()) {
        action();
        QCoreApplication::processEvents();
        turn();
    }
    state.counters["hold_ms"] = hold;
    state.counters["busy_ms"] = busy;
}

void once(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

double peakMegabytes() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1024;
}

void forgetPeak() {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5;
}

} // namespace gridwright::testing
