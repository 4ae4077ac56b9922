#include "widgets/charts/stepping/inspected_agent.h"

#include "widgets/kit/text.h"

#include <gridwright/debug/run_inspection.h>
#include <gridwright/world/agents/agent_inspection.h>

namespace gridwright {

InspectedAgent& InspectedAgent::of(Document& document) {
    auto* agent = document.findChild<InspectedAgent*>(QString(), Qt::FindDirectChildrenOnly);
    return agent ? *agent : *new InspectedAgent(document);
}

InspectedAgent::InspectedAgent(Document& document) : QObject(&document), run_(LiveRun::of(document)) {
    connect(&document, &Document::replaced, this, [this] { choose({}); });
    connect(&run_, &LiveRun::advanced, this, [this] {
        const ChartRef before = chart_;
        observe();
        if (chart_ != before) emit changed();
    });
}

void InspectedAgent::choose(AgentId agent) {
    if (agent) run_.send(command::Trace{agent});
    if (agent == id()) return;
    chart_ = {.agent = agent};
    label_.clear();
    observe();
    emit changed();
}

void InspectedAgent::observe() {
    const Simulation& now = run_.simulation();
    if (!agentDot(now, id())) return;
    label_ = toQt(agentLabel(now, id()));
    seenAlive_ = now.tick();
    const Brain brain = brainOf(now, id());
    if (const auto* chart = std::get_if<Id<Chart>>(&brain)) chart_.chart = *chart;
}

QString InspectedAgent::describeAbsence() const {
    const Simulation& now = run_.simulation();
    if (agentDot(now, id()))
        return brainOf(now, id()) == Brain(chart_.chart) ? QString()
                                                         : tr("%1 is not running this chart now.").arg(label_);
    return (now.tick() < seenAlive_ ? tr("%1 is not born yet.") : tr("%1 is gone. Rewind to see it.")).arg(label_);
}

std::vector<AgentId> agentsRunning(const Simulation& simulation, Id<Chart> chart) {
    std::vector<AgentId> agents = livingAgents(simulation);
    const Brain brain = chart;
    std::erase_if(agents, [&](AgentId agent) { return brainOf(simulation, agent) != brain; });
    return agents;
}

} // namespace gridwright
