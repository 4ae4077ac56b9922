// Seeded random use of the whole window, in every workspace, during runs and from file to file.
// GRIDWRIGHT_THOROUGH=N tries N more seeds.
#include "support/editor/machines_editor.h"
#include "support/sample_game.h"
#include "support/test_main.h"

#include "app/editor/workspaces.h"
#include "app/files/disk.h"
#include "app/files/examples.h"
#include "widgets/kit/text.h"
#include "widgets/map/view/map_view.h"

#include <gridwright/base/random.h>
#include <gridwright/io/scenario_json.h>

#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QSignalSpy>

namespace monkey_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

QStringList smallExamples() {
    QStringList examples = exampleNames();
    examples.removeAll("crowd"); // Its size adds only time.
    return examples;
}

const Gallery& gallery() {
    static const Gallery entries = loadGallery();
    return entries;
}

void tryEntry(Editor& editor, int entry, const QString& command = "Try It") {
    editor.showWorkspace("patterns");
    editor.part<QLineEdit>("Search the gallery")->clear();
    auto* list = editor.part<QListWidget>("Entries");
    list->setCurrentItem(list->findItems(toQt(gallery()[entry].title), Qt::MatchExactly).back());
    editor.trigger(command);
}

class Monkey {
public:
    /// The only files that it opens and saves are a few in `home`.
    Monkey(Editor& editor, const Home& home, std::uint64_t seed) : editor_(editor), random_(seed) {
        for (const char* name : {"a.gridwright", "b.gridwright"})
            scenarios_ << home.put(name, anyExample());
        files_ = scenarios_ + QStringList{home.put("grid.txt", "S.#.\n...G\n"),
                                          home.put("chart.scxml", scxmlWith(ringsOfStates(20)))};
        SampleGame game;
        game.record();
        game.playTo(100);
        game.bookmark("seen");
        game.playTo(120);
        files_ << home.put("game.gwrun", game.recording);
        // A timer that has been started anew fires even while an answer has opened another dialog.
        answering_.setSingleShot(true);
        answering_.callOnTimeout([this] {
            answering_.start(1);
            answerDialog();
        });
        answering_.start(1);
    }

    void act() {
        const int choice = random_.below(100);
        if (choice < 4)
            editor_.showWorkspace(pick(workspaceKinds()).name);
        else if (choice < 7)
            useFile();
        else if (choice < 12)
            runCommand(editor_.menuBar()->actions()[viewMenu]);
        else if (choice < 37)
            runCommand(pick(editor_.menuBar()->actions().mid(1)));
        else if (choice < 52)
            pressKeys();
        else if (choice < 60)
            editMap();
        else
            use(editor_.centralWidget());
        QCoreApplication::processEvents();
    }

private:
    static constexpr int viewMenu = 2;

    template <typename Items>
    typename Items::value_type pick(const Items& items) {
        return items[random_.below(static_cast<int>(items.size()))];
    }

    std::string anyExample() { return *readText(examplePath(pick(smallExamples()))); }

    void useFile() {
        switch (random_.below(9)) {
        case 0: return editor_.trigger("New");
        case 1: return editor_.trigger("Open");
        case 2: return editor_.trigger("Save");
        case 3: return editor_.trigger("Save As");
        case 4: return editor_.trigger(pick(smallExamples()));
        case 5: return editor_.trigger(pick(DocumentFile::recentFiles() << "Open"));
        case 6: return changeOnDisk();
        default: return tryEntry(editor_, random_.below(static_cast<int>(gallery().size())));
        }
    }

    /// As another program would, and gives the editor the time to notice.
    void changeOnDisk() {
        if (!scenarios_.contains(editor_.file().path())) editor_.file().open(pick(scenarios_));
        if (!scenarios_.contains(editor_.file().path())) return;
        const QSignalSpy reloaded(&editor_.document(), &Document::replaced);
        QVERIFY(writeFile(editor_.file().path(), anyExample()));
        (void)QTest::qWaitFor([&] { return !reloaded.isEmpty(); }, 400);
    }

