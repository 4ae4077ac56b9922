// Seeded random use of the whole window, in every workspace and during runs. GRIDWRIGHT_THOROUGH=N tries N more seeds.
#include "support/editor/editor.h"

#include "app/editor/examples.h"
#include "app/editor/workspaces.h"

#include <gridwright/base/random.h>
#include <gridwright/io/scenario_json.h>

#include <QApplication>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QTest>

using namespace gridwright;
using namespace gridwright::testing;

namespace {

class Monkey {
public:
    Monkey(Editor& editor, std::uint64_t seed) : editor_(editor), random_(seed) {
        QObject::connect(&answering_, &QTimer::timeout, [this] { answerDialog(); });
        answering_.start(1);
    }

    void act() {
        const int choice = random_.below(100);
        if (choice < 3)
            editor_.showWorkspace(pick(workspaceKinds()).name);
        else if (choice < 35)
            runCommand();
        else if (choice < 50)
            pressKeys();
        else
            use(editor_.centralWidget());
        QCoreApplication::processEvents();
    }

private:
    template <typename Items>
    typename Items::value_type pick(const Items& items) {
        return items[random_.below(static_cast<int>(items.size()))];
    }

    /// Any command but those of the File menu, which would open another document.
    void runCommand() {
        QAction* action = pick(editor_.menuBar()->actions().mid(1));
        while (action->menu() && !action->menu()->isEmpty())
            action = pick(action->menu()->actions());
        if (action->isEnabled() && !action->text().contains("Search Commands")) action->trigger();
    }

    /// Clicks, drags, scrolls or types somewhere in `area`.
    void use(QWidget* area) {
        const auto anyPoint = [this](const QWidget* in) {
            return QPoint(random_.below(in->width()), random_.below(in->height()));
        };
        const QPoint spot = anyPoint(area);
        const QPointer<QWidget> target = area->childAt(spot);
        if (!target || !target->isEnabled() || qobject_cast<QDockWidget*>(target) || qobject_cast<QMainWindow*>(target))
            return;
        const QPoint point = target->mapFrom(area, spot);
        const auto modifiers = pick(QList<Qt::KeyboardModifiers>{{}, {}, {}, Qt::ShiftModifier, Qt::ControlModifier});
        switch (random_.below(8)) {
        case 0: return dragThrough(target, {point}, Qt::RightButton);
        case 1: {
            QWheelEvent wheel(point, target->mapToGlobal(point), {}, {0, random_.between(-3, 3) * 120}, {}, modifiers,
                              Qt::NoScrollPhase, false);
            QApplication::sendEvent(target, &wheel);
            return;
        }
        case 2: return dragThrough(target, {point, anyPoint(target), anyPoint(target)}, Qt::LeftButton, modifiers);
        case 3:
            dragThrough(target, {point});
            if (target) QTest::mouseDClick(target, Qt::LeftButton, {}, point);
            return type();
        case 4: return type();
        default: return dragThrough(target, {point}, Qt::LeftButton, modifiers);
        }
    }

    /// Moves about, and acts on whatever has the focus, as someone with no mouse would.
    void pressKeys() {
        static const QList<QKeyCombination> keys{Qt::CTRL | Qt::Key_Tab,
                                                 Qt::Key_Tab,
                                                 Qt::Key_Left,
                                                 Qt::Key_Right,
                                                 Qt::Key_Up,
                                                 Qt::Key_Down,
                                                 Qt::SHIFT | Qt::Key_Right,
                                                 Qt::CTRL | Qt::Key_Down,
                                                 Qt::Key_Return,
                                                 Qt::Key_Space,
                                                 Qt::Key_Insert,
                                                 Qt::Key_Delete,
                                                 Qt::Key_F2,
                                                 Qt::Key_Escape};
        for (int presses = random_.between(1, 5); presses > 0 && QApplication::focusWidget(); --presses) {
            const QKeyCombination key = pick(keys);
            QTest::keyClick(QApplication::focusWidget(), key.key(), key.keyboardModifiers());
        }
    }

    void type() {
        const auto focused = [] { return QApplication::focusWidget(); };
        if (focused())
            QTest::keyClicks(
                focused(),
                pick(QStringList{"1", "0", "-3", "2,1", "a", "<b>&\"", "x = 1", "("}).left(1 + random_.below(5)));
        if (focused())
            QTest::keyClick(focused(), pick(QList{Qt::Key_Return, Qt::Key_Return, Qt::Key_Tab, Qt::Key_Delete,
                                                  Qt::Key_Down, Qt::Key_Escape}));
    }

    void answerDialog() {
        if (QWidget* popup = QApplication::activePopupWidget()) {
            QTest::keyClick(popup, Qt::Key_Down);
            QTest::keyClick(popup, random_.chance(0.5) ? Qt::Key_Return : Qt::Key_Escape);
            return;
        }
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (!dialog || qobject_cast<QProgressDialog*>(dialog)) return;
        const auto* buttons = dialog->findChild<QDialogButtonBox*>();
        const QPushButton* ok = buttons ? buttons->button(QDialogButtonBox::Ok) : nullptr;
        const bool harmless = !qobject_cast<QFileDialog*>(dialog) && !qobject_cast<QMessageBox*>(dialog);
        if (harmless && ok && ok->isEnabled() && random_.chance(0.7))
            dialog->accept();
        else
            dialog->reject();
    }

    Editor& editor_;
    Random random_;
    QTimer answering_;
};

QString firstDifference(const std::string& text, const std::string& expected) {
    const std::size_t at = std::ranges::mismatch(text, expected).in1 - text.begin();
    return text == expected ? QString()
                            : QString::fromStdString("near " + text.substr(at - std::min<std::size_t>(at, 80), 160));
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void nothingCrashesAndEverythingUndoesAndSaves_data() {
        QTest::addColumn<QString>("example");
        QTest::addColumn<int>("seed");
        QStringList examples = exampleNames();
        examples.removeAll("crowd"); // Its size adds only time.
        const int more = qEnvironmentVariableIntValue("GRIDWRIGHT_THOROUGH");
        const int stride = more > 0 ? 1 : 3;
        for (int seed = 0; seed < examples.size() + more; seed += stride)
            QTest::addRow("%d", seed) << examples[seed % examples.size()] << seed;
    }

    void nothingCrashesAndEverythingUndoesAndSaves() {
        QFETCH(QString, example);
        QFETCH(int, seed);
        const Home home;
        Editor editor;
        editor.file().openExample(example);
        const std::string first = writeScenario(editor.document().scenario());
        bool replaced = false;
        connect(&editor.document(), &Document::replaced, [&] { replaced = true; });
        {
            Monkey monkey(editor, seed);
            for (int action = 0; action < 200 && !replaced; ++action)
                monkey.act();
        }
        const Scenario edited = editor.document().scenario();
        const auto reopened = readScenario(writeScenario(edited));
        QVERIFY2(reopened, reopened ? "" : reopened.error().message.c_str());
        QCOMPARE(firstDifference(writeScenario(*reopened), writeScenario(edited)), QString());
        QVERIFY(*reopened == edited);
        if (replaced) return; // The gallery opened another scenario.
        editor.document().history().setIndex(0);
        QCOMPARE(firstDifference(writeScenario(editor.document().scenario()), first), QString());
    }
};

QTEST_MAIN(MonkeyTest)
#include "monkey_test.moc"
