#include <gridwright/scenario/edit.h>

#include <gridwright/io/scenario_json.h>
#include <gridwright/verify/check.h>

#include "support/core/runs.h"
#include "support/test_main.h"

namespace schedule_test {

using namespace gridwright;
using namespace gridwright::testing;
using namespace std::chrono_literals;

namespace {

Result<Scenario> readSchedule(const QString& json) {
    return readScenario(concat(R"({"gridwright": 1, "schedule": )", json.toStdString(), '}'));
}

std::vector<Edit> editsOfEveryKind() {
    using enum System;
    LoopSettings loop{LoopPolicy::FixedUpdates, 144};
    loop.pace(LoopPolicy::FixedUpdates) = {50, 10};
    return {putItem(ClockDefinition{{7}, "monsters", {0.1, true, 333ms}}),
            putItem(ClockDefinition{worldClockId, "world", {.scale = 2}}),
            putItem(TaskDefinition{{5}, "a", Duration(1), "log(1);\n\nlog(\"<é>\");\n", {7}, true, true}),
            putItem(TaskDefinition{{2}, "b", maxDuration, "", unscaledClockId}),
            putItem(TaskDefinition{{9}, "c"}),
            removeItem(Id<TaskDefinition>{2}),
            putItem(ClockDefinition{{7}, "renamed", {0.1, true, 333ms}}),
            putItem(ScriptDefinition{{1}, "main", "does not\r\ncompile"}),
            putItem(EasingDefinition{{1}, "cubic", "u * u * u"}),
            SetLoop{loop},
            SetSeed{maxSeed},
            SetSystemOrder{withMissingSystems({Inputs, Merge, Clocks, Messages, Fire, Sweep})},
            SetSchedule{}};
}

QString linesOf(const QString& name, double seconds) {
    Simulation simulation(example(name));
    runUntil(simulation, seconds);
    return loggedLines(simulation) + loggedErrors(simulation).join('|');
}

} // namespace

class ScheduleTest : public QObject {
    Q_OBJECT

private slots:
    void editsAreSavedAndUndone() {
        Scenario scenario;
        std::vector<Edit> edits = editsOfEveryKind();
        std::vector<Scenario> before;
        for (Edit& edit : edits) {
            before.push_back(scenario);
            QVERIFY(applyEdit(scenario, edit)->touches(Aspect::Schedule));
            QVERIFY(scenario != before.back());
            QVERIFY(*readScenario(writeScenario(scenario)) == scenario);
        }
        for (; !edits.empty(); edits.pop_back(), before.pop_back()) {
            QVERIFY(applyEdit(scenario, edits.back()));
            QVERIFY(scenario == before.back());
        }
    }

    void badEditsChangeNothing() {
        using enum System;
        Scenario scenario = example("task-scheduler");
        const Scenario before = scenario;
        std::vector<std::pair<Edit, QString>> edits{
            {putItem(TaskDefinition{{99}, "trap"}), "task 'trap': another task has that name"},
            {putItem(TaskDefinition{{1}, " "}), "the name is empty"},
            {putItem(TaskDefinition{{}, "x"}), "the id 0 is not free"},
            {putItem(TaskDefinition{{1}, "x", -1s}), "the delay must be"},
            {removeItem(Id<TaskDefinition>{99}), "no longer exists"},
            {removeItem(Id<ClockDefinition>{3}), "task 'growl': it needs its clock"},
            {removeItem(worldClockId), "cannot be renamed or removed"},
            {putItem(ClockDefinition{{3}, "x", {.scale = std::nan("")}}), "the scale must be"},
            {putItem(EasingDefinition{{1}, "In"}), "built-in"},
            {SetLoop{{.tickRate = 0}}, "a rate must be"},
            {SetSystemOrder{withMissingSystems({Inputs, Clocks, Fire, Merge, Messages, Sweep})},
             "'fire' cannot run before 'merge'"},
            {SetSystemOrder{{Inputs}}, "exactly once"}};
        for (auto& [edit, cause] : edits) {
            const auto applied = applyEdit(scenario, edit);
            QVERIFY2(!applied && QString::fromStdString(applied.error().message).contains(cause), qPrintable(cause));
            QVERIFY(scenario == before);
        }
    }

    void eachListTakesItsLastItemAndRefusesTheNext() {
        Scenario scenario;
        const auto fill = [&scenario]<typename Item>(std::vector<Item>& items) {
            const auto next = [&items] {
                return Item{{static_cast<std::uint32_t>(items.size() + 1)}, concat(items.size())};
            };
            while (items.size() + 1 < Item::limit)
                items.push_back(next());
            for (const bool fits : {true, false}) {
                Edit edit = putItem(next());
                QCOMPARE(static_cast<bool>(applyEdit(scenario, edit)), fits);
            }
        };
        fill(scenario.schedule.clocks);
        fill(scenario.schedule.scripts);
        fill(scenario.schedule.easings);
        fill(scenario.schedule.tasks);
    }

