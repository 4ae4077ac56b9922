// What a game records replays without the game, to the same hashes.
#include "support/core/json_mutation.h"
#include "support/core/run_trial.h"
#include "support/core/runs.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/io/scenario_json.h>

namespace recording_file_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

Scenario everything() {
    return *readScenario(readBytes(sourcePath("tests/core/io/runs/everything.gridwright")));
}

/// A game that does something of every kind, by dice of its own that no replay can know.
class Game {
public:
    explicit Game(HostedRun from = HostedRun(everything())) : run(std::move(from)) {
        (void)run.define("roll", [this](const HostCall&) -> Result<std::string> {
            if (dice_.chance(0.05)) return Error{"the dice fell off the table"};
            return concat(dice_.below(6));
        });
        (void)run.define("animate", [](const HostCall&) { return std::string(); });
        (void)run.record(recordTo([this](std::string_view line) { file += line; }));
    }

    void play(int ticks) {
        const AgentId hero = agentNamed(run.simulation(), "hero");
        for (int tick = 0; tick < ticks; ++tick) {
            const Point place{static_cast<float>(1 + dice_.unit() * 9), static_cast<float>(1 + dice_.unit() * 4)};
            const std::vector<HostCall> actions = run.pendingActions();
            const std::array<Input, 13> inputs{
                HostInput(SetPose{hero, place, place}),
                HostInput(ReleaseAgent{hero}),
                HostInput(TellAgent{hero, "touched", "[1]"}),
                HostInput(MakeSound{"step", place, hero}),
                HostInput(SetTerrain{{2, 4}, dice_.chance(0.5) ? "wall" : "floor"}),
                HostInput(SetDoor{"door", static_cast<DoorStatus>(dice_.below(4))}),
                HostInput(SetVariable{{}, "score", "12"}),
                HostInput(FinishAction{actions.empty() ? ActionId() : actions[0].action, "1"}),
                AgentInput(SpawnAgent{{3}, {8, 3}, 5}),
                AgentInput(PlayerKey{"left", dice_.chance(0.5)}),
                AgentInput(SetStat{hero, "speed", 1 + dice_.unit()}),
                ControlClock{"slow", dice_.unit()},
                SendMessage{"ping", "{\"n\": 2}", Delivery::Enqueue}};
            if (dice_.chance(0.5)) (void)run.act(inputs[dice_.below(inputs.size())]);
            (void)run.tick(dice_.chance(0.9) ? oneSecond / 20 : oneSecond / 7);
        }
    }

    HostedRun run;
    std::string file;

private:
    Random dice_{99};
};

Timeline replayed(std::string_view file) {
    Timeline timeline = readRecording(file)->timeline;
    timeline.seek(timeline.recording().end());
    return timeline;
}

std::string written(const Timeline& timeline) {
    std::string file;
    timeline.record(recordTo([&](std::string_view line) { file += line; }));
    return file;
}

std::string causeOfCut(std::string_view file) {
    return readRecording(file)->cutShort.value_or(Error{}).describe("f");
}

} // namespace

class RecordingFileTest : public QObject {
    Q_OBJECT

private slots:
    void aGameReplaysWithoutTheGame() {
        Game game;
        game.play(400);
        const Timeline timeline = replayed(game.file);
        QCOMPARE(timeline.current().tick(), 400);
        QCOMPARE(timeline.current().hash(), game.run.simulation().hash());
        QCOMPARE(timeline.recording().hashes().size(), 401U);
        QVERIFY(!timeline.departure());
        QCOMPARE(loggedLines(timeline.current()), loggedLines(game.run.simulation()));
        QVERIFY(timeline.document() == everything());
        QCOMPARE(replayed(written(timeline)).current().hash(), timeline.current().hash());
    }

    void aFileCutAnywhereReplaysAsFarAsItGoes() {
        Game game;
        game.play(6);
        const std::size_t firstLine = game.file.find('\n');
        QVERIFY(!readRecording(game.file.substr(0, firstLine - 1)) && !readRecording(""));
        for (std::size_t size = firstLine + 1; size <= game.file.size(); size += 7) {
            const std::string part = game.file.substr(0, size);
            const bool whole = part.ends_with('\n') || game.file[size] == '\n';
            const auto lines = std::ranges::count(part, '\n') + (whole && !part.ends_with('\n'));
            QCOMPARE(replayed(part).recording().end(), std::max<Tick>(lines - 2, 0));
            QCOMPARE(causeOfCut(part).ends_with("the file ends in the middle of this line"), !whole);
        }
    }

    void aDepartureNamesItsTick() {
        Game game;
        game.play(50);
        QVERIFY(game.run.act(HostInput(SetVariable{{}, "score", "4321"})));
        game.play(20);
        const Timeline timeline = replayed(game.file.replace(game.file.find("\"4321\""), 6, "\"4322\""));
        QCOMPARE(timeline.departure().value().describe(), "the replay departs from its recording at tick 51");
    }

