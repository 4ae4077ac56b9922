#include "widgets/world/inspector/agent_docks.h"

#include "widgets/charts/view/chart_canvas.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/property_sheet.h"
#include "widgets/kit/text.h"
#include "widgets/world/inspector/history_filter.h"

#include <gridwright/world/agents/agent_inspection.h>

#include <QLabel>
#include <QMouseEvent>
#include <QToolButton>

namespace gridwright {

using namespace std::chrono_literals;

AgentDock::AgentDock(WorldSelection& selection, std::chrono::milliseconds gap)
    : RunView(selection.document(), gap), selection_(selection) {
    setContentsMargins(0, 1, 0, 0); // Wholly covered by an opaque child, it would count as out of sight.
    connect(&selection, &WorldSelection::agentsSelected, this, &AgentDock::refreshSoon);
    connect(&run(), &LiveRun::breakpointsChanged, this, &AgentDock::refreshSoon);
}

QString AgentDock::noAgentHint() const {
    return selection_.agent() ? tr("The selected agent is not alive at this moment.")
                              : tr("Click an agent on the map.");
}

AgentHistoryDock::AgentHistoryDock(WorldSelection& selection)
    : AgentDock(selection, 200ms), filter_(new HistoryFilter(this)), hidden_(makePlainLabel()) {
    table_ = makeTable(
        tr("Agent history"), [this] { return entries_.size(); },
        {{tr("Time"), tr("In unscaled seconds"), [this](int row) { return toSeconds(entries_[row].time); }, 2},
         {tr("What"), tr("Click a row to go to that moment"), [this](int row) { return toQt(entries_[row].text); }, -1,
          [this](int row) { return fontMetrics().elidedText(toQt(entries_[row].text), Qt::ElideRight, width() / 2); }},
         {tr("Cause"), tr("Why it happened"), [this](int row) { return toQt(entries_[row].cause); }}},
        {}, 2);
    table_->setRowData(Qt::ForegroundRole, [this](int row) {
        return static_cast<std::size_t>(row) < pastCount_ ? QVariant() : palette().placeholderText().color();
    });
    table_->setRowData(Qt::FontRole, [this](int row) {
        QFont style;
        style.setBold(entries_[row].kind == AgentEntryKind::Transition);
        return style;
    });
    table_->setRowData(Qt::ToolTipRole, [this](int row) {
        const AgentEntry& entry = entries_[row];
        return tr("Tick %1, %2: %3\nCause: %4")
            .arg(QString::number(entry.moment.tick), toQt(agentEntryKindNames[static_cast<std::size_t>(entry.kind)]),
                 toQt(entry.text), toQt(entry.cause));
    });
    auto* show = new QToolButton;
    show->setText(tr("Show"));
    describeField(show, filter_->title(), addCommand(filter_->menuAction())->toolTip());
    show->setMenu(filter_);
    show->setPopupMode(QToolButton::InstantPopup);
    show->setAutoRaise(true);
    hidden_->setAccessibleName(tr("Hidden entries"));
    hidden_->setForegroundRole(QPalette::PlaceholderText);
    hidden_->setWordWrap(false);
    hidden_->setIndent(6);
    hidden_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    stackIn(this, Qt::Vertical, {table_, stacked(Qt::Horizontal, {show, hidden_}, 1)});
    document().session().keep("agent-history-hidden", *filter_);

    onRowChosen(*table_, [this](int row) { run().pauseAndSend(command::SeekMoment{entries_[row].moment}); });
    const auto invalidate = [this] { readAtTick_ = -1; };
    connect(&selection, &WorldSelection::agentsSelected, this, invalidate);
    connect(&document(), &Document::changed, this, invalidate);
    connect(&selection, &WorldSelection::acted, this, invalidate);
    connect(filter_, &HistoryFilter::changed, this, [this] {
        table_->clearSelection();
        refreshSoon();
    });
    table_->followLastRow();
}

void AgentHistoryDock::refresh() {
    std::vector<AgentEntry> history = agentHistory(shown(), selection().agent());
    const std::size_t past = history.size();
    const bool rewound = readAtTick_ >= 0 && readAtTick_ <= frame().end && past <= all_.size() &&
                         std::equal(history.begin(), history.end(), all_.begin());
    if (!rewound || (shown().tick() > readAtTick_)) {
        if (past < all_.size()) table_->clearSelection();
        all_ = std::move(history);
        readAtTick_ = shown().tick();
    }
    const auto isListed = [this](const AgentEntry& entry) { return filter_->shows(entry.kind); };
    entries_.clear();
    std::ranges::copy_if(all_, std::back_inserter(entries_), isListed);
    pastCount_ = std::ranges::count_if(std::span(all_).first(past), isListed);
    hidden_->setText(filter_->describeHidden(all_));
    table_->setHint(!selection().agent() ? noAgentHint()
                    : all_.empty()       ? tr("Nothing has happened to it since it was selected.")
                                         : tr("All its entries are hidden. Choose more kinds under Show."));
    refreshTables();
}

AgentChartDock::AgentChartDock(WorldSelection& selection) : AgentDock(selection, 50ms), canvas_(new ChartCanvas) {
    canvas_->setAccessibleName(tr("Agent's chart"));
    canvas_->setToolTip(tr("Double-click a state or a transition to pause the world when any agent reaches it"));
    canvas_->setMinimumSize(80, 60);
    canvas_->installEventFilter(this);
    stackIn(this, Qt::Vertical, {canvas_});
    connect(&document(), &Document::replaced, this, [this] { canvas_->setChart(chart_ = {}); });
    document().session().keep("agent-chart-view", *canvas_);
}

bool AgentChartDock::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::MouseButtonDblClick) return false;
    const ChartPart part = canvas_->partAt(canvas_->toScene(static_cast<QMouseEvent*>(event)->position()));
    if (part) selection().toggleBreakpoint({{chart_.id}, {part.state, part.transition}});
    return true;
}

