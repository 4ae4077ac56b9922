#include "widgets/charts/editing/property_dock.h"

#include "widgets/charts/editing/lamp_table.h"
#include "widgets/charts/view/chart_scene.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <gridwright/base/text.h>
#include <gridwright/chart/editing/arranging.h>
#include <gridwright/chart/model/chart_content.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/chart/model/chart_text.h>
#include <gridwright/io/chart_notation.h>
#include <gridwright/io/scxml.h>

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace gridwright {
namespace {

bool isOtherContent(const Markup& node) {
    return !node.is("onentry") && !node.is("onexit") && !node.is("qt:editorinfo");
}

QString actionsTip() {
    return QObject::tr("A line an action:\ncount = count + 1\nraise done\nsend tick after 1 s\ncancel tick\nlog count\n"
                       "Any other lines are a script. Text that starts with a tag is SCXML.");
}

} // namespace

PropertyDock::PropertyDock(ChartSelection& selection)
    : selection_(selection), chartForm_(new PartForm(selection)), stateForm_(new PartForm(selection)),
      transitionForm_(new PartForm(selection)), hint_(makePlainLabel()) {
    hint_->setAlignment(Qt::AlignCenter);
    hint_->setMargin(8);
    hint_->setForegroundRole(QPalette::PlaceholderText);
    buildChartForm();
    buildStateForm();
    buildTransitionForm();
    setWidget(stacked(Qt::Vertical, {chartForm_, stateForm_, transitionForm_, hint_}, 3));
    widget()->layout()->setAlignment(Qt::AlignTop);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&selection, &ChartSelection::chartChanged, this, &PropertyDock::refresh);
    connect(&selection, &ChartSelection::partsChanged, this, &PropertyDock::refresh);
    refresh();
}

const ChartState& PropertyDock::state() const {
    const ChartState* found = findById(selection_.chart().states, shown_.second.state);
    return found ? *found : selection_.chart().root();
}

const ChartTransition& PropertyDock::transition() const {
    static const ChartTransition none;
    const ChartTransition* found = findById(selection_.chart().transitions, shown_.second.transition);
    return found ? *found : none;
}

void PropertyDock::refresh() {
    const std::pair now(selection_.chart().id, selection_.single());
    const bool anew = std::exchange(shown_, now) != now;
    const std::size_t count = selection_.parts().size();
    const PartForm* wanted = now.second.state          ? stateForm_
                             : now.second.transition   ? transitionForm_
                             : count == 0 && now.first ? chartForm_
                                                       : nullptr;
    // The hidden forms too, and first: hiding one takes its focus, and it must have nothing left to commit by then.
    for (PartForm* form : {chartForm_, stateForm_, transitionForm_})
        if (anew || form == wanted) form->refresh(anew);
    for (PartForm* form : {chartForm_, stateForm_, transitionForm_})
        form->setVisible(form == wanted);
    hint_->setVisible(!wanted);
    hint_->setText(count > 1 ? tr("%1 parts are selected. Select one to see its properties.").arg(count)
                             : tr("The selected state, transition or chart shows its properties here."));
}

void PropertyDock::addOtherContent(PartForm& form, const QString& tip) {
    form.addBlock({tr("SCXML"), tip,
                   [this] {
                       std::vector<Markup> nodes;
                       std::ranges::copy_if(state().content, std::back_inserter(nodes), isOtherContent);
                       return toQt(writeMarkup(nodes)).trimmed();
                   },
                   [this](Chart& chart, const QString& text) -> Status {
                       const auto nodes = readMarkup(text.toStdString());
                       if (!nodes) return nodes.error();
                       if (std::ranges::any_of(*nodes, isDrawnPart))
                           return Error{"states and transitions are drawn on the canvas, or pasted there"};
                       std::vector<Markup>& content = stateIn(chart).content;
                       std::erase_if(content, isOtherContent);
                       content.insert(content.begin(), nodes->begin(), nodes->end());
                       return {};
                   }},
                  &form == chartForm_ ? "<script>…</script>" : "<invoke>, <datamodel>…");
}

void PropertyDock::buildChartForm() {
    auto* lamps = new LampTable(selection_);
    commands_ = lamps->commands();
    chartForm_->addRow({}, {}, lamps, {});
    chartForm_->addChoice({tr("Binding"), tr("When the variables that states declare get their first values"),
                           [this] { return selection_.chart().root().attributes["binding"] == "late" ? 1 : 0; },
                           [](Chart& chart, const int& late) {
                               chart.states[0].attributes.take("binding");
                               if (late == 1) chart.states[0].attributes.set("binding", "late");
                               return Status();
                           }},
                          {tr("Early: at the start"), tr("Late: on first entry")});
    addOtherContent(*chartForm_, tr("The chart's own data and scripts, as SCXML"));
}

