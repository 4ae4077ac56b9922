// The gallery's experiments, and the parts of the core that the gallery brought with it.
#include "support/core/runs.h"
#include "support/test_main.h"

#include <gridwright/base/dice.h>
#include <gridwright/experiments/experiment.h>
#include <gridwright/search/pathfinder.h>

#include <future>

namespace experiments_test {

using namespace gridwright;

namespace {

using Figures = std::map<std::tuple<std::string_view, int, std::string_view>, double>;

Result<Figures> measured(Experiment experiment, std::vector<int> sizes) {
    experiment.sizes = std::move(sizes);
    Figures figures;
    Progress progress;
    const Status status =
        runExperiment(experiment, progress, steadyTime, [&](const std::vector<Measurement>& measurements) {
            for (const auto& [variant, size, value, unit] : measurements)
                figures[{variant, size, unit}] = value;
        });
    if (!status) return status.error();
    return figures;
}

} // namespace

class ExperimentsTest : public QObject {
    Q_OBJECT

private slots:
    void variantsAgreeAtOddSizes_data() {
        QTest::addColumn<QList<int>>("sizes");
        QTest::addColumn<int>("figuresASize");
        QTest::newRow("flyweight") << QList{1, 3, 77} << 2;
        QTest::newRow("game-loop") << QList{7} << 8;
        QTest::newRow("dirty-flag") << QList{5, 65, 200} << 3;
        QTest::newRow("object-pool") << QList{1, 61} << 4;
        QTest::newRow("spatial-partition") << QList{1, 13, 777} << 5;
        QTest::newRow("data-locality") << QList{5000} << 3;
    }

    void variantsAgreeAtOddSizes() {
        QFETCH(const QList<int>, sizes);
        QFETCH(const int, figuresASize);
        const auto figures = measured(*findExperiment(QTest::currentDataTag()), {sizes.begin(), sizes.end()});
        QVERIFY2(figures, figures ? "" : figures.error().message.c_str());
        QCOMPARE(std::ssize(*figures), figuresASize * sizes.size());
        for (const auto& [key, value] : *figures)
            QVERIFY(std::isfinite(value));
    }

    void sharingLosesForOneSoldierAndWinsForMany() {
        const Figures bytes = *measured(*findExperiment("flyweight"), {1, 1000});
        const auto saved = [&](int soldiers) {
            return bytes.at({"copied", soldiers, "bytes"}) - bytes.at({"shared (engine)", soldiers, "bytes"});
        };
        QVERIFY(saved(1) < 0);
        QVERIFY(saved(1000) > sizeof(Traits));
    }

    /// A busy machine only makes the frames slower still.
    void slowFramesSlowAFixedFrameRate() {
        const Figures figures = *measured(*findExperiment("game-loop"), {50});
        QVERIFY(figures.at({"fixed-frame-rate", 50, "ms/s"}) < -600);
        QVERIFY(figures.at({"interpolated", 50, "fps"}) <= 20);
    }

    void aVariantWithAnotherResultIsAnError() {
        const Experiment faulty{
            .sizeLabel = "things", .quantities = {{"s"}}, .measure = [](int size, const TrialTimer&) {
                return std::vector<Trial>{{"right", 0, {1}}, {"wrong", size > 1, {1}}};
            }};
        QCOMPARE(measured(faulty, {1, 2}).error().message,
                 "at 2 things, \"wrong\" gives another result than \"right\"");
    }

    void cancellingGivesNoMoreFigures() {
        for (const Experiment& experiment : experiments()) {
            Progress progress;
            progress.cancel();
            QVERIFY(!runExperiment(experiment, progress, steadyTime, [](const auto&) { QFAIL("It went on"); }));
        }
    }

    void bothKindsOfDiceAreSeededAndEven() {
        for (const DiceKind kind : {DiceKind::SplitMix, DiceKind::Twister}) {
            QCOMPARE(Dice(kind, 1).unit(), Dice(kind, 1).unit());
            QVERIFY(Dice(kind, 1).unit() != Dice(kind, 1 + (std::uint64_t{1} << 40)).unit());
            Dice dice(kind, 7);
            std::array<double, 10> bins{};
            for (int draw = 0; draw < 10'000; ++draw)
                ++bins.at(static_cast<std::size_t>(dice.unit() * 10));
            double chiSquared = 0;
            for (const double count : bins)
                chiSquared += (count - 1000) * (count - 1000) / 1000;
            QVERIFY(chiSquared < 27.9); // One in a thousand, with nine degrees of freedom.
        }
        QVERIFY(Dice(DiceKind::SplitMix, 1).unit() != Dice(DiceKind::Twister, 1).unit());
    }

    void autoTakesUpAGraphThatAnotherThreadPrepared() {
        const Scenario scenario = testing::example("catacombs");
        const PathRequest request = *scenario.paths.queries.front().request();
        const SearchMap map(scenario.map);
        Pathfinder standIn(map);
        const double cost = standIn.find(request).cost;
        QCOMPARE(standIn.algorithm(), Algorithm::Jps);

        auto preparing = std::async(std::launch::async, [&map] {
            Progress progress;
            Pathfinder(map, {Algorithm::JpsLandmarks}).prepare(progress);
        });
        QCOMPARE(standIn.find(request).cost, cost);
        preparing.get();
        QCOMPARE(standIn.find(request).cost, cost);
        QCOMPARE(standIn.algorithm(), Algorithm::JpsLandmarks);
    }
};

GRIDWRIGHT_TEST("experiments_test", ExperimentsTest)

} // namespace experiments_test

#include "experiments_test.moc"
