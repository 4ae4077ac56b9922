// The chart that the views show, the parts of it that are selected, and the one way to edit it.
#pragma once

#include "widgets/document/chart_part.h"
#include "widgets/document/document.h"

#include <gridwright/chart/layout/chart_layout.h>

class QAction;

namespace gridwright {

class ChartSelection : public QObject {
    Q_OBJECT

public:
    using Operation = std::function<Status(Chart&)>;

    /// `font` lays out the states that have no place, before the first edit.
    ChartSelection(Document& document, ChartFont font);

    Document& document() const { return document_; }

    /// While the scenario has none, an empty chart with no id.
    const Chart& chart() const;
    void selectChart(Id<Chart> id);
    /// Adds it to the scenario as an undo step, and selects it.
    bool add(const QString& name, Chart chart);

    const ChartParts& parts() const { return parts_; }
    /// None unless exactly one is selected.
    ChartPart single() const { return parts_.size() == 1 ? *parts_.begin() : ChartPart(); }
    std::vector<StateId> states() const;
    void select(ChartParts parts);
    /// Selects a part, and asks the views to bring it into sight.
    void jumpTo(ChartPart part);

    /// Runs `operation` on a copy of the chart, and submits that as an undo step called `name`. Editing the empty chart
    /// adds it to the scenario.
    Status tryEdit(const QString& name, const Operation& operation,
                   Document::Gesture gesture = Document::Gesture::None);
    /// The same, with an error sent to `Document::rejected`.
    bool edit(const QString& name, const Operation& operation, Document::Gesture gesture = Document::Gesture::None);
    /// The same, for an operation that may be slow. It runs on a worker, behind a dialog that says `label`.
    bool editOnWorker(QWidget* parent, const QString& name, const QString& label, const Operation& operation);

    /// Keeps `action` enabled only while `condition` holds. It is tested whenever the chart or the selection changes.
    void enableWhen(QAction* action, const std::function<bool()>& condition);

    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

signals:
    /// It was edited, or another one was selected.
    void chartChanged();
    void partsChanged();
    void revealRequested(gridwright::ChartPart part);

private:
    Status submit(const QString& name, Result<Chart> edited, Document::Gesture gesture);
    bool report(const Status& status);
    void followDocument();

    Document& document_;
    ChartFont font_;
    Id<Chart> chart_;
    ChartParts parts_;
};

} // namespace gridwright
