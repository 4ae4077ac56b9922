// The editor in its World workspace.
#pragma once

#include "support/editor/schedule_editor.h"

#include "widgets/map/view/map_view.h"
#include "widgets/world/world_selection.h"

#include <gridwright/world/agents/agent_inspection.h>

namespace gridwright::testing {

class WorldEditor : public ScheduleEditor {
public:
    /// With no example, an empty world.
    explicit WorldEditor(const Home& home, const QString& example = {});

    const World& world() { return document().scenario().world; }
    WorldSelection& selection();
    MapView* map() { return part<MapView>(); }
    QPoint at(Cell cell) { return map()->projection().centreOf(cell).toPoint(); }
    AgentView agent() { return viewAgent(run().simulation(), selection().agent()).value_or(AgentView()); }
    AgentView agent(std::string_view name) {
        return viewAgent(run().simulation(), agentNamed(run().simulation(), name)).value_or(AgentView());
    }
    std::size_t living() { return run().simulation().agentCount(); }

    void drag(const QList<Cell>& cells, Qt::MouseButton button = Qt::LeftButton);
    void runTo(Tick tick);

    /// The last row of that name.
    int row(const QString& sheet, const QString& name);
    QString value(const QString& sheet, const QString& name) { return cellText(table(sheet), row(sheet, name), 1); }
    void clickRow(const QString& sheet, const QString& name, int column = 1);
    /// Types the text, or picks it from the row's list.
    void set(const QString& sheet, const QString& name, const QString& text);
};

} // namespace gridwright::testing
