#include "widgets/schedule/scripts/script_docks.h"

#include "widgets/document/script_editor.h"
#include "widgets/document/session_json.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/form_dialog.h"
#include "widgets/kit/text.h"

#include <gridwright/scenario/sources.h>

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QToolBar>

namespace gridwright {

using namespace std::chrono_literals;

ScriptsDock::ScriptsDock(Document& document)
    : RunView(document, 250ms), choices_(new QComboBox), editor_(new ScriptEditor(document)), console_(new QLineEdit) {
    describeField(choices_, tr("Script"), tr("The scripts run in this order, once, in tick 0"));
    describeField(console_, tr("Console"), tr("Statements to run among the scripts' globals, in the next tick"));
    choices_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    console_->setPlaceholderText(tr("Run a line in the next tick, such as log(now())"));
    editor_->setAccessibleName(tr("Source"));
    editor_->offerBreakpoints(run());
    setFocusProxy(editor_);

    addCommand({tr("&Add Script"), tr("Add a script, which runs when the simulation starts"), "add"}, [this] {
        const ScriptDefinition added = newItem(scenario(), definitions().scripts);
        if (submit(tr("Add a script"), putItem(added))) showSource(added.id, 1, 1);
    });
    scriptCommands_ = {addCommand({tr("Re&name Script…"), tr("Rename this script"), "options"}, [this] { rename(); }),
                       addCommand({tr("&Remove Script"), tr("Remove this script"), "remove"},
                                  [this] { submit(tr("Remove a script"), removeItem(item_.as<ScriptDefinition>())); })};
    addCommand(
        {tr("Toggle &Breakpoint"), tr("Set or clear a breakpoint on the cursor's line"), "breakpoint", Qt::Key_F9},
        [this] { toggleBreakpoint(); });
    stackIn(this, Qt::Vertical, {stacked(Qt::Horizontal, {choices_, makeButtonRow(commands())}), editor_, console_}, 1);
    addCommand({tr("C&lear Breakpoints"), tr("Clear the breakpoints of all scripts and tasks")},
               [this] { run().setBreakpoints(&Breakpoints::lines, {}); });

    connect(choices_, &QComboBox::activated, this, [this](int index) {
        if (index < std::ssize(definitions().scripts)) choose(definitions().scripts[index].id);
    });
    connect(console_, &QLineEdit::returnPressed, this, [this] {
        const RunCode code{console_->text().toStdString()};
        if (checkInput(code)) console_->clear();
        if (!code.source.empty()) run().act(code);
    });
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::Schedule)) followDocument();
    });
    connect(&document, &Document::replaced, this, [this] {
        console_->clear();
        item_ = {};
        followDocument();
    });
    followDocument();
}

/// Falls back on the first script once the one that is shown has gone.
void ScriptsDock::followDocument() {
    if (isEditable(item_)) return listChoices();
    choose(definitions().scripts.empty() ? ItemRef() : definitions().scripts.front().id);
}

bool ScriptsDock::isEditable(ItemRef item) const {
    return (item.as<ScriptDefinition>() || item.as<TaskDefinition>()) && findSource(scenario(), item);
}

bool ScriptsDock::choose(ItemRef item) {
    std::optional<ScriptEditor::Source> source;
    if (isEditable(item))
        source = sourceOf(scenario(), item);
    else if (isStoppedIn(item))
        source = {{script::programName(*stoppedIn_), script::SourceKind::Body, {}, item},
                  [program = stoppedIn_](const Scenario&) { return script::programSource(*program); }};
    else if (item)
        return false;

    item_ = item;
    readOnly_ = source && !source->write ? stoppedIn_ : nullptr;
    editor_->setPlaceholderText(source ? tr("Write JavaScript here, such as every(1, () => log(now()));")
                                       : tr("There are no scripts yet. Add one with +."));
    editor_->setSource(std::move(source));
    for (QAction* action : scriptCommands_)
        action->setEnabled(findById(definitions().scripts, item_.as<ScriptDefinition>()) != nullptr);
    listChoices();
    markStop();
    refreshSoon();
    return item || readOnly_;
}

/// The scripts, and after them any other source that is shown.
void ScriptsDock::listChoices() {
    const auto& scripts = definitions().scripts;
    choices_->clear();
    for (const ScriptDefinition& each : scripts)
        choices_->addItem(toQt(each.name));
    const auto position =
        std::ranges::find(scripts, item_.as<ScriptDefinition>(), &ScriptDefinition::id) - scripts.begin();
    const bool shown = item_ || readOnly_;
    if (shown && position == std::ssize(scripts))
        choices_->addItem(toQt(readOnly_ ? script::programName(*readOnly_) : titleOf(scenario(), item_)));
    choices_->setCurrentIndex(shown ? static_cast<int>(position) : -1);
}

bool ScriptsDock::showSource(ItemRef item, int line, int column) {
    if ((!item && !isStoppedIn(item)) || !choose(item)) return false;
    bringForward();
    editor_->goTo(line, column);
    return true;
}

void ScriptsDock::showStop(const script::ProgramPtr& program, int line) {
    stoppedIn_ = program;
    stoppedLine_ = line;
    if (program && !showsStop()) choose(script::programItem(*program));
    markStop();
}

QJsonValue ScriptsDock::sessionState() const {
    return QJsonObject{{"title", itemToJson(scenario(), item_)}, {"line", editor_->cursorLine()}};
}

void ScriptsDock::restoreSession(const QJsonValue& state) {
    if (stoppedIn_) return; // The stopped line matters more.
    const ItemRef item = itemFromJson(scenario(), state["title"]);
    if (item && choose(item) && !editor_->isLoading()) editor_->showLine(state["line"].toInt());
}

void ScriptsDock::markStop() {
    editor_->setCurrentLine(showsStop() ? stoppedLine_ : 0);
}

void ScriptsDock::refresh() {
    // While the run is busy, the frame's errors may be those of older text.
    if (!run().isBusy()) editor_->setRunError(shown().history().latestErrorIn(item_));
}

void ScriptsDock::rename() {
    ScriptDefinition script = *findById(definitions().scripts, item_.as<ScriptDefinition>());
    FormDialog dialog(this, tr("Rename Script"));
    auto* name = dialog.add(tr("&Name"), new QLineEdit(toQt(script.name)));
    name->selectAll();
    if (dialog.exec() != QDialog::Accepted) return;
    script.name = name->text().toStdString();
    submit(tr("Rename a script"), putItem(std::move(script)));
}

void ScriptsDock::toggleBreakpoint() {
    auto* focused = qobject_cast<ScriptEditor*>(QApplication::focusWidget());
    ScriptEditor* editor = focused ? focused : editor_;
    editor->toggleBreakpoint(editor->cursorLine());
}

} // namespace gridwright
