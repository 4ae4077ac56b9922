// A saved run goes on as the original does, and a damaged one is refused or is harmless.
#include "support/core/json_mutation.h"
#include "support/core/run_trial.h"
#include "support/core/runs.h"
#include "support/core/script_cases.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/io/gzip.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/io/scxml.h>
#include <gridwright/script/bytecode/builtins.h>

#include <QFileInfo>

#include <set>

namespace save_game_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

std::string pinned(const QString& name) {
    return readBytes(sourcePath("tests/core/io/runs/" + name));
}

HostedRun everythingAfter(int ticks) {
    HostedRun run(*readScenario(pinned("everything.gridwright")));
    for (int tick = 0; tick < ticks; ++tick)
        (void)run.tick();
    return run;
}

/// Plays the run, and a twin that is saved and loaded every so often. Gives their first difference.
QString differenceAfterLoading(HostedRun run, int ticks, int saveEvery, Duration step) {
    HostedRun twin = run;
    for (int tick = 0; tick < ticks; ++tick) {
        if (tick % saveEvery == 0) {
            const auto saved = writeSave(twin);
            auto loaded = saved ? readSave(*saved) : saved.error();
            if (!loaded) return QString::fromStdString(concat("tick ", tick, ": ", loaded.error().describe()));
            if (*writeSave(*loaded) != *saved) return QString("tick %1: it saves as other bytes").arg(tick);
            twin = *std::move(loaded);
        }
        (void)run.tick(step);
        (void)twin.tick(step);
        if (run.simulation().hash() != twin.simulation().hash()) return QString("tick %1: another hash").arg(tick);
        if (!std::ranges::equal(run.events(), twin.events())) return QString("tick %1: other events").arg(tick);
    }
    return {};
}

QString refusalOf(std::string_view bytes) {
    return QString::fromStdString(readSave(bytes).error().message);
}

} // namespace

class SaveGameTest : public QObject {
    Q_OBJECT

private slots:
    void theTestScenarioHasNoErrors() {
        const HostedRun run = everythingAfter(900);
        QCOMPARE(loggedErrors(run.simulation()), QStringList());
        QVERIFY(loggedLines(run.simulation()).contains("wave done"));
    }

    void aRunWithEverythingGoesOn() {
        QCOMPARE(differenceAfterLoading(everythingAfter(0), 150, 1, oneSecond / 10), "");
    }

    void theOrderOfSystemsDoesNotMatter() {
        Scenario scenario = *readScenario(pinned("everything.gridwright"));
        std::erase(scenario.schedule.systems, System::Move);
        scenario.schedule.systems.push_back(System::Move);
        QCOMPARE(differenceAfterLoading(HostedRun(scenario), 100, 1, oneSecond / 20), "");
    }

    void everyExampleGoesOn_data() {
        QTest::addColumn<QString>("path");
        for (const char* folder : {"resources/scenarios", "tests/core/world"})
            for (const QString& path : filesUnder(sourcePath(folder), {"*.gridwright"}))
                QTest::newRow(qPrintable(QFileInfo(path).baseName())) << path;
    }
    void everyExampleGoesOn() {
        QFETCH(QString, path);
        Scenario scenario = *readScenario(readBytes(path));
        for (Placement& crowd : scenario.world.placements)
            crowd.count = std::min(crowd.count, 100); // `host_bench` saves whole crowds.
        QCOMPARE(differenceAfterLoading(HostedRun(scenario), 60, 13, oneSecond / 10), "");
    }

    /// Each case waits wherever it calls a function of its own, and keeps its result.
    void scriptsWaitAnywhere() {
        int waits = 0;
        for (const char* body : script::scriptCases) {
            QString source = body;
            source.replace("return ", "return wait(0), ").replace(") {", ") { wait(0);");
            const Scenario scenario = withScript(concat("var result = (() => {", source.toStdString(), "})();"));
            if (!script::compile(scenario.schedule.scripts[0].source)) continue;
            ++waits;
            QVERIFY2(differenceAfterLoading(HostedRun(scenario), 8, 1, oneSecond / 60).isEmpty(), body);
        }
        QVERIFY(waits > std::ssize(script::scriptCases) / 2);
    }

    void inputsAndActionsThatWaitAreSaved() {
        HostedRun run = everythingAfter(0);
        QVERIFY(run.define("animate", [](const HostCall&) { return std::string(); }));
        for (int tick = 0; tick < 30; ++tick)
            QVERIFY(run.tick());
        QVERIFY(run.act(HostInput(SetVariable{{}, "score", "1000"})));
        HostedRun loaded = *readSave(*writeSave(run));
        QCOMPARE(loaded.pendingActions().size(), 1U);
        QVERIFY(loaded.pendingActions() == run.pendingActions());
        QVERIFY(loaded.act(HostInput(FinishAction{loaded.pendingActions()[0].action, "\"at last\""})) && loaded.tick());
        QVERIFY(loggedLines(loaded.simulation()).contains("at last"));
        QVERIFY(*parseNumber<int>(*loaded.variable({}, "score")) >= 1000);
    }