void AgentChartDock::refresh() {
    const auto view = viewAgent(shown(), selection().agent());
    const Chart* chart = view && view->chart ? findById(scenario().charts, view->chart->chart) : nullptr;
    if (chart ? *chart != chart_ : static_cast<bool>(chart_.id)) {
        chart_ = chart ? *chart : Chart();
        canvas_->setChart(chart_);
    }
    canvas_->setHint(view ? tr("This agent's brain is not a chart.") : noAgentHint());
    canvas_->setActivity(chart ? activityOf(shown(), *view->chart) : ChartActivity());
    ChartParts& marked = canvas_->editMarks().breakpoints;
    marked.clear();
    for (const RunBreakpoint& breakpoint : selection().breakpoints())
        if (breakpoint.chart.chart == chart_.id) marked.emplace(breakpoint.at.state, breakpoint.at.transition);
}

StateBreakpointsDock::StateBreakpointsDock(WorldSelection& selection)
    : AgentDock(selection, 500ms),
      sheet_(new PropertySheet(tr("State breakpoints"),
                               tr("Give a type a chart as its brain. Each of its states can then pause the world."))) {
    stackIn(this, Qt::Vertical, {sheet_});
}

void StateBreakpointsDock::refresh() {
    std::set<Brain> brains;
    forEachBrainUser(selection().world(), [&](const auto& /*user*/, const Brain& brain) { brains.insert(brain); });
    SheetRows rows;
    for (const Chart& chart : scenario().charts) {
        if (!brains.contains(chart.id)) continue;
        rows.heading(toQt(chart.name), tr("pause on entry"));
        for (const ChartState& state : chart.states) {
            if (state.kind == StateKind::Root || isPseudoState(state.kind)) continue;
            const RunBreakpoint breakpoint{{chart.id}, {state.id}};
            rows.check(toQt(state.name), std::ranges::count(selection().breakpoints(), breakpoint) > 0,
                       tr("Pause the world when any agent enters this state"),
                       [this, breakpoint](bool) { selection().toggleBreakpoint(breakpoint); });
        }
    }
    sheet_->setRows(std::move(rows));
}

} // namespace gridwright
