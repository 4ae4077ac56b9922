#include "widgets/charts/editing/editing_docks.h"

#include "widgets/charts/view/chart_scene.h"
#include "widgets/document/script_completer.h"
#include "widgets/kit/property_sheet.h"
#include "widgets/kit/text.h"

#include <gridwright/base/text.h>
#include <gridwright/chart/editing/arranging.h>
#include <gridwright/chart/model/chart_content.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/chart/model/chart_text.h>
#include <gridwright/io/chart_notation.h>
#include <gridwright/io/scxml.h>

#include <QBoxLayout>
#include <QLabel>

namespace gridwright {
namespace {

bool isOtherContent(const Markup& node) {
    return !node.is("onentry") && !node.is("onexit") && !node.is("qt:editorinfo");
}

QString actionsTip() {
    return tr("A line an action:\ncount = count + 1\nraise done\nsend tick after 1 s\ncancel tick\nlog count\n"
              "Any other lines are a script. Text that starts with a tag is SCXML.");
}

/// The rows of one part of the selected chart.
class ChartPartRows : public SheetRows {
public:
    explicit ChartPartRows(ChartSelection& selection) : selection_(selection) {}

    void addChart() {
        const ChartState& root = selection_.chart().root();
        const QStringList bindings{tr("Early: at the start"), tr("Late: on first entry")};
        addEditing({Choice, tr("Binding"), bindings[root.attributes["binding"] == "late" ? 1 : 0],
                    tr("When the variables that states declare get their first values")},
                   [](Chart& chart, const QVariant& late) {
                       chart.states[0].attributes.take("binding");
                       if (late == 1) chart.states[0].attributes.set("binding", "late");
                       return Status();
                   })
            .choices = bindings;
        addOtherContent(root, tr("The chart's own data and scripts, as SCXML")).placeholder = "<script>…</script>";
    }

    void addState(const ChartState& state) {
        const StateId id = state.id;
        addEditing({Text, tr("Name"), toQt(state.name),
                    tr("Renaming also rewrites the transitions and conditions that name it")},
                   [id](Chart& chart, const QVariant& name) {
                       Status renamed = renameState(chart, id, name.toString().trimmed().toStdString());
                       fitText(chart, id, chartFont());
                       return renamed;
                   });
        const QStringList kinds{tr("State"),          tr("Parallel"), tr("Final"),
                                tr("Initial marker"), tr("History"),  tr("Deep history")};
        addEditing({Choice, tr("Kind"), kinds.value(static_cast<int>(state.kind) - 1),
                    tr("A state that holds others is in one of them, and a parallel one in all")},
                   [id](Chart& chart, const QVariant& kind) {
                       return setStateKind(chart, id, static_cast<StateKind>(kind.toInt() + 1));
                   })
            .choices = kinds;
        addActions(state, StateHandler::Entry, tr("On entry")).placeholder = tr("e.g. lit = true");
        addActions(state, StateHandler::Exit, tr("On exit")).placeholder = tr("e.g. lit = false");
        addTransitionList(id);
        addOtherContent(state, tr("What else the state holds, such as invoked charts, data and a final state's result"))
            .placeholder = "<invoke>, <datamodel>…";
    }

