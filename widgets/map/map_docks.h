// The docks that edit a map's terrains, movement rules and markers.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"
#include "widgets/map/paint_tools.h"

#include <QWidget>

class QButtonGroup;
class QComboBox;

namespace gridwright {

/// The table of terrains: it chooses what to paint, and edits their names, colours and costs.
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

/// The movement rules, with a picture of what each diagonal rule allows.
class RulesDock : public QWidget {
    Q_OBJECT

public:
    explicit RulesDock(Document& document);

    /// One for each other tool whose rules can be taken over.
    const QList<QAction*>& presets() const { return presets_; }

private:
    void refresh();

    Document& document_;
    QButtonGroup* diagonals_;
    QLabel* noDiagonals_;
    QComboBox* stepCost_;
    QList<QAction*> presets_;
};

/// The table of the map's markers, in which they are renamed, moved and removed.
class MarkersDock : public QWidget {
    Q_OBJECT

public:
    /// `place` chooses the tool that adds markers.
    MarkersDock(Document& document, QAction* place);

    QAction* removeAction() const { return remove_; }
    void select(int marker) { table_->selectRow(marker); }

signals:
    void cellChosen(gridwright::Cell cell);

private:
    const Markers& markers() const { return *document_.map().markers; }
    void refresh();
    void rename(int marker, const QString& name);
    void moveTo(int marker, const QString& place);

    Document& document_;
    DataTable* table_;
    QAction* remove_;
};

} // namespace gridwright