    void aDoorFollowsItsChartWithNoAgents() {
        Scenario scenario = withScript("after(0.1, () => tell('c', 'open'));");
        scenario.charts = {*readScxml(
            "<scxml name='c'><state id='A'><transition event='open' target='B'/></state><state id='B'/></scxml>")};
        scenario.charts[0].id = {1};
        scenario.world.gates = {
            {.id = {1}, .name = "d", .chart = {1}, .openIn = scenario.charts[0].states[2].id, .door = true}};
        QCOMPARE(differenceAfterLoading(HostedRun(scenario), 10, 1, oneSecond / 60), "");
    }

    void codeFromAConsoleIsSaved() {
        HostedRun run(withScript("var n = 0;"));
        QVERIFY(run.act(RunCode{"for (;;) { n++; wait(0.05); }"}));
        QCOMPARE(differenceAfterLoading(run, 20, 1, oneSecond / 60), "");
    }

    void aSaveDoesNotGrowWithTheRun() {
        const std::size_t early = writeSave(everythingAfter(300))->size();
        QVERIFY(writeSave(everythingAfter(10'000))->size() < early * 3 / 2);
    }

    void builtinsHaveNamesOfTheirOwn() {
        const std::vector<std::string>& paths = script::builtinPaths();
        QCOMPARE(std::set(paths.begin(), paths.end()).size(), paths.size());
    }

    /// Never edit the sample. If a change breaks this, it needs a new format and a migration.
    void formatOneKeepsLoading() {
        auto run = readSave(pinned("format-1.gwsave"));
        QVERIFY2(run, run.error().message.c_str());
        QCOMPARE(run->simulation().tick(), 400);
        for (int tick = 0; tick < 600; ++tick)
            QVERIFY(run->tick());
        QCOMPARE(loggedErrors(run->simulation()), QStringList());
        QCOMPARE(run->simulation().hash(), everythingAfter(1000).simulation().hash());
    }

    void badFilesAreRefusedWithTheCause() {
        std::string saved = *writeSave(everythingAfter(100));
        const QString text = QString::fromStdString(*gunzip(saved, maxSaveBytes));
        const auto with = [&](const char* old, const char* other) {
            return QString(text).replace(old, other).toStdString();
        };
        QCOMPARE(refusalOf(""), "not a whole Gridwright save game: it ends too soon");
        QCOMPARE(refusalOf(saved.substr(0, saved.size() - 9)), "not a whole Gridwright save game: it ends too soon");
        saved[saved.size() - 6] ^= 1;
        QCOMPARE(refusalOf(saved), "not a whole Gridwright save game: incorrect data check");
        QVERIFY(refusalOf(pinned("everything.gridwright")).startsWith("not a Gridwright save game"));
        QVERIFY(refusalOf(with("\"gwsave\":1", "\"gwsave\":2")).startsWith("saved by a newer Gridwright"));
        QCOMPARE(refusalOf(with("\"team\":2,\"traced\"", "\"team\":9,\"traced\"")),
                 "state.agents.slots[1].team: it is out of range");
        QVERIFY(refusalOf(with("\"code\":\"", "\"code\":\"0")).endsWith("does not compile to the code that was saved"));
        QVERIFY(!gunzip(gzip(std::string(3 << 20, ' ')), 2 << 20));
        for (const std::size_t size : {0, 64 << 10, 2 << 20}) // Nothing, one whole buffer, and the limit.
            QCOMPARE(gunzip(gzip(std::string(size, ' ')), 2 << 20)->size(), size);
    }

    void aRunInMidTickIsNotSaved() {
        Simulation simulation(withScript(""));
        simulation.runTick();
        simulation.beginTick(oneSecond);
        QCOMPARE(writeSave(HostedRun(simulation)).error().message, "a run can be saved only between two ticks");
    }

    void damageIsRefusedOrHarmless() {
        const int rounds = 300 * std::max(qEnvironmentVariableIntValue("GRIDWRIGHT_THOROUGH"), 1);
        const std::string text = *gunzip(pinned("format-1.gwsave"), maxSaveBytes);
        int loaded = 0;
        for (int seed = 0; seed < rounds; ++seed) {
            Random random(seed);
            auto run = readSave(withOneChange(text, random, text.find("\"state\":{\"agents\"")));
            if (!run) continue;
            ++loaded;
            const std::string fault = faultOfLoadedRun(*std::move(run));
            QVERIFY2(fault.empty(), concat("seed ", seed, ": ", fault).c_str());
        }
        QVERIFY(loaded > rounds / 10 && loaded < rounds * 9 / 10);
    }
};

GRIDWRIGHT_TEST("save_game_test", SaveGameTest)

} // namespace save_game_test

#include "save_game_test.moc"
