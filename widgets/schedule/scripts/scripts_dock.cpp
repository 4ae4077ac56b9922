#include "widgets/schedule/scripts/scripts_dock.h"

#include "widgets/document/script_editor.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/form_dialog.h"
#include "widgets/kit/text.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QToolBar>

namespace gridwright {
namespace {

using namespace std::chrono_literals;

template <typename Definition>
const Definition* findByTitle(const std::vector<Definition>& items, const std::string& title) {
    // To make the title of each of 100,000 tasks would slow every keystroke.
    const std::size_t start = title.find('\'') + 1;
    const std::string name = title.substr(start, title.size() - start - 1);
    const auto found = std::ranges::find(items, name, &Definition::name);
    return found == items.end() || titleOf(*found) != title ? nullptr : &*found;
}

} // namespace

ScriptsDock::ScriptsDock(Document& document)
    : RunView(document, 250ms), choices_(new QComboBox), editor_(new ScriptEditor(document)), console_(new QLineEdit) {
    describeField(choices_, tr("Script"), tr("The scripts run in this order, once, in tick 0"));
    describeField(console_, tr("Console"), tr("Statements to run among the scripts' globals, in the next tick"));
    choices_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    console_->setPlaceholderText(tr("Run a line in the next tick, such as log(now())"));
    editor_->setAccessibleName(tr("Source"));
    editor_->offerBreakpoints(run());
    setFocusProxy(editor_);

    addCommand(
        makeAction(this, {tr("&Add Script"), tr("Add a script, which runs when the simulation starts"), "add"}, [this] {
            const ScriptDefinition added = newItem(authored().scripts);
            if (this->document().submit(tr("Add a script"), putItem(added))) showSource(titleOf(added), 1, 1);
        }));
    needScript_ = {addCommand(makeAction(this, {tr("Re&name Script…"), tr("Rename this script"), "options"},
                                         [this] { rename(); })),
                   addCommand(makeAction(this, {tr("&Remove Script"), tr("Remove this script"), "remove"}, [this] {
                       this->document().submit(tr("Remove a script"), removeItem(script_));
                   }))};
    addCommand(makeAction(
        this,
        {tr("Toggle &Breakpoint"), tr("Set or clear a breakpoint on the cursor's line"), "breakpoint", {Qt::Key_F9}},
        [this] { toggleBreakpoint(); }));
    stackIn(this, Qt::Vertical, {stacked(Qt::Horizontal, {choices_, makeButtonRow(commands())}), editor_, console_}, 1);
    addCommand(makeAction(this, {tr("C&lear Breakpoints"), tr("Clear the breakpoints of all scripts and tasks")},
                          [this] { run().setBreakpoints({}); }));

    connect(choices_, &QComboBox::activated, this,
            [this] { choose(choices_->currentData().toString().toStdString()); });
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
        title_.clear();
        script_ = {};
        followDocument();
    });
    followDocument();
}

/// Stays with the same script through a rename, and falls back on the first.
void ScriptsDock::followDocument() {
    const ScriptDefinition* script = findById(authored().scripts, script_);
    if (script ? titleOf(*script) == title_ : !title_.empty() && findByTitle(authored().tasks, title_))
        return listChoices();
    if (script) run().renameProgram(title_, titleOf(*script));
    if (!script && !authored().scripts.empty()) script = &authored().scripts.front();
    choose(script ? titleOf(*script) : "");
}

bool ScriptsDock::choose(const std::string& title) {
    std::optional<ScriptEditor::Source> source;
    const ScriptDefinition* script = findByTitle(authored().scripts, title);
    if (script)
        source = sourceOf(&Schedule::scripts, *script, {});
    else if (const TaskDefinition* task = findByTitle(authored().tasks, title))
        source = sourceOf(&Schedule::tasks, *task, {.kind = script::SourceKind::Body});
    else if (stoppedIn_ && script::programName(*stoppedIn_) == title)
        source = {{title, script::SourceKind::Body},
                  [program = stoppedIn_](const Scenario&) { return script::programSource(*program); }};
    else if (!title.empty())
        return false;

    title_ = title;
    script_ = script ? script->id : Id<ScriptDefinition>();
    editor_->setPlaceholderText(source ? tr("Write JavaScript here, such as every(1, () => log(now()));")
                                       : tr("There are no scripts yet. Add one with +."));
    editor_->setSource(std::move(source));
    for (QAction* action : needScript_)
        action->setEnabled(script != nullptr);
    listChoices();
    markStop();
    refreshSoon();
    return !title.empty();
}

void ScriptsDock::listChoices() {
    choices_->clear();
    for (const ScriptDefinition& script : authored().scripts)
        choices_->addItem(toQt(script.name), toQt(titleOf(script)));
    if (!script_ && !title_.empty()) choices_->addItem(toQt(title_), toQt(title_));
    choices_->setCurrentIndex(choices_->findData(toQt(title_)));
}

bool ScriptsDock::showSource(const std::string& title, int line, int column) {
    if (title.empty() || !choose(title)) return false;
    bringForward();
    editor_->goTo(line, column);
    return true;
}

void ScriptsDock::showStop(const script::ProgramPtr& program, int line) {
    stoppedIn_ = program;
    stoppedLine_ = line;
    if (program && script::programName(*program) != title_) choose(script::programName(*program));
    markStop();
}

QJsonValue ScriptsDock::sessionState() const {
    return QJsonObject{{"title", toQt(title_)}, {"line", editor_->cursorLine()}};
}

void ScriptsDock::restoreSession(const QJsonValue& state) {
    if (stoppedIn_) return; // The stopped line matters more.
    const std::string title = state["title"].toString().toStdString();
    if (!title.empty() && choose(title) && !editor_->isLoading()) editor_->showLine(state["line"].toInt());
}

void ScriptsDock::markStop() {
    editor_->setCurrentLine(stoppedIn_ && script::programName(*stoppedIn_) == title_ ? stoppedLine_ : 0);
}

void ScriptsDock::refresh() {
    if (run().isBusy()) return; // The frame's errors may be those of older text.
    const auto& errors = shown().history().errors;
    std::optional<Error> latest;
    for (std::size_t i = errors.size(); i-- > 0 && !latest;)
        if (errors[i].subject == title_) latest = Error{errors[i].text, errors[i].line, errors[i].column};
    editor_->setRunError(latest);
}

void ScriptsDock::rename() {
    ScriptDefinition script = *findById(authored().scripts, script_);
    FormDialog dialog(this, tr("Rename Script"));
    auto* name = dialog.add(tr("&Name"), new QLineEdit(toQt(script.name)));
    name->selectAll();
    if (dialog.exec() != QDialog::Accepted) return;
    script.name = name->text().toStdString();
    document().submit(tr("Rename a script"), putItem(std::move(script)));
}

void ScriptsDock::toggleBreakpoint() {
    auto* focused = qobject_cast<ScriptEditor*>(QApplication::focusWidget());
    ScriptEditor* editor = focused ? focused : editor_;
    editor->toggleBreakpoint(editor->cursorLine());
}

} // namespace gridwright
