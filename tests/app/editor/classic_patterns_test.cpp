// The lessons whose examples are scripts in a pattern's classic form, each followed step by step with real keys.
#include "support/editor/gallery_editor.h"
#include "support/test_main.h"

namespace classic_patterns_test {

using namespace gridwright;
using namespace gridwright::testing;

class ClassicPatternsTest : public QObject {
    Q_OBJECT

private slots:
    void builder() {
        GalleryEditor editor("builder");
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_2}) {
            editor.tap(key);
            editor.verifyQuotes(editor.logged().back());
            QCOMPARE(editor.spawned(), "");
            editor.nextStep();
        }
        editor.tap(Qt::Key_3);
        QCOMPARE(editor.spawned(), "rat|rat|rat|bell");
        editor.verifyQuotes(editor.speechOf("mayor"));

        editor.nextStep();
        editor.tap(Qt::Key_2);
        editor.tap(Qt::Key_3);
        QCOMPARE(editor.spawned(), "bell");
        editor.verifyQuotes(editor.speechOf("mayor"));
    }

    void factory() {
        GalleryEditor editor("factory");
        for (const auto& [key, form] :
             {std::pair(Qt::Key_1, "simple factory"), {Qt::Key_2, "factory method"}, {Qt::Key_3, "abstract factory"}}) {
            QVERIFY2(editor.shownCode().contains(form), form);
            editor.tap(key);
            QVERIFY(editor.spawned().count("wolf|mummy") == key - Qt::Key_0);
            editor.nextStep();
        }
        QCOMPARE(editor.spawned().section('|', 4), "wolf|mummy|snare|quicksand");
        editor.retype("new Desert()", "new Forest()");
        QTRY_COMPARE(editor.spawned().section('|', 4), "wolf|wolf|snare|snare");
    }

    void singleton() {
        GalleryEditor editor("singleton");
        QCOMPARE(editor.spawned(), "");
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_2}) {
            editor.tap(key, 1);
            QCOMPARE(editor.spawned(), "scoreboard");
            editor.verifyQuotes(editor.speechOf(editor.agents().back().id));
            editor.nextStep();
        }
        editor.tap(Qt::Key_3);
        editor.verifyQuotes(editor.logged().back());
        QCOMPARE(editor.spawned(), "scoreboard");
    }

    void facade() {
        GalleryEditor editor("facade");
        editor.tap(Qt::Key_1, 1.5);
        for (const char* subsystem : {"input", "camera", "mixer"})
            editor.verifyQuotes(editor.speechOf(subsystem));

        editor.nextStep();
        const Cell home = editor.cellOf("hero");
        editor.tap(Qt::Key_Right, 1);
        QVERIFY(editor.cellOf("hero") == home);

        editor.nextStep();
        editor.tap(Qt::Key_2, 1.5);
        QCOMPARE(editor.logged().last(3).join('|'), "mixer: music 100%|camera: on the hero|input: unlocked");
        editor.tap(Qt::Key_Down, 1);
        QVERIFY(editor.cellOf("hero").y > home.y);
    }

    void mvc() {
        GalleryEditor editor("mvc");
        const auto icons = [&] { return editor.spawned().count("arrow"); };
        editor.tap(Qt::Key_1);
        editor.verifyQuotes(editor.logged().filter("model").back());

        editor.nextStep();
        editor.tap(Qt::Key_1);
        editor.verifySays(QString("shrinks to %1,").arg(icons()));
        editor.verifyQuotes(editor.speechOf("text view"));

        editor.nextStep();
        for (int shot = 0; shot < 4; ++shot)
            editor.tap(Qt::Key_1);
        editor.verifyQuotes(editor.logged().back());
        QCOMPARE(editor.speechOf("text view"), "Arrows: 0");

        editor.nextStep();
        editor.tap(Qt::Key_2);
        editor.verifySays(QString("are %1 icons").arg(icons()));
        editor.verifyQuotes(editor.speechOf("text view"));
    }

    void proxy() {
        GalleryEditor editor("proxy");
        const auto loads = [&] { return editor.logged().filter("loading"); };
        editor.runFor(0.1);
        for (const char* room : {"hall", "library", "vault"})
            editor.verifyQuotes(editor.speechOf(room).section(": ", 1));
        QCOMPARE(editor.spawned(), "");

        editor.nextStep();
        editor.tap(Qt::Key_1, 2);
        editor.verifyQuotes(loads().join('|'));
        QVERIFY(editor.spawned().contains("furniture"));

        editor.nextStep();
        editor.tap(Qt::Key_2, 2);
        QCOMPARE(loads().size(), 2);
        QCOMPARE(editor.cellOf("hero").x, editor.cellOf("library").x);

        editor.nextStep();
        editor.tap(Qt::Key_1, 2);
        QCOMPARE(loads().size(), 2);
        QCOMPARE(editor.cellOf("hero").x, editor.cellOf("hall").x);
        editor.verifyQuotes(editor.speechOf("vault"));
    }

    void serviceLocator() {
        GalleryEditor editor("service-locator");
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_2}) {
            editor.tap(key);
            editor.verifyQuotes(editor.logged().back());
            editor.nextStep();
        }
        editor.tap(Qt::Key_1);
        const QString heard = editor.speechOf("server");
        editor.verifyQuotes(heard);

        editor.nextStep();
        editor.tap(Qt::Key_3);
        editor.tap(Qt::Key_1);
        QCOMPARE(editor.speechOf("angler"), "Fish 3!");
        QCOMPARE(editor.speechOf("server"), heard);
    }

    void iterator() {
        GalleryEditor editor("iterator");
        for (const auto& [key, who, item] :
             {std::tuple(Qt::Key_1, "Ada", "rope"), {Qt::Key_1, "Ada", "torch"}, {Qt::Key_2, "Bo", "rope"}}) {
            editor.tap(key, 1);
            editor.verifyQuotes(editor.speechOf(who));
            QCOMPARE(editor.cellOf(who).x, editor.cellOf(item).x);
            editor.nextStep();
        }
        QCOMPARE(editor.cellOf("Ada").x, editor.cellOf("torch").x);
        editor.tap(Qt::Key_1, 1);
        QCOMPARE(editor.speechOf("Ada"), "Ada: oil");
        editor.tap(Qt::Key_1, 1);
        editor.verifyQuotes(editor.speechOf("Ada"));
    }

    void state() {
        GalleryEditor editor("state");
        const Cell bed = editor.cellOf("dog");
        for (const char* state : {"Alert", "Chasing", "Chasing"}) {
            editor.tap(Qt::Key_1, 2);
            editor.verifyQuotes(editor.logged().back());
            QCOMPARE(editor.speechOf("dog"), state);
            editor.nextStep();
        }
        QVERIFY(editor.cellOf("dog").x <= editor.cellOf("thief").x + 2);
        editor.tap(Qt::Key_2, 2);
        editor.tap(Qt::Key_2, 2);
        editor.verifyQuotes(editor.logged().back());
        QVERIFY(editor.cellOf("dog") == bed);
    }

    void templateMethod() {
        GalleryEditor editor("template-method");
        const auto turn = [&](Qt::Key key) {
            const qsizetype before = editor.logged().size();
            editor.tap(key, 6);
            return editor.logged().sliced(before);
        };
        const QStringList brute = turn(Qt::Key_1);
        QCOMPARE(brute.filter("Brute"), brute.sliced(1, 2));
        editor.verifyQuotes(brute.front());
        editor.verifyQuotes(brute.back());

        editor.nextStep();
        const QStringList rogue = turn(Qt::Key_2);
        QCOMPARE(rogue.filter("Fighter"), brute.filter("Fighter"));
        editor.verifyQuotes(rogue.value(3));

        editor.nextStep();
        editor.retype("this.move();", "");
        QTRY_COMPARE(editor.logged(), brute.first(1) + brute.sliced(2) + rogue.first(1) + rogue.sliced(2));
    }

    void dirtyFlag() {
        GalleryEditor editor("dirty-flag");
        for (int crate = 0; crate < 3; ++crate)
            editor.tap(Qt::Key_1);
        QCOMPARE(editor.spawned(), "crate|crate|crate");
        editor.verifyQuotes(editor.speechOf("wagon"));
        QVERIFY(editor.logged().filter("adds up").isEmpty());

        editor.nextStep();
        editor.tap(Qt::Key_2);
        editor.verifyQuotes(editor.logged().back());
        editor.verifyQuotes(editor.speechOf("scales"));
        QCOMPARE(editor.speechOf("wagon"), "dirty: false");

        editor.nextStep();
        editor.tap(Qt::Key_2);
        editor.verifyQuotes(editor.logged().back());

        editor.nextStep();
        editor.retype("this.dirty = true;", "");
        QTRY_VERIFY(editor.logged().filter("adds up").isEmpty());
        editor.verifyQuotes(editor.speechOf("scales"));
    }
};

GRIDWRIGHT_TEST("classic_patterns_test", ClassicPatternsTest)

} // namespace classic_patterns_test

#include "classic_patterns_test.moc"