    /// Any command of that menu.
    void runCommand(QAction* action) {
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
        case 0:
            return dragThrough(target, QList{point, anyPoint(target)}.first(random_.between(1, 2)), Qt::RightButton);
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

    /// Barriers and links are too rare among all the commands to meet the other tools by chance.
    void editMap() {
        const QString workspace = editor_.workspace().objectName();
        if (workspace != "paths" && workspace != "world") return;
        if (workspace == "paths" && random_.chance(0.2)) editor_.trigger("Change Shape");
        editor_.trigger(pick(QStringList{"Barrier", "Next Kind of Barrier", "Link", "Link", "Select", "Eraser"}));
        for (int uses = 0; uses < 3; ++uses)
            use(editor_.workspace().centralWidget());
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
        if (const auto* box = qobject_cast<QMessageBox*>(dialog)) return pick(box->buttons())->click();
        if (auto* chooser = qobject_cast<QFileDialog*>(dialog)) return answerFileDialog(*chooser);
        const auto* buttons = dialog->findChild<QDialogButtonBox*>();
        const QPushButton* ok = buttons ? buttons->button(QDialogButtonBox::Ok) : nullptr;
        if (auto* shape = dialog->findChild<QComboBox*>("Shape")) shape->setCurrentIndex(random_.below(shape->count()));
        if (ok && ok->isEnabled() && random_.chance(0.7))
            dialog->accept();
        else
            dialog->reject();
    }

    void answerFileDialog(QFileDialog& dialog) {
        const bool opens = dialog.windowTitle() == "Open";
        if ((!opens && dialog.windowTitle() != "Save As") || random_.chance(0.1)) return dialog.reject();
        dialog.setOption(QFileDialog::DontConfirmOverwrite);
        choose(pick(opens ? files_ : scenarios_))(dialog);
    }

    Editor& editor_;
    Random random_;
    QStringList scenarios_;
    QStringList files_;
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
    void anExampleWithMoreSearchesOpensSideBySide() {
        const Home home;
        Editor editor;
        editor.start();
        editor.press(Qt::CTRL | Qt::Key_D);
        editor.press(Qt::CTRL | Qt::Key_5);
        editor.trigger("best-first");
        const auto views = editor.workspace().centralWidget()->findChildren<MapView*>();
        QCOMPARE(views.size(), 3);
        for (const MapView* view : views) {
            const Rect map = editor.document().map().grid.bounds();
            QTRY_VERIFY(view->isVisible() && view->projection().visibleCells().intersected(map) == map);
        }
    }

    /// The first seed has every option of every view on. The others use the window a little before each.
    void everyPatternAndExampleOpensOverTheOthers_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed <= qEnvironmentVariableIntValue("GRIDWRIGHT_THOROUGH") / 20; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void everyPatternAndExampleOpensOverTheOthers() {
        QFETCH(int, seed);
        const Home home;
        Editor editor;
        editor.start();
        std::vector<std::function<void()>> openings;
        for (int entry = 0; entry < std::ssize(gallery()); ++entry) {
            openings.emplace_back([&, entry] { tryEntry(editor, entry); });
            if (gallery()[entry].lessons.size() > 1)
                openings.emplace_back([&, entry] { tryEntry(editor, entry, "Try the Second Example"); });
        }
        for (const QString& example : smallExamples())
            openings.emplace_back([&, example] { editor.trigger(example); });
        Random random(seed);
        for (int i = static_cast<int>(openings.size()) - 1; i > 0; --i)
            std::swap(openings[i], openings[random.below(i + 1)]);

        QList<QAction*> options;
        for (const WorkspaceKind& kind : workspaceKinds()) {
            editor.showWorkspace(kind.name);
            for (QAction* command : editor.workspace().commands().view)
                options << (command->menu() ? command->menu()->actions().back() : command);
        }
        Monkey monkey(editor, home, seed);
        for (const auto& open : openings) {
            for (QAction* option : options)
                option->setChecked(seed == 0 || random.chance(0.5));
            for (int action = 0; seed > 0 && action < 8; ++action)
                monkey.act();
            if (QWidget* typing = QApplication::focusWidget()) typing->clearFocus();
            // So that the monkey is not asked, and cannot cancel.
            editor.document().history().setClean();
            LiveRun& run = LiveRun::of(editor.document());
            run.interrupt();
            run.pauseAndSend(command::MarkSaved{});
            QTRY_VERIFY(!run.isBusy());
            const QSignalSpy opened(&editor.file(), &DocumentFile::opened);
            open();
            QCoreApplication::processEvents();
            QCOMPARE(opened.size(), 1);
            QVERIFY(!editor.document().isModified());
        }
    }

    void nothingCrashesAndEverythingUndoesAndSaves_data() {
        QTest::addColumn<QString>("example");
        QTest::addColumn<int>("seed");
        const QStringList examples = smallExamples();
        const int more = qEnvironmentVariableIntValue("GRIDWRIGHT_THOROUGH");
        const int stride = more > 0 ? 1 : 5;
        for (int seed = 0; seed < examples.size() + more; seed += stride)
            QTest::addRow("%d", seed) << examples[seed % examples.size()] << seed;
    }

    void nothingCrashesAndEverythingUndoesAndSaves() {
        QFETCH(QString, example);
        QFETCH(int, seed);
        const Home home;
        Editor editor;
        std::string first;
        connect(&editor.file(), &DocumentFile::opened, [&] {
            first = writeScenario(editor.document().scenario());
            QVERIFY(!editor.document().isModified() && editor.document().history().count() == 0);
        });
        editor.file().openExample(example);
        {
            Monkey monkey(editor, home, seed);
            for (int action = 0; action < 200; ++action)
                monkey.act();
        }
        const Scenario edited = editor.document().scenario();
        const auto reopened = readScenario(writeScenario(edited));
        QVERIFY2(reopened, reopened ? "" : reopened.error().message.c_str());
        QCOMPARE(firstDifference(writeScenario(*reopened), writeScenario(edited)), QString());
        QVERIFY(*reopened == edited);
        editor.document().history().setIndex(0);
        QCOMPARE(firstDifference(writeScenario(editor.document().scenario()), first), QString());
    }
};

GRIDWRIGHT_TEST("monkey_test", MonkeyTest)

} // namespace monkey_test

#include "monkey_test.moc"
