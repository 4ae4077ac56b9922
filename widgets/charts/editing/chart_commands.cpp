#include "widgets/charts/editing/chart_commands.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/form_dialog.h"
#include "widgets/kit/text.h"

#include <gridwright/chart/editing/arranging.h>
#include <gridwright/chart/model/chart.h>
#include <gridwright/io/scxml.h>

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>

namespace gridwright {

ChartCommands::ChartCommands(ChartSelection& selection, ChartCanvas& canvas)
    : selection_(selection), canvas_(canvas), tool_(selection, canvas), states_(selection, canvas, tool_) {
    buildTools();
    buildEditing();
    buildParts();
    buildViewing();
}

void ChartCommands::buildTools() {
    const std::array<std::pair<ActionSpec, EditTool::Mode>, 8> specs{{
        {{tr("S&elect"), tr("Select, move, nest and resize states, and drag arrows out of their dots"), "select",
          Qt::Key_R},
         {}},
        {{tr("&Transition"), tr("Drag from one state to another"), "transition", Qt::Key_T}, {.connects = true}},
        {{tr("&State"), tr("Click to add a state, inside another if you like"), "state", Qt::Key_S},
         {StateKind::State}},
        {{tr("&Parallel State"), tr("Click to add a state whose regions are all active at once"), "state-parallel",
          Qt::Key_P},
         {StateKind::Parallel}},
        {{tr("&Final State"), tr("Click to add a state that ends its parent"), "state-final", Qt::Key_F},
         {StateKind::Final}},
        {{tr("&History"), tr("Click in a state to add a mark that resumes the child it last had"), "state-history",
          Qt::Key_H},
         {StateKind::ShallowHistory}},
        {{tr("&Deep History"), tr("Click in a state to add a mark that resumes all the descendants it last had"),
          "state-deep-history", Qt::Key_D},
         {StateKind::DeepHistory}},
        {{tr("&Initial Marker"), tr("Click in a state to add a starting point whose transition can have actions"),
          "state-initial", Qt::Key_I},
         {StateKind::Initial}},
    }};
    auto* group = new QActionGroup(this);
    for (const auto& [spec, mode] : specs)
        tools_ << group->addAction(makeToggle(this, spec, [this, chosen = mode](bool on) {
            if (on) tool_.setMode(chosen);
        }));
    tools_.front()->setChecked(true);
    connect(&tool_, &EditTool::modeEnded, this, [this] { tools_.front()->setChecked(true); });
}

void ChartCommands::buildEditing() {
    QAction* cutting =
        makeAction(this, {tr("Cu&t"), tr("Move the selected states to the clipboard"), "", QKeySequence::Cut}, [this] {
            if (copy()) remove(tr("Cut"));
        });
    QAction* copying = makeAction(this, {tr("&Copy"), tr("Copy the selected states as SCXML"), "", QKeySequence::Copy},
                                  [this] { copy(); });
    QAction* removing = makeAction(
        this,
        {tr("&Delete"), tr("Delete the selected states and transitions"), "", QKeySequence::Delete, Qt::Key_Backspace},
        [this] { remove(tr("Delete")); });
    editing_ = {
        cutting, copying,
        makeAction(this, {tr("&Paste"), tr("Paste states, or any SCXML, at the pointer"), "", QKeySequence::Paste},
                   [this] { paste(); }),
        removing, makeAction(this, {tr("Select &All"), tr("Select every state"), "", QKeySequence::SelectAll}, [this] {
            ChartParts all;
            for (const ChartState& state : selection_.chart().states)
                all.insert(state.id);
            selection_.select(std::move(all));
        })};
    for (QAction* action : {cutting, copying})
        selection_.enableWhen(action, [this] { return !selection_.states().empty(); });
    selection_.enableWhen(removing, [this] { return !selection_.parts().empty(); });
}

void ChartCommands::buildParts() {
    QAction* rename = makeAction(
        this,
        {tr("Re&name"), tr("Type over a state's name, everywhere that it is used, or over a transition's trigger"), "",
         Qt::Key_F2},
        [this] { tool_.editText(selection_.single()); });
    QAction* initial = makeAction(this, {tr("Ma&ke Initial"), tr("Start the selected state's parent in it")}, [this] {
        selection_.edit(tr("Change the initial state"),
                        [this](Chart& chart) { return makeInitial(chart, selection_.single().state); });
    });
    QAction* renameEvent =
        makeAction(this,
                   {tr("Rename &Event…"), tr("Rename an event wherever the chart waits for it, raises it or sends it"),
                    "", Qt::SHIFT | Qt::Key_F2},
                   [this] { askToRenameEvent(); });
    QAction* unbend = makeAction(
        this, {tr("Un&bend"), tr("Let the selected arrows find their own way again"), "", Qt::Key_U}, [this] {
            selection_.edit(tr("Unbend arrows"), [this](Chart& chart) {
                for (ChartTransition& transition : chart.transitions)
                    if (selection_.parts().contains(transition.id)) setBend(transition, std::nullopt);
                return Status();
            });
        });
    layOut_ = makeAction(this, {tr("&Lay Out"), tr("Place and size every state anew"), "layout", Qt::CTRL | Qt::Key_L},
                         [this] { layOut(); });
    parts_ = {rename, initial, unbend, renameEvent, layOut_};
    selection_.enableWhen(unbend, [this] {
        return std::ranges::any_of(selection_.chart().transitions, [this](const ChartTransition& transition) {
            return bendOf(transition) && selection_.parts().contains(transition.id);
        });
    });
    selection_.enableWhen(rename, [this] { return static_cast<bool>(selection_.single()); });
    selection_.enableWhen(initial, [this] { return static_cast<bool>(selection_.single().state); });
    for (QAction* action : {renameEvent, layOut_})
        selection_.enableWhen(action, [this] { return selection_.chart().states.size() > 1; });
}

void ChartCommands::buildViewing() {
    fit_ = makeAction(this, {tr("&Fit the Chart"), tr("Show the whole chart"), "fit", Qt::CTRL | Qt::Key_Slash},
                      [this] { canvas_.fit(); });
    viewing_ = {
        makeAction(this, {tr("Zoom &In"), tr("Enlarge the chart"), "", QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal},
                   [this] { canvas_.setZoom(canvas_.zoom() * 1.25); }),
        makeAction(this, {tr("Zoom O&ut"), tr("Shrink the chart"), "", QKeySequence::ZoomOut},
                   [this] { canvas_.setZoom(canvas_.zoom() / 1.25); }),
        makeAction(this, {tr("Reset &Zoom"), tr("Show the chart at 100%"), "", Qt::CTRL | Qt::Key_0},
                   [this] { canvas_.setZoom(1); }),
        fit_};
}

void ChartCommands::setContextActions(const QList<QAction*>& actions) {
    canvas_.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&canvas_, &QWidget::customContextMenuRequested, this, [this, actions](QPoint pixel) {
        menuPoint_ = canvas_.toScene(pixel);
        // The menu key opens it in the middle of the canvas, for what is already selected.
        const bool pointed = canvas_.hover() && QLineF(canvas_.toPixel(*canvas_.hover()), pixel).length() < 2;
        if (const ChartPart part = canvas_.partAt(*menuPoint_); pointed && !selection_.parts().contains(part))
            selection_.select({part});
        QMenu menu(&canvas_);
        menu.setToolTipsVisible(true);
        menu.addActions(actions);
        menu.exec(canvas_.mapToGlobal(pixel));
        menuPoint_.reset();
    });
}

