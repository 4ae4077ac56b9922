#include "widgets/world/items/item_docks.h"

#include "widgets/document/script_editor.h"
#include "widgets/document/session_json.h"

#include <gridwright/world/agents/agent_inspection.h>

#include <QComboBox>
#include <QToolBar>

namespace gridwright {

using namespace std::chrono_literals;

CodeDock::CodeDock(WorldSelection& selection)
    : RunView(selection.document(), 100ms), selection_(selection), choices_(new QComboBox),
      editor_(new ScriptEditor(selection.document())) {
    describeField(choices_, tr("Code"), tr("The brain scripts and the abilities"));
    choices_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    editor_->setAccessibleName(tr("Agent source"));
    QAction* add = makeAction(this, {tr("Add"), tr("Add a brain script"), "add"},
                              [this] { addWorldItem(selection_, newItem(scenario(), selection_.world().scripts)); });
    stackIn(this, Qt::Vertical, {stacked(Qt::Horizontal, {choices_, makeButtonRow({add})}), editor_}, 1);
    setFocusProxy(editor_);

    connect(choices_, &QComboBox::activated, this, [this](int index) { selection_.choose(listed_[index]); });
    connect(&selection, &WorldSelection::itemChosen, this, [this] { display(selection_.item()); });
    connect(&selection, &WorldSelection::agentsSelected, this, [this] {
        if (const auto view = viewAgent(run().simulation(), selection_.agent()); view && !selection_.isRestoring())
            if (const auto* script = std::get_if<Id<BrainScript>>(&view->brain)) display(*script);
        refreshSoon();
    });
    connect(&document(), &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::World)) followDocument();
    });
    document().session().keep(
        "code", this, [this] { return itemToJson(scenario(), referenceTo(item_)); },
        [this](const QJsonValue& title) {
            if (const auto found = findWorldItem(selection_.world(), itemFromJson(scenario(), title))) display(*found);
        });
    followDocument();
}

void CodeDock::goTo(int line, int column) {
    editor_->goTo(line, column);
}

void CodeDock::followDocument() {
    listed_.clear();
    choices_->clear();
    const auto list = [this](const auto& items) {
        for (const auto& item : items) {
            listed_.emplace_back(item.id);
            choices_->addItem(toQt(titleOf(item)));
        }
    };
    list(selection_.world().scripts);
    list(selection_.world().abilities);
    editor_->setPlaceholderText(
        listed_.empty() ? tr("There are no brain scripts yet. Add one with +, and choose it as a type's brain.")
                        : tr("Write JavaScript here, such as wander(5);"));
    if (!listed_.empty()) return display(std::ranges::count(listed_, item_) > 0 ? item_ : listed_.front());
    item_ = {};
    editor_->setSource(std::nullopt);
}

/// Anything without source leaves the editor as it is.
void CodeDock::display(WorldItem item) {
    const auto found = std::ranges::find(listed_, item);
    if (found == listed_.end()) return;
    choices_->setCurrentIndex(static_cast<int>(found - listed_.begin()));
    if (std::exchange(item_, item) == item) return;
    editor_->setSource(sourceOf(scenario(), referenceTo(item)));
    refreshSoon();
}

void CodeDock::refresh() {
    const ItemRef item = referenceTo(item_);
    int line = 0;
    if (const auto view = viewAgent(shown(), selection_.agent()))
        for (const AgentTimer& timer : view->timers)
            if (item && timer.item == item) line = timer.line;
    editor_->setCurrentLine(editor_->hasFocus() ? 0 : line); // The mark moves the cursor.
    editor_->setRunError(shown().history().latestErrorIn(item));
}

} // namespace gridwright
