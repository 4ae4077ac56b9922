// The docks that show and steer a running chart.
#pragma once

#include "widgets/charts/stepping/chart_run.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/plot.h"
#include "widgets/kit/table_model.h"

#include <gridwright/world/charts/chart_inspection.h>

#include <QWidget>

class QGridLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QScrollBar;
class QStringListModel;

namespace gridwright {

/// Buttons for the events that the chart can take now, its queues, and why the last event did nothing.
class EventsDock : public Panel {
    Q_OBJECT

public:
    explicit EventsDock(ChartRun& run);

signals:
    /// The button that had the focus has gone, and there is no other.
    void focusFreed();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void refreshButtons();
    void placeButtons();
    void refreshRemarks();
    void sendTyped();

    ChartRun& run_;
    QStringListModel* names_; ///< All the events that the chart names.
    QGridLayout* grid_;
    std::map<QString, QPushButton*> buttons_;
    QLabel* hint_;
    QLineEdit* typed_;
    QLabel* remarks_;
    QLabel* internal_;
    QLabel* external_;
    QLabel* timers_;
    QAction* queueOnly_;
};

/// The chart's variables: their values in the run, which can be changed there, and their declarations.
class VariablesDock : public Panel {
    Q_OBJECT

public:
    explicit VariablesDock(ChartRun& run);

private:
    struct Row {
        std::string name;
        QString value;
        std::optional<QString> initial; ///< None for one that a script declares.

        bool operator==(const Row&) const = default;
    };

    std::vector<TableModel::Column> columns();
    void readDeclarations();
    void refresh();
    void add();

    ChartRun& run_;
    std::vector<Row> declared_;
    std::vector<Row> rows_;
    DataTable* table_;
};

/// The breakpoints on states and transitions, with their conditions.
class BreakpointsDock : public Panel {
    Q_OBJECT

public:
    explicit BreakpointsDock(ChartRun& run);

    QAction* toggleAction() const { return commands().front(); }

private:
    std::vector<TableModel::Column> columns();
    void toggle();
    void refresh();

    ChartRun& run_;
    DataTable* table_;
};

/// The output panel: the chart's lamps, in a housing for each group.
/// Its accessible description names the lamps that are lit.
class LampPanel : public QWidget {
    Q_OBJECT

public:
    explicit LampPanel(ChartRun& run);

    QSize sizeHint() const override { return {200, 150}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void paintLamp(QPainter& painter, std::size_t lamp, QPointF centre, double radius) const;

    ChartRun& run_;
    std::vector<ChartLamp> lamps_;
    std::vector<bool> lit_;
};

/// Which states were active when. A click or a drag seeks there.
class TimingDiagram : public QWidget, public Printable {
    Q_OBJECT

public:
    explicit TimingDiagram(ChartRun& run);

    /// They choose how much time it shows.
    QList<QAction*> commands() const { return actions(); }
    void print(QPaintDevice& device) override { plot_->print(device); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void follow();
    void redraw();
    std::vector<const ChartState*> rowsFor(const std::vector<StateSpan>& spans) const;

    ChartRun& run_;
    Plot* plot_;
    QScrollBar* scroller_; ///< It scrolls only the rows, so that the time axis stays in sight.
    /// The latest state of the run seen so far. After a rewind, the diagram still shows the time up to it.
    std::shared_ptr<const Simulation> furthest_;
    double window_ = 20; ///< In seconds.
    std::pair<double, double> range_;
    QTimer redrawTimer_;
};

/// The chart's recent steps and refused events, in words. A double click goes back to that microstep.
class TraceDock : public QWidget {
    Q_OBJECT

public:
    explicit TraceDock(ChartRun& run);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    ChartRun& run_;
    std::vector<FoldedEntry> rows_;
    DataTable* table_;
};

} // namespace gridwright
