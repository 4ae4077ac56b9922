#include "support/test_main.h"

#include <gridwright/time/clocks.h>
#include <gridwright/time/easing.h>
#include <gridwright/time/game_loop.h>

namespace time_test {

using namespace gridwright;
using namespace std::chrono_literals;

namespace {

/// A wall clock that moves only when slept on.
struct FakeHost final : LoopHost {
    Duration time = 1000s;
    Duration oversleep{};
    bool goOn = true;
    std::vector<Duration> steps;
    std::vector<double> blends;

    Duration wallTime() override { return time; }
    void sleep(Duration duration) override { time += duration + oversleep; }
    bool update(Duration step) override {
        steps.push_back(step);
        return goOn;
    }
    void draw(double blend) override { blends.push_back(blend); }

    /// Plays for a minute, and gives the last sample with the rates of the whole.
    LoopSample play(const LoopSettings& settings, const LoopLoad& load) {
        GameLoop loop(*this);
        LoopSample last{};
        LoopSample mean{};
        while (last.wallTime < 60s) {
            const auto sample = loop.runFrame(settings, load);
            if (!sample) continue;
            mean.updateRate += sample->updateRate * toSeconds(sample->wallTime - last.wallTime);
            mean.frameRate += sample->frameRate * toSeconds(sample->wallTime - last.wallTime);
            last = *sample;
        }
        const double seconds = toSeconds(last.wallTime);
        return {last.wallTime, mean.updateRate / seconds, mean.frameRate / seconds, last.drift};
    }
};

LoopSettings settingsFor(LoopPolicy policy, LoopPace pace) {
    LoopSettings settings{policy};
    settings.pace(policy) = pace;
    return settings;
}

} // namespace

class TimeTest : public QObject {
    Q_OBJECT

private slots:
    void durationsAreReadAndWritten() {
        QCOMPARE(*parseDuration("250ms"), Duration(250ms));
        QCOMPARE(*parseDuration(" 2.5 S"), Duration(2500ms));
        QCOMPARE(*parseDuration("1.5min"), Duration(90s));
        QCOMPARE(*parseDuration("1h"), Duration(3600s));
        for (const char* bad : {"", "5", "s", "-1s", "2,5s", "nans", "1e30s", "3 days"})
            QVERIFY2(!parseDuration(bad), bad);
        QCOMPARE(formatDuration(2500ms), "2.5s");
        QCOMPARE(formatDuration(maxDuration), "1000000000s");
    }

    void aSecondIsNeverLateAtAnyRate() {
        for (int rate = 1; rate <= maxTickRate; ++rate)
            QVERIFY(stepAtRate(rate) * rate >= 1s && stepAtRate(rate) * (rate - 1) < 1s);
    }