bool ChartCommands::copy() {
    const auto text =
        waitForResult(&canvas_, tr("Copying…"), [&chart = selection_.chart(), states = selection_.states()](Progress&) {
            Chart placed = chart;
            completeLayout(placed, chartFont());
            return toQt(writeScxml(copyStates(placed, states)));
        });
    if (text) QApplication::clipboard()->setText(*text);
    return text.has_value();
}

void ChartCommands::paste() {
    const std::optional<QPointF> pointer = menuPoint_ ? menuPoint_ : canvas_.hover();
    std::vector<StateId> pasted;
    const auto operation = [&, text = QApplication::clipboard()->text(), selected = selection_.parts(),
                            scene = canvas_.scene()](Chart& chart) -> Status {
        Result<Chart> copied = readScxml(text.toStdString());
        if (!copied && text.contains("<scxml"))
            return Error{"the clipboard's SCXML cannot be read: " + copied.error().describe()};
        if (!copied || copied->states.size() == 1) return Error{"the clipboard holds no states"};
        completeLayout(*copied, chartFont());
        // With the pointer elsewhere, they go below the chart, where they cover nothing.
        const ChartPoint corner = snapToGrid(pointer.value_or(scene->extent().bottomLeft() + QPointF(40, 20)));
        const StateKind kind = copied->states[1].kind;
        const ChartState* parent = findById(chart.states, pointer ? scene->containerAt(*pointer, kind) : StateId{});
        StateId container = parent ? parent->id : chart.root().id;
        // Copy and then paste, without moving the pointer, should not nest a state in itself.
        if (parent && selected.contains(container) && !menuPoint_ && !isPseudoState(kind)) container = parent->parent;
        auto states =
            pasteStates(chart, *std::move(copied), container, corner - sceneBounds(chart, container).topLeft());
        if (!states) return states.error();
        pasted = *std::move(states);
        return {};
    };
    if (!selection_.editOnWorker(&canvas_, tr("Paste"), tr("Pasting…"), operation)) return;
    selection_.select({pasted.begin(), pasted.end()});
    if (!pointer) canvas_.reveal(pasted.front());
}

void ChartCommands::remove(const QString& name) {
    selection_.edit(name, [this](Chart& chart) {
        std::erase_if(chart.transitions,
                      [&](const ChartTransition& one) { return selection_.parts().contains(one.id); });
        removeStates(chart, selection_.states());
        return Status();
    });
}

void ChartCommands::askToRenameEvent() {
    const QStringList names = toQtList(eventNames(selection_.chart()));
    if (names.isEmpty()) return emit selection_.document().rejected(tr("This chart has no events to rename."));
    const ChartTransition* selected = findById(selection_.chart().transitions, selection_.single().transition);
    const qsizetype current =
        selected && !selected->events.empty() ? names.indexOf(toQt(descriptorStem(selected->events.front()))) : 0;

    FormDialog dialog(&canvas_, tr("Rename Event"));
    const QComboBox* from = dialog.addChoice(tr("&Event"), names, std::max<int>(current, 0));
    QLineEdit* to = dialog.add(tr("&New name"), new QLineEdit);
    const auto operation = [&](Chart& chart) {
        return renameEvent(chart, from->currentText().toStdString(), to->text().trimmed().toStdString());
    };
    dialog.setValidator([&] {
        Chart none;
        return to->text().isEmpty() ? Error{"type the new name"} : operation(none);
    });
    if (dialog.exec() == QDialog::Accepted) selection_.edit(tr("Rename an event"), operation);
}

void ChartCommands::layOut() {
    const auto operation = [](Chart& chart) {
        layOutChart(chart, chartFont());
        return Status();
    };
    if (selection_.editOnWorker(&canvas_, tr("Lay out the chart"), tr("Laying out the chart…"), operation))
        canvas_.fit();
}

} // namespace gridwright
