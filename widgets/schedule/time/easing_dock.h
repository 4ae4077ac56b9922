// The easing curves, built in and the user's own, with a marker that moves along them as the run plays.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/kit/job.h"

namespace gridwright {

class Plot;
class ScriptEditor;

class EasingDock : public RunView {
    Q_OBJECT

public:
    explicit EasingDock(Document& document);

    /// Goes to a place in the easing of this title, and tells whether there is one.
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

} // namespace gridwright
