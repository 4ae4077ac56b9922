#include "widgets/schedule/scripts/functions_dock.h"

#include "widgets/document/field_rows.h"
#include "widgets/document/script_editor.h"
#include "widgets/document/session_json.h"
#include "widgets/kit/text.h"

#include <gridwright/script/debug.h>

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolBar>

namespace gridwright {

using namespace std::chrono_literals;

FunctionsDock::FunctionsDock(Document& document)
    : RunView(document, 250ms), choices_(new QComboBox),
      sheet_(new PropertySheet(tr("Declaration"), {}, PropertySheet::Editors::Open)),
      editor_(new ScriptEditor(document)), form_(stacked(Qt::Vertical, {sheet_, titled(tr("Stand-in"), editor_)}, 1)),
      hint_(makePlainLabel(tr("A game function is one that your game provides, such as hasItem(name), and that scripts "
                              "and charts call.\n\nAdd one with +, and write a stand-in for it, so that the scenario "
                              "also runs here without the game."))) {
    describeField(choices_, tr("Game function"), tr("The functions that the game provides to scripts and charts"));
    choices_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    editor_->setAccessibleName(tr("Stand-in"));
    editor_->setPlaceholderText(tr("What runs where no game provides it, such as return true;"));
    editor_->offerBreakpoints(run());
    hint_->setAccessibleName(tr("About game functions"));
    hint_->setAlignment(Qt::AlignCenter);
    hint_->setMargin(12);
    hint_->setForegroundRole(QPalette::PlaceholderText);

    addCommand({tr("Add Game &Function"), tr("Declare a function that the game provides"), "add"}, [this] { add(); });
    onFunction_ = {addCommand({tr("Rename &Game Function"), tr("Rename this game function"), "options"},
                              [this] { startRenaming(); }),
                   addCommand({tr("Remo&ve Game Function"), tr("Remove this game function"), "remove"}, [this] {
                       sheet_->dropTyping();
                       submit(tr("Remove a game function"), removeItem(chosen_));
                   })};
    stackIn(this, Qt::Vertical,
            {stacked(Qt::Horizontal, {choices_, makeButtonRow(commands())}), stacked(Qt::Vertical, {form_, hint_})}, 1);

    connect(choices_, &QComboBox::activated, this, [this](int index) { choose(definitions().functions[index].id); });
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::Schedule)) followDocument();
    });
    connect(&document, &Document::replaced, this, [this] {
        chosen_ = {};
        declared_.reset();
        followDocument();
    });
    followDocument();
}

/// Falls back on the first function once the one that is shown has gone.
void FunctionsDock::followDocument() {
    const std::vector<HostFunction>& functions = definitions().functions;
    if (!chosen()) chosen_ = functions.empty() ? Id<HostFunction>() : functions.front().id;
    choices_->clear();
    for (const HostFunction& each : functions)
        choices_->addItem(QString("%1(%2)").arg(toQt(each.name), toQt(each.parameters)));
    const HostFunction* function = chosen();
    choices_->setCurrentIndex(function ? static_cast<int>(function - functions.data()) : -1);
    form_->setVisible(function != nullptr);
    hint_->setVisible(!function);
    for (QAction* action : onFunction_)
        action->setEnabled(function != nullptr);
    if (!function) return declared_.reset();

    HostFunction declared = *function;
    declared.source.clear();
    if (declared_ == declared) return;
    const bool isAnother = !declared_ || declared_->id != declared.id;
    declared_ = declared;
    sheet_->setRows(
        hostFunctionRows(scenario(), declared, [this](const HostFunction& edited) { return change(edited); }));
    if (isAnother) sheet_->dropTyping();
    editor_->setSource(sourceOf(scenario(), chosen_)); // Anew, as the parameters may have changed.
    editor_->setCurrentLine(stoppedIn_ == chosen_ ? stoppedLine_ : 0);
    refreshSoon();
}

bool FunctionsDock::choose(ItemRef item) {
    if (!findById(definitions().functions, item.as<HostFunction>())) return false;
    chosen_ = item.as<HostFunction>();
    followDocument();
    return true;
}

void FunctionsDock::add() {
    finishTyping(); // Or what was typed for the chosen function would go to the new one.
    const std::vector<HostFunction>& functions = definitions().functions;
    HostFunction added{unusedId(scenario(), functions)};
    std::size_t number = functions.size();
    do
        added.name = concat("gameFunction", ++number);
    while (std::ranges::count(functions, added.name, &HostFunction::name) > 0);
    if (submit(tr("Add a game function"), putItem(added)) && choose(added.id)) startRenaming();
}

void FunctionsDock::startRenaming() {
    bringForward();
    auto* name = static_cast<QLineEdit*>(sheet_->editor(0));
    name->setFocus();
    name->selectAll();
}

Status FunctionsDock::change(HostFunction edited) {
    Schedule trial{.functions = definitions().functions};
    HostFunction* old = findById(trial.functions, edited.id);
    if (!old) return {}; // The form lost the focus as its function went.
    edited.source = old->source;
    const QString step = edited.name != old->name ? tr("Rename a game function") : tr("Change a game function");
    *old = edited;
    // Checked here, so that the sheet shows a fault beneath the text that has it.
    if (Status valid = checkSchedule(trial); !valid) return valid;
    submit(step, putItem(std::move(edited)));
    return {};
}

bool FunctionsDock::showSource(ItemRef item, int line, int column) {
    if (!choose(item)) return false;
    if (line == 0) {
        startRenaming(); // A problem with no line is one with the name.
    } else {
        bringForward();
        editor_->goTo(line, column);
    }
    return true;
}

bool FunctionsDock::showStop(const script::ProgramPtr& program, int line) {
    stoppedIn_ = program ? script::programItem(*program) : ItemRef();
    stoppedLine_ = line;
    const bool isHere = choose(stoppedIn_);
    editor_->setCurrentLine(isHere ? line : 0);
    return isHere;
}

QJsonValue FunctionsDock::sessionState() const {
    return itemToJson(scenario(), chosen_);
}

void FunctionsDock::restoreSession(const QJsonValue& state) {
    if (!stoppedIn_) choose(itemFromJson(scenario(), state));
}

void FunctionsDock::refresh() {
    // While the run is busy, the frame's errors may be those of older text.
    if (chosen_ && !run().isBusy()) editor_->setRunError(shown().history().latestErrorIn(chosen_));
}

} // namespace gridwright