    void aRollbackRewindsTheRecording() {
        Game game;
        game.play(30);
        const HostedRun checkpoint = game.run;
        game.play(20);
        QVERIFY(game.run.bookmark("abandoned"));
        const HostedRun abandoned = game.run;
        QVERIFY(game.run.restore(checkpoint));
        game.play(40);
        QVERIFY(game.run.bookmark("end") && game.run.bookmark("end"));
        Timeline timeline = replayed(game.file);
        QCOMPARE(timeline.recording().first(), 0);
        QCOMPARE(timeline.current().hash(), game.run.simulation().hash());
        QCOMPARE(timeline.snapshots().size(), 3U);
        QVERIFY(timeline.restoreSnapshot("abandoned"));
        QCOMPARE(timeline.current().hash(), abandoned.simulation().hash());
        QVERIFY(timeline.restoreSnapshot("end (2)"));
        QCOMPARE(timeline.current().hash(), game.run.simulation().hash());

        // Tick 50 of the recording is another one by now.
        QVERIFY(game.run.restore(abandoned));
        game.play(5);
        timeline = replayed(game.file);
        QCOMPARE(timeline.recording().first(), 50);
        QCOMPARE(timeline.current().hash(), game.run.simulation().hash());
    }

    void whatCameBeforeALoadIsABookmark() {
        Game game;
        game.play(10);
        const std::string saved = *writeSave(game.run);
        game.play(15);
        const std::uint64_t before = game.run.simulation().hash();
        QVERIFY(game.run.restore(*readSave(saved)));
        game.play(5);
        Timeline timeline = replayed(game.file);
        QCOMPARE(timeline.current().hash(), game.run.simulation().hash());
        QVERIFY(timeline.restoreSnapshot("before a load, at tick 25"));
        QCOMPARE(timeline.current().hash(), before);
        QVERIFY(timeline.restoreSnapshot("end of the recording"));
        QCOMPARE(timeline.current().hash(), game.run.simulation().hash());
    }

    void fewRolledBackBookmarksAreKept() {
        Game game;
        game.play(2);
        const HostedRun checkpoint = game.run;
        for (int round = 0; round < 30; ++round) {
            game.play(1);
            QVERIFY(game.run.bookmark("guess") && game.run.restore(checkpoint));
        }
        QCOMPARE(replayed(game.file).snapshots().size(), 16U);
    }

    void pastItsEndTheRunGoesOnWithoutTheGame() {
        Game game;
        const AgentId hero = agentNamed(game.run.simulation(), "hero");
        QVERIFY(game.run.act(SetPose{hero, {2, 5}}));
        while (game.run.pendingActions().empty())
            QVERIFY(game.run.tick());
        Timeline timeline = replayed(game.file);
        timeline.seek(timeline.recording().end() + 10);
        HostedRun loaded = *readSave(*writeSave(HostedRun(timeline.current())));
        QVERIFY(loaded.pendingActions().empty());
        for (int tick = 0; tick < 20; ++tick) {
            timeline.advance();
            QVERIFY(loaded.tick());
        }
        QVERIFY(loggedLines(timeline.current()).contains("wave done"));
        QVERIFY(agentDot(timeline.current(), hero)->position != Point({2, 5}));
        QCOMPARE(loaded.simulation().hash(), timeline.current().hash());
        QCOMPARE(replayed(written(timeline)).current().hash(), timeline.current().hash());
    }

    void otherCodeKeepsTheBookmarksAndTheActionsThatItStillCalls() {
        Scenario scenario = withScript("start(() => act(1)); wait(0.05); log(act(2));");
        scenario.schedule.functions = {{{1}, "act", "n", true, ""}};
        Game game{HostedRun(scenario)};
        QVERIFY(game.run.define("act", [](const HostCall&) { return std::string(); }));
        for (int tick = 0; tick < 10; ++tick)
            QVERIFY(game.run.tick());
        QVERIFY(game.run.act(FinishAction{{2}, "7"}) && game.run.tick() && game.run.bookmark("done"));
        Timeline timeline = replayed(game.file);
        scenario.schedule.scripts[0].source = "wait(0.05); log(act(2));";
        timeline.revise(scenario);
        QCOMPARE(loggedLines(timeline.current()), "7");
        QVERIFY(!timeline.snapshots().at(0).branched);
    }

