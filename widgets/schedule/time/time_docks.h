// The docks about time: clocks, easing, the game loop, snapshots, and the order of the systems in a tick.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/kit/job.h"

class QComboBox;
class QDoubleSpinBox;
class QLineEdit;
class QSlider;
class QSpinBox;
class QTabWidget;

namespace gridwright {

class LoopLanes;
class Plot;
class ScriptEditor;

/// The clocks: their settings in the scenario, and their time in the run.
class ClocksDock : public RunView {
    Q_OBJECT

public:
    explicit ClocksDock(Document& document);

    QAction* pauseWorldAction() const { return pauseWorld_; }

private:
    std::vector<TableModel::Column> columns();
    /// Nothing until the run has applied the edit that added the row's clock.
    std::optional<ClockIndex> indexInRun(int row) const;
    void change(int row, const QString& name, const std::function<Status(ClockDefinition&)>& modify);
    void enableCommands();
    void showWorldPause();

    DataTable* table_;
    QAction* remove_;
    QAction* pauseClock_;
    QAction* pauseWorld_;
};

/// The easing curves, built in and the user's own, with a marker that moves along them as the run plays.
class EasingDock : public RunView {
    Q_OBJECT

public:
    explicit EasingDock(Document& document);

    /// Goes to a place in an easing's formula. False if the item is not an easing.
    bool showSource(ItemRef item, int line, int column);

protected:
    void refresh() override;

private:
    struct Sampled {
        std::vector<double> values; ///< From u = 0 to 1. Empty if the formula fails.
        std::optional<Error> error;
    };

    std::vector<TableModel::Column> columns();
    void followDocument();
    void showCurves();
    void showSelection();
    void moveMarker(double u);
    QVariant valueAtMarker(int row) const;
    /// Null for a built-in one.
    const EasingDefinition* definitionAt(int row) const;

    std::optional<std::vector<EasingDefinition>> sampledFrom_;
    std::vector<Sampled> curves_;
    double u_ = 0;
    Plot* plot_;
    DataTable* table_;
    ScriptEditor* formula_;
    QAction* remove_;
    Job sampling_;
};

/// The game loop under an artificial load: the four policies side by side, or the one that drives the run.
class LoopDock : public RunView {
    Q_OBJECT

public:
    explicit LoopDock(Document& document);

protected:
    void refresh() override;

private:
    QWidget* makeRunPage();
    void applyLoad();
    void showSettings();
    void submitSettings(const QString& name, const std::function<void(LoopSettings&)>& modify);

    QComboBox* policy_;
    QSpinBox* tickRate_;
    QSpinBox* rate_;
    QSpinBox* skips_;
    QSlider* slowUpdate_;
    QSlider* slowDraw_;
    QSlider* laneRate_;
    QTabWidget* pages_;
    LoopLanes* lanes_;
    QLabel* readings_;
    Plot* plot_;
};

/// Named moments of the run, to come back to.
class SnapshotsDock : public RunView {
    Q_OBJECT

public:
    explicit SnapshotsDock(Document& document);

protected:
    void refresh() override;

private:
    void take();
    void enableCommands();

    std::string selected_; ///< By name, since a new snapshot may go above it.
    DataTable* table_;
    QLineEdit* name_;
    QAction* restore_;
    QAction* remove_;
};

/// What decides a run besides its content: the order of the systems in a tick, and the seed.
class SystemsDock : public RunView {
    Q_OBJECT

public:
    explicit SystemsDock(Document& document);

protected:
    void refresh() override;

private:
    void moveSelected(int by);
    void enableCommands();

    DataTable* table_;
    QDoubleSpinBox* seed_;
    QAction* earlier_;
    QAction* later_;
};

} // namespace gridwright
