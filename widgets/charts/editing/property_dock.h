// The properties of the selected state or transition or, with neither, of the chart.
#pragma once

#include "widgets/charts/editing/part_form.h"

#include <QScrollArea>

namespace gridwright {

class PropertyDock : public QScrollArea {
    Q_OBJECT

public:
    explicit PropertyDock(ChartSelection& selection);

    const QList<QAction*>& commands() const { return commands_; }

private:
    void buildChartForm();
    void buildStateForm();
    void buildTransitionForm();
    /// The selected state's or the root's elements, other than entry and exit actions.
    void addOtherContent(PartForm& form, const QString& tip);
    void refresh();

    /// The root, if no state is selected.
    const ChartState& state() const;
    const ChartTransition& transition() const;
    ChartState& stateIn(Chart& chart) const { return *findById(chart.states, state().id); }
    ChartTransition& transitionIn(Chart& chart) const { return *findById(chart.transitions, transition().id); }

    ChartSelection& selection_;
    PartForm* chartForm_;
    PartForm* stateForm_;
    PartForm* transitionForm_;
    QLabel* hint_;
    std::pair<Id<Chart>, ChartPart> shown_;
    QList<QAction*> commands_;
};

} // namespace gridwright
