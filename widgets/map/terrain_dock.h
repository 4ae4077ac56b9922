// The table of terrains: it chooses what to paint, and edits their names, colours and costs.
#pragma once

#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"
#include "widgets/map/paint_tools.h"

namespace gridwright {

class TerrainDock : public Panel {
    Q_OBJECT

public:
    TerrainDock(Document& document, Brush& brush);

private:
    /// The row of the brush's terrain. The table's selection can be empty, as after Ctrl+click.
    int chosenRow() const { return static_cast<int>(&brush_.terrain() - document_.map().terrains.data()); }
    void refresh();
    void change(int row, const QString& name, const std::function<void(Terrain&)>& modify);
    void add();
    void remove();
    void chooseColour();

    Document& document_;
    Brush& brush_;
    DataTable* table_;
    QAction* remove_;
};

} // namespace gridwright