    void aLoadedGameIsRecordedFromThere() {
        Game earlier;
        earlier.play(100);
        Game game(*readSave(*writeSave(earlier.run)));
        game.play(60);
        Timeline timeline = replayed(game.file);
        QCOMPARE(timeline.current().hash(), game.run.simulation().hash());
        QCOMPARE(timeline.recording().timeAt(160), game.run.simulation().time());
        timeline.seek(0);
        QCOMPARE(timeline.current().hash(), earlier.run.simulation().hash());
        timeline.stepBack();
        QCOMPARE(timeline.current().tick(), 100);
        QCOMPARE(replayed(written(timeline)).current().hash(), game.run.simulation().hash());
    }

    void aFileIsFollowedWhileItGrows() {
        Game game;
        game.play(3);
        RecordingReader reader;
        std::optional<Timeline> timeline;
        std::size_t taken = 0;
        const auto follow = [&] {
            Status status;
            for (; taken < game.file.size() && status; ++taken)
                for (RecordingEntry& entry : reader.read(game.file.substr(taken, 1)))
                    if (timeline)
                        status = timeline->append(std::move(entry));
                    else
                        timeline.emplace(std::get<recorded::Start>(entry));
            return status.ok();
        };
        QVERIFY(follow());
        timeline->seek(10); // Past the end.
        game.play(20);
        QVERIFY(follow());
        timeline->seek(23);
        QCOMPARE(timeline->current().hash(), game.run.simulation().hash());
        timeline->seek(5);
        QVERIFY(timeline->act(SendMessage{"other"}));
        game.play(1);
        QVERIFY(!follow());
    }

    void editsAndSnapshotsOfAPlayedRunAreKept() {
        Scenario scenario = everything();
        Timeline timeline(scenario);
        timeline.seek(100);
        QVERIFY(timeline.saveSnapshot("first try"));
        const std::uint64_t firstTry = timeline.current().hash();
        timeline.seek(40);
        scenario.map.grid.set({4, 2}, wallTerrain);
        scenario.world.types[0].speed = 5;
        timeline.revise(scenario);
        timeline.seek(200);
        scenario.notes = "No run can tell.";
        timeline.revise(scenario);
        Timeline opened = replayed(written(timeline));
        QCOMPARE(opened.current().hash(), timeline.current().hash());
        QVERIFY(opened.document() == scenario && !opened.departure());
        QVERIFY(opened.restoreSnapshot("first try"));
        QCOMPARE(opened.current().hash(), firstTry);
    }

    void aFileFromWindowsReadsTheSame() {
        Game game;
        game.play(20);
        const std::string file = "\xef\xbb\xbf" + QByteArray(game.file.c_str()).replace("\n", "\r\n\r\n").toStdString();
        QCOMPARE(causeOfCut(file), "f: ");
        QCOMPARE(replayed(file).current().hash(), game.run.simulation().hash());
    }

    void badLinesAreNamed() {
        Game game;
        game.play(1);
        QCOMPARE(causeOfCut(game.file + "{\"tick\":1}\n"), "f:4: tick 1 is out of order");
        QCOMPARE(causeOfCut(game.file + "{\"tick\":99999999999}\n"), "f:4: a recording holds at most 50000000 ticks");
        QCOMPARE(causeOfCut(game.file + "{\"rewind\":2}\n"), "f:4: rewind: it is out of range");
        QCOMPARE(causeOfCut(game.file +
                            "{\"tick\":2,\"inputs\":[{\"input\":\"agent\",\"do\":\"stat\",\"value\":\"NaN\"}]}\n"),
                 "f:4: inputs[0]: a stat must be a number");
        QVERIFY(readRecording("{\"gwrun\":2}\n").error().message.starts_with("saved by a newer Gridwright"));
    }

    /// Never edit the sample. If a change breaks this, recordings that players have no longer replay.
    void formatOneKeepsReplaying() {
        const std::string file = readBytes(sourcePath("tests/core/io/runs/format-1.gwrun"));
        const Timeline timeline = replayed(file);
        QCOMPARE(causeOfCut(file), "f: ");
        QCOMPARE(timeline.current().tick(), 150);
        QCOMPARE(timeline.current().hash(), timeline.recording().hashes().at(150));
        QVERIFY(!timeline.departure());
    }

    void damageIsRefusedOrHarmless() {
        const int rounds = 200 * std::max(qEnvironmentVariableIntValue("GRIDWRIGHT_THOROUGH"), 1);
        Game game;
        game.play(40);
        for (int seed = 0; seed < rounds; ++seed) {
            Random random(seed);
            const std::string fault =
                faultOfReplay(readRecording(withOneChange(game.file, random, game.file.find('\n')))->timeline);
            QVERIFY2(fault.empty(), concat("seed ", seed, ": ", fault).c_str());
        }
    }
};

GRIDWRIGHT_TEST("recording_file_test", RecordingFileTest)

} // namespace recording_file_test

#include "recording_file_test.moc"