    void clocksRunUnderTheWorld() {
        Clocks clocks;
        const ClockIndex monsters = clocks.add({.scale = 0.333333});
        const ClockIndex turns = clocks.add({.interval = 300ms});
        clocks.configure(worldClock, {.scale = 2});
        for (int tick = 0; tick < 60 * 500; ++tick)
            clocks.advance(stepAtRate(60));
        QCOMPARE(clocks.now(worldClock), Duration(1000s));
        QCOMPARE(clocks.now(monsters), Duration(333'333ms));
        QCOMPARE(clocks.now(turns), Duration(999'900ms));

        clocks.configure(worldClock, {.paused = true});
        clocks.advance(1s);
        QCOMPARE(clocks.now(unscaledClock), Duration(501s));
        QCOMPARE(clocks.now(monsters), Duration(333'333ms));
        QCOMPARE(clocks.step(worldClock), Duration(0s));
    }

    void theFastestClockDoesNotOverflow() {
        Clocks clocks;
        const ClockIndex fast = clocks.add({.scale = maxClockScale});
        clocks.configure(worldClock, {.scale = maxClockScale});
        for (int tick = 0; tick < 1'500'000; ++tick)
            clocks.advance(maxStep);
        QCOMPARE(clocks.now(fast), 10 * maxDuration);
    }

    void easingsFollowTheirFormulas() {
        QCOMPARE(ease(Easing::Linear, 0.25), 0.25);
        QCOMPARE(ease(Easing::In, 0.25), 0.0625);
        QCOMPARE(ease(Easing::Out, 0.25), 0.4375);
        QCOMPARE(ease(Easing::InOut, 0.5), 0.765625);
        QCOMPARE(ease(Easing::Sine, 0.25, 0.2), 0.45);
        for (std::size_t easing = 0; easing < easingNames.size(); ++easing) {
            QVERIFY(blend(0.1, 0.7, ease(static_cast<Easing>(easing), 0)) == 0.1);
            QVERIFY(blend(0.1, 0.7, ease(static_cast<Easing>(easing), 1)) == 0.7);
        }
    }

    void policiesUnderLoad_data() {
        QTest::addColumn<LoopSettings>("settings");
        QTest::addColumn<int>("updateMs");
        QTest::addColumn<int>("drawMs");
        QTest::addColumn<double>("updateRate");
        QTest::addColumn<double>("frameRate");
        QTest::addColumn<double>("gameSpeed");
        const auto fixedFrames = settingsFor(LoopPolicy::FixedFrameRate, {25});
        const auto variable = settingsFor(LoopPolicy::VariableStep, {});
        const auto capped = settingsFor(LoopPolicy::FixedUpdates, {50, 10});
        const auto interpolated = settingsFor(LoopPolicy::Interpolated, {25, 5});
        QTest::newRow("fixed frames") << fixedFrames << 5 << 5 << 25.0 << 25.0 << 1.0;
        QTest::newRow("fixed frames, slow") << fixedFrames << 30 << 50 << 12.5 << 12.5 << 0.5;
        QTest::newRow("variable") << variable << 0 << 0 << 60.0 << 60.0 << 1.0;
        QTest::newRow("variable, slow") << variable << 30 << 70 << 10.0 << 10.0 << 1.0;
        QTest::newRow("variable, stalled") << variable << 0 << 500 << 2.0 << 2.0 << 0.5;
        QTest::newRow("capped, slow frames") << capped << 0 << 100 << 50.0 << 10.0 << 1.0;
        QTest::newRow("capped, past the cap") << capped << 40 << 0 << 25.0 << 2.5 << 0.5;
        QTest::newRow("interpolated") << interpolated << 1 << 1 << 25.0 << 60.0 << 1.0;
        QTest::newRow("interpolated, past the cap") << interpolated << 0 << 400 << 12.5 << 2.5 << 0.5;
    }

    void policiesUnderLoad() {
        QFETCH(LoopSettings, settings);
        QFETCH(int, updateMs);
        QFETCH(int, drawMs);
        QFETCH(double, updateRate);
        QFETCH(double, frameRate);
        QFETCH(double, gameSpeed);
        const LoopSample sample = FakeHost().play(settings, {1ms * updateMs, 1ms * drawMs});
        const auto near = [](double value, double expected) { return std::abs(value / expected - 1) < 0.04; };
        QVERIFY2(near(sample.updateRate, updateRate), qPrintable(QString::number(sample.updateRate)));
        QVERIFY2(near(sample.frameRate, frameRate), qPrintable(QString::number(sample.frameRate)));
        QVERIFY(near(1 + toSeconds(sample.drift) / toSeconds(sample.wallTime), gameSpeed));
    }

    void oversleepingDoesNotSlowAFixedFrameRate() {
        FakeHost host;
        host.oversleep = 2ms;
        QVERIFY(std::chrono::abs(host.play({LoopPolicy::FixedFrameRate}, {}).drift) <= 2ms);
    }

    void interpolationDrawsBetweenUpdates() {
        FakeHost host;
        GameLoop loop(host);
        for (int frame = 0; frame < 6; ++frame)
            loop.runFrame(settingsFor(LoopPolicy::Interpolated, {25}), {.shortestFrame = 10ms});
        for (std::size_t frame = 0; frame < host.blends.size(); ++frame)
            QCOMPARE(1 + host.blends[frame], 1 + static_cast<double>(frame % 4) / 4);
        QCOMPARE(host.steps, std::vector<Duration>{40ms});
    }

    void aBreakpointEndsTheFramesUpdates() {
        FakeHost host;
        GameLoop loop(host);
        host.time += 1s;
        host.goOn = false;
        loop.runFrame({});
        QCOMPARE(host.steps.size(), 1U);
    }
};

GRIDWRIGHT_TEST("time_test", TimeTest)

} // namespace time_test

#include "time_test.moc"
