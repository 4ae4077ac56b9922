// A run gives the same hash with every compiler, on every platform.
#include "support/core/runs.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/io/scenario_json.h>

#include <QRegularExpression>

namespace portability_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// Finds the first thing in C++ source whose result, or whether it compiles, depends on the platform.
QString unportablePart(QString source) {
    const QRegularExpression commentsAndLiterals(
        "//[^\n]*|R\"(\\w*)\\((?s:.*?)\\)\\1\"|(?<!\\d)'(\\\\.|[^\\\\'])'|\"(\\\\.|[^\\\\\"\n])*\"");
    // `log` needs its `std::` to be found, since scripts have a function of that name.
    const QString inexact = "a?(sin|cos|tan)h?|atan2|exp2?|expm1|log(2|10|1p)|pow|cbrt|hypot|erfc?|[lt]gamma|fma";
    const QStringList patterns{"std::(log|" + inexact + ")[fl]?\\b",
                               "(?<![\\w.>])(?<!portable::)(" + inexact + ")[fl]?\\(",
                               "std::(\\w+_distribution|(ranges::)?(shuffle|sample)|rand)\\b|\\blong\\b",
                               "\\b__[a-z]\\w*|\\bgnu::|#pragma (?!once)|goto ?\\*|\\bclock_gettime\\b"};
    return QRegularExpression(patterns.join('|')).match(source.remove(commentsAndLiterals)).captured();
}

} // namespace

class PortabilityTest : public QObject {
    Q_OBJECT

private slots:
    /// If one of these changes, recordings that users have made no longer replay to the same hashes.
    void hashesArePinned_data() {
        QTest::addColumn<QString>("hash");
        QTest::newRow("resources/scenarios/battle") << "56bc117707f1505b";
        QTest::newRow("resources/scenarios/blocks") << "4b0cabff0af256af";
        QTest::newRow("resources/scenarios/dice") << "606af815df736c53";
        QTest::newRow("resources/scenarios/easing") << "3e3546054fc4d305";
        QTest::newRow("resources/scenarios/garage") << "43eaaab57f3a5e05";
        QTest::newRow("resources/scenarios/guards") << "f0e2a07c0a6aa2c8";
        QTest::newRow("resources/scenarios/time-key") << "36f37efa0ba72adf";
        QTest::newRow("resources/scenarios/traffic") << "bed9805be8008005";
        QTest::newRow("resources/scenarios/turret") << "cc9423275d57b312";
        QTest::newRow("resources/scenarios/villager") << "0ab00eaa5d37703a";
        QTest::newRow("tests/core/world/every-math-function") << "141d6c5b9ccb296c";
    }

    void hashesArePinned() {
        QFETCH(const QString, hash);
        const auto scenario = readScenario(readBytes(sourcePath(QTest::currentDataTag() + QString(".gridwright"))));
        QVERIFY(scenario);
        Simulation simulation(*scenario);
        runUntil(simulation, 5);
        QCOMPARE(QString::number(simulation.hash(), 16).rightJustified(16, '0'), hash);
    }

    void theCoreUsesNothingUnportable() {
        const QStringList files = filesUnder(sourcePath("core/gridwright"), {"*.h", "*.cpp"})
                                  << filesUnder(sourcePath("core/bindings/c"), {"*.cpp"});
        QVERIFY(files.size() > 100);
        for (const QString& file : files) {
            if (file.endsWith("/base/compiler.h") || file.contains("/base/portable_math.")) continue;
            const QString part = unportablePart(QString::fromStdString(readBytes(file)));
            QVERIFY2(part.isEmpty(), qPrintable(file + " uses " + part));
        }
    }

    void theCheckFindsWhatItShould() {
        for (const char* source : {"y = std::sin(x);", "unary<std::log>", "y = powf(x, 2);", "::exp(x)", "long n;",
                                   "std::normal_distribution<>", "__builtin_expect(a, 1)", "[[gnu::cold]]"})
            QVERIFY2(!unportablePart(source).isEmpty(), source);
        QCOMPARE(unportablePart("#pragma once\nportable::sin(std::sqrt(x)); log(text); // std::sin"), "");
    }
};

GRIDWRIGHT_TEST("portability_test", PortabilityTest)

} // namespace portability_test

#include "portability_test.moc"
