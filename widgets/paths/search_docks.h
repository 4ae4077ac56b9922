// The docks that set up the searches, and show how they run.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/plot.h"
#include "widgets/kit/table_model.h"
#include "widgets/paths/open_list_model.h"
#include "widgets/paths/race.h"

#include <QLabel>

class QCheckBox;
class QComboBox;
class QMenu;
class QSpinBox;
class QWidget;

namespace gridwright {

/// The scenario's named queries, and who moves in the selected one.
class QueriesDock : public Panel {
    Q_OBJECT

public:
    explicit QueriesDock(Document& document);

    QAction* restartAction() const { return restart_; }

signals:
    /// The selected query has no ends now, so the next clicks should place them.
    void stopsCleared();

private:
    std::vector<TableModel::Column> columns();
    void refresh();
    void change(Query query, const QString& name, const std::function<void(Query&)>& modify);
    void chooseMarkers();
    void add();
    void remove();

    Document& document_;
    DataTable* table_;
    QComboBox* profile_;
    QSpinBox* size_;
    QCheckBox* partial_;
    QAction* remove_;
    QAction* restart_;
    QAction* betweenMarkers_;
};

/// The searches that race, with how each did. This is also where they are added, tuned and removed.
class ResultsDock : public Panel {
    Q_OBJECT

public:
    ResultsDock(Document& document, Race& race);

private:
    std::vector<TableModel::Column> columns() const;
    QMenu* makeAddMenu();
    void refresh();
    void changeSearches(const QString& name, const std::function<void(std::vector<SearchOptions>&)>& modify);
    void editOptions();
    void removeFocused();

    Document& document_;
    Race& race_;
    DataTable* table_;
    QAction* options_;
    QAction* remove_;
    QAction* stop_;
};

/// Two searches' stacks or open lists side by side, at the timeline's step.
class OpenListDock : public QWidget {
    Q_OBJECT

public:
    explicit OpenListDock(const Race& race);

signals:
    void cellChosen(gridwright::Cell cell);

    /// By a double click.
    void cellAsked(gridwright::Cell cell, int runner);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void resizeEvent(QResizeEvent* /*event*/) override { refresh(); }

private:
    struct Side {
        int runner = 0;
        QWidget* box = nullptr;
        QLabel* title = nullptr;
        OpenListModel* model = nullptr;
        TableView* table = nullptr;
        OpenListRows rows;
        std::pair<std::shared_ptr<const Trace>, int> wanted;
        Job job; ///< Finding the list in a trace of millions of steps would stall the timeline.
    };

    void refresh();
    void refreshSide(Side& side, const Runner* runner);

    const Race& race_;
    std::array<Side, 2> sides_;
};

/// The size of each search's stack or open list, step by step. A click goes to that step.
class FrontierPlot : public Plot {
    Q_OBJECT

public:
    explicit FrontierPlot(Race& race);

private:
    void replot();

    const Race& race_;
    QTimer replotTimer_;
};

/// A dialog that edits the movement profiles: each one's gait, and its own cost for each terrain.
/// Submits all the changes as one edit.
void editProfiles(QWidget* parent, Document& document);

} // namespace gridwright
