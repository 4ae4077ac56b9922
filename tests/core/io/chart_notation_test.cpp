// Triggers, labels and actions, as people type them.
#include "support/test_main.h"

#include <gridwright/chart/model/chart_text.h>
#include <gridwright/io/chart_notation.h>

namespace chart_notation_test {

using namespace gridwright;

class ChartNotationTest : public QObject {
    Q_OBJECT

private slots:
    void triggersAreReadAsPeopleTypeThem_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("read");
        const auto row = [](const char* typed, const char* read) { QTest::newRow(typed) << typed << read; };
        for (const char* typed : {"after 1.5 s", "After 1,5 seconds", "after 1500ms", "after 1.5", "1.5 s", "1.5s",
                                  "after1.5s", "after .025 min", "after\u00a01.5\u202fs"})
            row(typed, "after 1.5 s");
        row(" a, b.*  afternoon ", "a b.* afternoon");
        row("2nd geöffnet", "2nd geöffnet");
        row(" ", "");
        for (const char* typed : {"after -1 s", "after 2 fortnights", "after 99999999999 s", "after 1. s", "go [x]"})
            row(typed, "refused");
    }

    void triggersAreReadAsPeopleTypeThem() {
        QFETCH(QString, typed);
        ChartTransition transition{.events = {"old"}};
        const bool read = setTrigger(transition, typed.toStdString()).ok();
        QTEST(QString::fromStdString(read ? describeTrigger(transition) : "refused"), "read");
    }

    void aLabelKeepsWhatItLeavesOut() {
        ChartTransition transition;
        const auto after = [&](std::string_view label) {
            return setLabel(transition, label) ? joinWords(transitionLabel(transition), "|") : "refused";
        };
        QCOMPARE(after("go [ a[0] / 2 ] / n = n / 2"), "go|[a[0] / 2]|/ n = n / 2");
        QCOMPARE(after("stop"), "stop|[a[0] / 2]|/ n = n / 2");
        QCOMPARE(after("after 2 s [] / raise b"), "after 2 s|/ raise b");
        QCOMPARE(after("go /"), "go");
        for (const char* label : {"go [a", "go [a] b", "go [a] [b]"})
            QCOMPARE(after(label), "refused");
    }

    void eachLineBecomesItsOwnKindOfAction() {
        const auto kinds = [](std::string_view text) {
            const auto actions = parseActions(text);
            std::vector<std::string> names;
            for (const Markup& action : *actions)
                names.push_back(action.name);
            return joinWords(names);
        };
        QCOMPARE(kinds("a.b[0] = 1;\n\n$c=2\nraise d\nlog e\nlog (e)"), "assign assign raise log script");
        for (const char* code : {"a == 1", "a => 1", "a -= 1", "a-=1", "a = 1; b = 2", "a = [\n1]", "raise a b"})
            QCOMPARE(kinds(code), "script");
    }

    void actionsAreShownBrieflyOnlyWhereNothingIsLost() {
        for (const char* text : {"a = 1\nraise b\nsend c after 0.25 s\ncancel c\nlog a + 1",
                                 "if (a == 1) {\n    b = 2;\n}", "a = 1 +\nb.c = 2", "a++\nraise b", "log = 3",
                                 "<log label=\"a\" expr=\"1\" />", "<send event=\"a\" delay=\"1s\" />"})
            QCOMPARE(actionsText(*parseActions(text)), text);
        QVERIFY(!parseActions("<log") && !parseActions("raise a after 1 s"));
    }
};

GRIDWRIGHT_TEST("chart_notation_test", ChartNotationTest)

} // namespace chart_notation_test

#include "chart_notation_test.moc"