    void aTypedFileMayLeaveThingsOut() {
        const auto scenario = readSchedule(R"({"systems": ["messages", "fire"], "clocks": [{"name": "slow"}],
            "tasks": [{"name": "a", "delay": "250ms", "clock": "slow"}, {"id": 4, "name": "b", "delay": 1}]})");
        QVERIFY(scenario);
        QVERIFY((scenario->schedule.tasks[0] == TaskDefinition{{5}, "a", 250ms, "", {3}}));
        using enum System;
        QVERIFY((scenario->schedule.systems ==
                 std::vector{Inputs, Clocks, Merge, Messages, Fire, Sweep, Spawn, Paths, Move, Senses, Effects}));
    }

    void badFilesNameThePlace() {
        const std::vector<std::pair<QString, QString>> files{
            {R"({"tasks": [{"name": "a", "delay": -1}]})", "schedule.tasks[0].delay"},
            {R"({"tasks": [{"name": "a", "delay": 1, "clock": "x"}]})", "schedule.tasks[0].clock"},
            {R"({"tasks": [{"name": "a", "delay": 1, "loops": true}]})", "loops"},
            {R"({"clocks": [{"name": "a", "scale": 101}]})", "schedule.clocks[0]"},
            {R"({"clocks": [{"name": "world"}]})", "clock 'world'"},
            {R"({"loop": {"policies": {"fast": {}}}})", "schedule.loop.policies.fast"},
            {R"({"systems": ["sweep", "fire"]})", "schedule.systems"}};
        for (const auto& [json, place] : files) {
            const auto read = readSchedule(json);
            QVERIFY2(!read && QString::fromStdString(read.error().message).contains(place), qPrintable(json));
        }
    }

    void checkFindsErrorsAndWarnings() {
        const auto found = [](const Scenario& scenario) {
            QStringList list;
            for (const Diagnostic& problem : checkScenario(scenario))
                list << QString::fromStdString(
                    concat(severityNames[static_cast<int>(problem.severity)], ' ', problem.title, ' ', problem.line));
            return list.join('|');
        };
        Scenario scenario = withScript("var known = Math.max(1, parseInt('2'));");
        scenario.schedule.tasks = {{{1}, "typo", 1s, "log(known, knwon)"}};
        scenario.schedule.easings = {{{1}, "short", "u / 2"}, {{2}, "broken", "u *"}};
        QCOMPARE(found(scenario), "error easing 'broken' 1|warning task 'typo' 1|warning easing 'short' 0");

        scenario = withScript("\nnull.x");
        scenario.schedule.tasks = {{{1}, "syntax", 1s, "\n\nif ("}};
        QCOMPARE(found(scenario), "error task 'syntax' 3|error script 'main' 2");
    }

    void theExamplesAreCleanAndDoWhatTheySay() {
        for (const char* name : {"task-scheduler", "game-loop", "message-cache", "easing", "wizard-spell"})
            QVERIFY2(checkScenario(example(name)).empty(), name);

        const QString tasks = linesOf("task-scheduler", 7);
        QVERIFY(tasks.startsWith("fuse 3|beat 1|fuse 2|echo 1|fuse 1|beat 2|growl, at half speed|echo 2|boom|beat 3"));
        QVERIFY(tasks.contains("disarmed") && !tasks.contains("springs"));
        QVERIFY(linesOf("game-loop", 1).startsWith("25 updates, height 4.90"));
        QCOMPARE(linesOf("message-cache", 3.6),
                 "the hero finds a sword|the hero finds a shield|the hero finds a potion|the backpack shows sword|"
                 "the backpack shows shield|the backpack shows potion|3 new, 3 in all");
        const QStringList eased = linesOf("easing", 4).split('|');
        QCOMPARE(eased.at(1),
                 "linear 50.0, in 25.0, out 75.0, in-out 76.6, sine 50.0, smoothstep 50.0, overshoot 106.3");
        QCOMPARE(eased.at(7).count(" 0.0"), 7);
        QCOMPARE(linesOf("wizard-spell", 0), "Aldra health 54 wisdom 11 agility 7|Borin health 51 wisdom 6 agility 12");
    }
};

GRIDWRIGHT_TEST("schedule_test", ScheduleTest)

} // namespace schedule_test

#include "schedule_test.moc"
