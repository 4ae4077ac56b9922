#include "widgets/charts/editing/state_commands.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/form_dialog.h"
#include "widgets/kit/text.h"

#include <gridwright/base/text.h>
#include <gridwright/chart/editing/arranging.h>
#include <gridwright/chart/model/chart_index.h>
#include <gridwright/io/chart_notation.h>

#include <QCompleter>
#include <QLineEdit>

namespace gridwright {
namespace {

QStringList stateNames(const Chart& chart) {
    QStringList names;
    for (const ChartState& state : chart.states)
        if (!state.name.empty()) names << toQt(state.name);
    return names;
}

QLineEdit* addStateField(FormDialog& dialog, const QString& label, const Chart& chart) {
    QLineEdit* field = dialog.add(label, new QLineEdit);
    field->setCompleter(new QCompleter(stateNames(chart), field));
    field->completer()->setFilterMode(Qt::MatchContains);
    field->completer()->setCaseSensitivity(Qt::CaseInsensitive);
    return field;
}

std::string textOf(const QLineEdit* field) {
    return field->text().trimmed().toStdString();
}

} // namespace

StateCommands::StateCommands(ChartSelection& selection, ChartCanvas& canvas, EditTool& tool)
    : selection_(selection), canvas_(canvas), tool_(tool) {
    QAction* beside = makeAction(this, {tr("&Add State"), tr("Add a state next to the selected one"), "", Qt::Key_A},
                                 [this] { add(StateKind::State, false); });
    QAction* inside = makeAction(
        this, {tr("Add State In&side"), tr("Add a state inside the selected one"), "", Qt::SHIFT | Qt::Key_A},
        [this] { add(StateKind::State, true); });
    QAction* connecting =
        makeAction(this,
                   {tr("A&dd Transition…"), tr("Lead from the selected state to one that you name, old or new"), "",
                    Qt::SHIFT | Qt::Key_T},
                   [this] { addTransition(); });
    QAction* nesting = makeAction(
        this, {tr("M&ove Into…"), tr("Put the selected states inside one that you name, or free them"), "", Qt::Key_M},
        [this] { moveInto(); });
    const QList<QAction*> navigating{
        makeAction(this, {tr("&Find State…"), tr("Go to a state by its name"), "search", QKeySequence::Find},
                   [this] { find(); }),
        makeAction(this, {tr("Select Ne&xt Part"), tr("Go through the states and their transitions"), "", Qt::Key_N},
                   [this] { selectNext(1); }),
        makeAction(this,
                   {tr("Select &Previous Part"), tr("Go back through the states and their transitions"), "",
                    Qt::SHIFT | Qt::Key_N},
                   [this] { selectNext(-1); })};
    actions_ = QList{beside, inside, connecting, nesting} + navigating;
    for (QAction* action : {inside, connecting})
        selection.enableWhen(action, [this] { return static_cast<bool>(selection_.single().state); });
    selection.enableWhen(nesting, [this] { return !selection_.states().empty(); });
    for (QAction* action : navigating)
        selection.enableWhen(action, [this] { return selection_.chart().states.size() > 1; });
    connect(&tool, &EditTool::confirmed, this, &StateCommands::confirm);
}

void StateCommands::confirm(EditTool::Mode mode) {
    if (mode.adds)
        add(*mode.adds, false);
    else if (mode.connects && selection_.single().state)
        addTransition();
    else
        tool_.editText(selection_.single());
}

void StateCommands::add(StateKind kind, bool inside) {
    Chart placed = selection_.chart();
    completeLayout(placed, chartFont());
    const ChartState* selected = findById(placed.states, selection_.single().state);
    if (!selected) return tool_.add(kind, placed.root().id, findFreeSpot(placed, placed.root().id));
    // A history or an initial marker cannot stand at the top.
    if (inside || !canContain(findById(placed.states, selected->parent)->kind, kind))
        return tool_.add(kind, selected->id, findFreeSpot(placed, selected->id));
    tool_.add(kind, selected->parent, findFreeSpot(placed, selected->parent, selected->id));
}

void StateCommands::addTransition() {
    const ChartState source = *findById(selection_.chart().states, selection_.single().state);
    FormDialog dialog(&canvas_, tr("Add Transition"));
    QLineEdit* to = addStateField(dialog, tr("&Leads to"), selection_.chart());
    to->setPlaceholderText(tr("a state, or a new name"));
    QLineEdit* trigger = dialog.add(tr("&Trigger"), new QLineEdit);
    trigger->setPlaceholderText(tr("event [guard], or after 2 s"));
    dialog.setFieldEnabled(trigger, !isPseudoState(source.kind));
    dialog.setValidator([&]() -> Status {
        if (textOf(to).empty()) return Error{"type the name of the state that it leads to"};
        if (!selection_.chart().stateNamed(textOf(to)))
            if (Status name = checkStateName(selection_.chart(), textOf(to)); !name) return name;
        ChartTransition tried;
        return setLabel(tried, textOf(trigger));
    });
    if (dialog.exec() != QDialog::Accepted) return;
    TransitionId added;
    StateId created;
    const auto operation = [&](Chart& chart) -> Status {
        if (!chart.stateNamed(textOf(to))) {
            const auto state =
                addStateAt(chart, source.parent, StateKind::State, findFreeSpot(chart, source.parent, source.id));
            if (!state) return state.error();
            created = *state;
            findById(chart.states, created)->name = textOf(to);
            fitText(chart, created, chartFont());
        }
        const auto transition = connectStates(chart, source.id, chart.stateNamed(textOf(to))->id);
        if (!transition) return transition.error();
        added = *transition;
        return textOf(trigger).empty() ? Status() : setLabel(*findById(chart.transitions, added), textOf(trigger));
    };
    if (selection_.edit(tr("Add a transition"), operation)) selection_.jumpTo(created ? ChartPart(created) : added);
}

void StateCommands::moveInto() {
    FormDialog dialog(&canvas_, tr("Move Into"));
    QLineEdit* name = addStateField(dialog, tr("&State"), selection_.chart());
    name->setPlaceholderText(tr("none, for the top"));
    const auto container = [&](const Chart& chart) {
        return textOf(name).empty() ? &chart.root() : chart.stateNamed(textOf(name));
    };
    dialog.setValidator([&] {
        return container(selection_.chart()) ? Status() : Error{concat("no state is called \"", textOf(name), '"')};
    });
    if (dialog.exec() != QDialog::Accepted) return;
    const std::vector<StateId> states = selection_.states();
    const auto operation = [&](Chart& chart) { return moveStatesInto(chart, states, container(chart)->id); };
    if (selection_.edit(tr("Move states"), operation)) canvas_.reveal(states.front());
}

void StateCommands::find() {
    FormDialog dialog(&canvas_, tr("Find State"));
    const QLineEdit* field = addStateField(dialog, tr("&Name"), selection_.chart());
    if (dialog.exec() != QDialog::Accepted) return;
    const QStringList names = stateNames(selection_.chart());
    const QString wanted = field->text().trimmed();
    const QString name = names.contains(wanted) ? wanted : names.filter(wanted, Qt::CaseInsensitive).value(0);
    if (name.isEmpty()) return emit selection_.document().rejected(tr("No state's name has \"%1\" in it.").arg(wanted));
    selection_.jumpTo(selection_.chart().stateNamed(name.toStdString())->id);
}

void StateCommands::selectNext(int direction) {
    const Chart& chart = selection_.chart();
    const ChartIndex index(chart);
    std::vector<ChartPart> parts;
    for (int state = 1; state < index.size(); ++state) {
        parts.emplace_back(chart.states[state].id);
        for (const int transition : index.transitionsFrom(state))
            parts.emplace_back(chart.transitions[transition].id);
    }
    if (direction < 0) std::ranges::reverse(parts);
    const auto current = std::ranges::find(parts, selection_.single());
    selection_.jumpTo(parts.end() - current > 1 ? current[1] : parts.front());
}

} // namespace gridwright