    void addTransition(const ChartTransition& transition) {
        using Write = std::function<Status(const Chart&, ChartTransition&, const QString&)>;
        const TransitionId id = transition.id;
        const auto addText = [&](SheetRow row, const QString& placeholder, const Write& write) {
            addEditing(std::move(row), [id, write](Chart& chart, const QVariant& text) {
                ChartTransition& edited = *findById(chart.transitions, id);
                Status status = write(chart, edited, text.toString());
                // A transition with no target is written inside its source.
                if (edited.targets.empty()) fitText(chart, edited.source, chartFont());
                return status;
            }).placeholder = placeholder;
        };
        addText(
            {Text, tr("Trigger"), toQt(describeTrigger(transition)),
             tr("Event names, or a delay such as \"after 2 s\". With neither, it fires as soon as its guard holds")},
            tr("event, or after 2 s"), [](const Chart&, ChartTransition& edited, const QString& text) {
                return setTrigger(edited, text.toStdString());
            });
        addText({Text, tr("Guard"), toQt(transition.condition),
                 tr("It fires only while this holds, such as keys > 0 or In('Open')")},
                tr("always"), [](const Chart&, ChartTransition& edited, const QString& text) {
                    edited.condition = text.trimmed().toStdString();
                    return Status();
                });
        addText({Code, tr("Actions"), toQt(actionsText(transition.actions)), actionsTip()},
                tr("e.g. count = count + 1"), [](const Chart&, ChartTransition& edited, const QString& text) -> Status {
                    auto actions = parseActions(text.toStdString(), edited.actions);
                    if (!actions) return actions.error();
                    edited.actions = *std::move(actions);
                    return {};
                });
        addText({Text, tr("Target"), toQt(joinWords(transition.targets)),
                 tr("The states that it enters. With none, it only runs its actions")},
                tr("none"), [](const Chart& chart, ChartTransition& edited, const QString& text) -> Status {
                    edited.targets = splitWords(QString(text).replace(',', ' ').toStdString());
                    for (const std::string& name : edited.targets)
                        if (!chart.stateNamed(name)) return Error{concat("no state is called \"", name, '"')};
                    return {};
                });
        addPriority(transition);
        addEditing({Check, tr("Internal"), {}, tr("Do not exit and enter the source, when the target is inside it")},
                   [id](Chart& chart, const QVariant& internal) {
                       findById(chart.transitions, id)->internal = internal.toBool();
                       return Status();
                   })
            .checked = transition.internal;
    }

private:
    using enum SheetRow::Kind;

    /// Each value that the row is given becomes one undo step, in which `write` changes the chart.
    SheetRow& addEditing(SheetRow row, const std::function<Status(Chart&, const QVariant&)>& write) {
        row.set = [&selection = selection_, step = tr("Change \"%1\"").arg(row.name), write](const QVariant& value) {
            return selection.tryEdit(step, [&](Chart& chart) { return write(chart, value); });
        };
        return rows.emplace_back(std::move(row));
    }

    SheetRow& addActions(const ChartState& state, StateHandler handler, const QString& label) {
        return addEditing({Code, label, toQt(actionsText(stateActions(state, handler))), actionsTip()},
                          [id = state.id, handler](Chart& chart, const QVariant& text) -> Status {
                              ChartState& edited = *findById(chart.states, id);
                              auto actions = parseActions(text.toString().toStdString(), stateActions(edited, handler));
                              if (!actions) return actions.error();
                              setStateActions(edited, handler, *std::move(actions));
                              fitText(chart, id, chartFont());
                              return {};
                          });
    }

    /// A state's or the root's elements, other than entry and exit actions.
    SheetRow& addOtherContent(const ChartState& state, const QString& tip) {
        std::vector<Markup> shown;
        std::ranges::copy_if(state.content, std::back_inserter(shown), isOtherContent);
        return addEditing({Code, tr("SCXML"), toQt(writeMarkup(shown)).trimmed(), tip},
                          [id = state.id](Chart& chart, const QVariant& text) -> Status {
                              const auto nodes = readMarkup(text.toString().toStdString());
                              if (!nodes) return nodes.error();
                              if (std::ranges::any_of(*nodes, isDrawnPart))
                                  return Error{"states and transitions are drawn on the canvas, or pasted there"};
                              std::vector<Markup>& content = findById(chart.states, id)->content;
                              std::erase_if(content, isOtherContent);
                              content.insert(content.begin(), nodes->begin(), nodes->end());
                              return {};
                          });
    }