void PropertyDock::buildStateForm() {
    stateForm_->addLine({tr("Name"), tr("Renaming also rewrites the transitions and conditions that name it"),
                         [this] { return toQt(state().name); },
                         [this](Chart& chart, const QString& name) {
                             Status renamed = renameState(chart, state().id, name.trimmed().toStdString());
                             fitText(chart, state().id, chartFont());
                             return renamed;
                         }});
    stateForm_->addChoice(
        {tr("Kind"), tr("A state that holds others is in one of them, and a parallel one in all"),
         [this] { return static_cast<int>(state().kind) - 1; },
         [this](Chart& chart, const int& kind) {
             return setStateKind(chart, state().id, static_cast<StateKind>(kind + 1));
         }},
        {tr("State"), tr("Parallel"), tr("Final"), tr("Initial marker"), tr("History"), tr("Deep history")});
    for (const StateHandler handler : {StateHandler::Entry, StateHandler::Exit})
        stateForm_->addBlock({handler == StateHandler::Entry ? tr("On entry") : tr("On exit"), actionsTip(),
                              [=, this] { return toQt(actionsText(stateActions(state(), handler))); },
                              [=, this](Chart& chart, const QString& text) -> Status {
                                  auto actions = parseActions(text.toStdString(), stateActions(state(), handler));
                                  if (!actions) return actions.error();
                                  setStateActions(stateIn(chart), handler, *std::move(actions));
                                  fitText(chart, state().id, chartFont());
                                  return {};
                              }},
                             handler == StateHandler::Entry ? tr("e.g. lit = true") : tr("e.g. lit = false"));

    // A transition with no target has no arrow to click.
    auto* leaving = new QComboBox;
    leaving->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    leaving->setPlaceholderText(tr("Transitions…"));
    stateForm_->addRow(
        tr("Go to"), tr("Select one of this state's transitions, or add one with no target"), leaving, [=, this] {
            leaving->clear();
            const StateId source = state().id;
            for (const ChartTransition& one : selection_.chart().transitions)
                if (one.source == source)
                    leaving->addItem(toQt(concat(joinWords(transitionLabel(one)), one.targets.empty() ? "" : " → ",
                                                 joinWords(one.targets))),
                                     one.id.value);
            leaving->addItem(tr("Add one that stays in the state"), 0U);
        });
    connect(leaving, &QComboBox::activated, this, [=, this] {
        TransitionId chosen{leaving->currentData().toUInt()};
        if (!chosen)
            selection_.edit(tr("Add a transition"), [&](Chart& chart) -> Status {
                const Result<TransitionId> added = connectStates(chart, state().id, {});
                if (!added) return added.error();
                chosen = *added;
                fitText(chart, state().id, chartFont());
                return {};
            });
        if (chosen) selection_.select({chosen});
    });
    addOtherContent(*stateForm_,
                    tr("What else the state holds, such as invoked charts, data and a final state's result"));
}

void PropertyDock::buildTransitionForm() {
    // A transition with no target is written inside its source.
    const auto change = [this](Chart& chart, const std::function<Status(ChartTransition&)>& modify) {
        Status status = modify(transitionIn(chart));
        if (transitionIn(chart).targets.empty()) fitText(chart, transition().source, chartFont());
        return status;
    };
    transitionForm_->addLine(
        {tr("Trigger"),
         tr("Event names, or a delay such as \"after 2 s\". With neither, it fires as soon as its guard holds"),
         [this] { return toQt(describeTrigger(transition())); },
         [=](Chart& chart, const QString& text) {
             return change(chart, [&](ChartTransition& one) { return setTrigger(one, text.toStdString()); });
         }},
        tr("event, or after 2 s"));
    transitionForm_->addLine({tr("Guard"), tr("It fires only while this holds, such as keys > 0 or In('Open')"),
                              [this] { return toQt(transition().condition); },
                              [=](Chart& chart, const QString& text) {
                                  return change(chart, [&](ChartTransition& one) {
                                      one.condition = text.trimmed().toStdString();
                                      return Status();
                                  });
                              }},
                             tr("always"));
    transitionForm_->addBlock({tr("Actions"), actionsTip(), [this] { return toQt(actionsText(transition().actions)); },
                               [=](Chart& chart, const QString& text) {
                                   return change(chart, [&](ChartTransition& one) -> Status {
                                       auto actions = parseActions(text.toStdString(), one.actions);
                                       if (!actions) return actions.error();
                                       one.actions = *std::move(actions);
                                       return {};
                                   });
                               }},
                              tr("e.g. count = count + 1"));
    transitionForm_->addLine({tr("Target"), tr("The states that it enters. With none, it only runs its actions"),
                              [this] { return toQt(joinWords(transition().targets)); },
                              [=](Chart& chart, const QString& text) {
                                  return change(chart, [&](ChartTransition& one) -> Status {
                                      one.targets = splitWords(QString(text).replace(',', ' ').toStdString());
                                      for (const std::string& name : one.targets)
                                          if (!chart.stateNamed(name))
                                              return Error{concat("no state is called \"", name, '"')};
                                      return {};
                                  });
                              }},
                             tr("none"));
    const auto siblings = [this](auto end) {
        return static_cast<int>(std::ranges::count(selection_.chart().transitions.begin(), end, transition().source,
                                                   &ChartTransition::source));
    };
    transitionForm_->addNumber(
        {tr("Priority"), tr("Of a state's transitions that could fire, the first one does"),
         [=, this] {
             return 1 +
                    siblings(std::ranges::find(selection_.chart().transitions, transition().id, &ChartTransition::id));
         },
         [this](Chart& chart, const int& place) { return setTransitionPriority(chart, transition().id, place - 1); }},
        [=, this] { return siblings(selection_.chart().transitions.end()); });
    transitionForm_->addCheck({tr("Internal"), tr("Do not exit and enter the source, when the target is inside it"),
                               [this] { return transition().internal; },
                               [this](Chart& chart, const bool& internal) {
                                   transitionIn(chart).internal = internal;
                                   return Status();
                               }});
}

} // namespace gridwright
