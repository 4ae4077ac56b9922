#include "widgets/charts/stepping/agent_bar.h"

#include "widgets/kit/text.h"

#include <gridwright/world/agents/agent_inspection.h>

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolBar>

namespace gridwright {
namespace {

constexpr std::ptrdiff_t maxAgentChoices = 200;

} // namespace

AgentBar::AgentBar(ChartRun& run)
    : RunView(run.selection().document(), std::chrono::milliseconds(200)), chartRun_(run), choices_(new QComboBox),
      state_(makePlainLabel()) {
    addCommand(
        {tr("Previous Agent"), tr("Show this chart in the agent before"), "earlier", Qt::CTRL | Qt::Key_BracketLeft},
        [this] { chooseNext(-1); });
    addCommand({tr("Next Agent"), tr("Show this chart in the next agent that runs it"), "later",
                Qt::CTRL | Qt::Key_BracketRight},
               [this] { chooseNext(1); });

    describeField(choices_, tr("Agent"), tr("The agent whose chart is shown. It is also selected in World"));
    choices_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choices_->setMinimumContentsLength(14);
    choices_->setFocusPolicy(Qt::TabFocus); // After a click, the tools' keys stay with the canvas.
    connect(choices_, &QComboBox::activated, this,
            [this] { chartRun_.inspected().choose({choices_->currentData().toUInt()}); });
    state_->setAccessibleName(tr("Agent's state"));
    state_->setWordWrap(false);
    state_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 2, 6, 2);
    row->addWidget(new QLabel(tr("Brain of")));
    row->addWidget(choices_);
    row->addWidget(makeButtonRow(commands()));
    row->addWidget(state_, 1);
    connect(&run, &ChartRun::updated, this, &AgentBar::follow);
    hide();
}

void AgentBar::follow() {
    setVisible(chartRun_.isBrain());
    for (QAction* action : commands())
        action->setEnabled(chartRun_.isBrain());
    refreshSoon();
}

void AgentBar::chooseNext(int direction) {
    std::vector<AgentId> agents = agentsRunning(run().simulation(), chartRun_.chart().chart);
    if (agents.empty()) return;
    if (direction < 0) std::ranges::reverse(agents);
    const auto next = std::ranges::find(agents, chartRun_.chart().agent) - agents.begin() + 1;
    chartRun_.inspected().choose(agents[next < std::ssize(agents) ? next : 0]);
}

void AgentBar::refresh() {
    const ChartRef chart = chartRun_.chart();
    const std::vector<AgentId> agents = agentsRunning(shown(), chart.chart);
    // An open list stays still, so that the row under the pointer is the one that is chosen.
    if (!choices_->view()->isVisible()) list(agents);

    QString text = chart.agent ? chartRun_.inspected().describeAbsence() : QString();
    QFont style;
    style.setBold(!text.isEmpty());
    if (text.isEmpty())
        text = agents.empty()       ? tr("No agent runs this chart now. Place one in World.")
               : !chart.agent       ? tr("A brain runs only in agents. Choose one to watch it.")
               : agents.size() == 1 ? tr("No other agent runs this chart.")
                                    : tr("One of %L1 agents that run this chart.").arg(agents.size());
    state_->setFont(style);
    state_->setText(text);
    state_->setToolTip(plainToolTip(text));
}

/// Of a crowd, it lists those around the agent that is shown.
void AgentBar::list(const std::vector<AgentId>& agents) {
    const AgentId current = chartRun_.chart().agent;
    const auto found = std::ranges::find(agents, current);
    const std::ptrdiff_t count = std::min(std::ssize(agents), maxAgentChoices);
    const std::ptrdiff_t middle = found == agents.end() ? 0 : found - agents.begin();
    const auto first = std::clamp<std::ptrdiff_t>(middle - count / 2, 0, std::ssize(agents) - count);
    choices_->clear();
    choices_->addItem(tr("no agent"), 0U);
    if (current && found == agents.end()) choices_->addItem(chartRun_.inspected().label(), current.value);
    for (const AgentId agent : std::span(agents).subspan(first, count))
        choices_->addItem(toQt(agentLabel(shown(), agent)), agent.value);
    choices_->setCurrentIndex(choices_->findData(current.value));
}

} // namespace gridwright