    /// A transition with no target has no arrow to click, so it is selected from this list.
    void addTransitionList(StateId source) {
        QStringList labels;
        std::vector<TransitionId> ids;
        for (const ChartTransition& one : selection_.chart().transitions) {
            if (one.source != source) continue;
            labels << toQt(
                concat(joinWords(transitionLabel(one)), one.targets.empty() ? "" : " → ", joinWords(one.targets)));
            ids.push_back(one.id);
        }
        labels << tr("Add one that stays in the state");
        ids.emplace_back();
        const auto select = [&selection = selection_, source, ids](int index) {
            TransitionId chosen = ids[index];
            if (!chosen)
                selection.edit(tr("Add a transition"), [&](Chart& chart) -> Status {
                    const Result<TransitionId> added = connectStates(chart, source, {});
                    if (!added) return added.error();
                    chosen = *added;
                    fitText(chart, source, chartFont());
                    return {};
                });
            if (chosen) selection.select({chosen});
        };
        choice(tr("Go to"), tr("Transitions…"), labels,
               tr("Select one of this state's transitions, or add one with no target"), select);
    }

    void addPriority(const ChartTransition& transition) {
        const std::vector<ChartTransition>& all = selection_.chart().transitions;
        const auto before = std::ranges::count(all.data(), &transition, transition.source, &ChartTransition::source);
        const auto count = std::ranges::count(all, transition.source, &ChartTransition::source);
        QStringList places;
        while (places.size() < count)
            places << tr("%1 of %2").arg(places.size() + 1).arg(count);
        addEditing({Choice, tr("Priority"), places[before],
                    tr("Of a state's transitions that could fire, the first one does")},
                   [id = transition.id](Chart& chart, const QVariant& place) {
                       return setTransitionPriority(chart, id, place.toInt());
                   })
            .choices = places;
    }

    ChartSelection& selection_;
};

} // namespace

PropertyDock::PropertyDock(ChartSelection& selection)
    : selection_(selection), lamps_(new LampTable(selection)),
      sheet_(new PropertySheet(tr("Properties"), {}, PropertySheet::Editors::Open)), hint_(makePlainLabel()) {
    hint_->setAlignment(Qt::AlignCenter);
    hint_->setMargin(8);
    hint_->setForegroundRole(QPalette::PlaceholderText);
    sheet_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    setWidget(stacked(Qt::Vertical, {lamps_, sheet_, hint_}, 2));
    widget()->layout()->setAlignment(Qt::AlignTop);
    widget()->layout()->setContentsMargins(4, 4, 4, 4);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(sheet_, &PropertySheet::codeEditorOpened, this,
            [this](QPlainTextEdit* editor) { offerScenarioNames(*editor, selection_.document()); });
    connect(&selection, &ChartSelection::chartChanged, this, &PropertyDock::refresh);
    connect(&selection, &ChartSelection::partsChanged, this, &PropertyDock::refresh);
    refresh();
}

const QList<QAction*>& PropertyDock::commands() const {
    return lamps_->commands();
}

void PropertyDock::refresh() {
    const Chart& chart = selection_.chart();
    const std::pair now(chart.id, selection_.single());
    const std::size_t count = selection_.parts().size();
    const bool showsChart = count == 0 && chart.id;
    ChartPartRows rows(selection_);
    if (const ChartState* state = findById(chart.states, now.second.state)) rows.addState(*state);
    if (const ChartTransition* transition = findById(chart.transitions, now.second.transition))
        rows.addTransition(*transition);
    if (showsChart) rows.addChart();
    lamps_->setVisible(showsChart);
    hint_->setVisible(rows.rows.empty());
    hint_->setText(count > 1 ? tr("%1 parts are selected. Select one to see its properties.").arg(count)
                             : tr("The selected state, transition or chart shows its properties here."));
    sheet_->setRows({std::move(rows.rows)});
    if (std::exchange(shown_, now) != now) sheet_->dropTyping();
}

} // namespace gridwright
