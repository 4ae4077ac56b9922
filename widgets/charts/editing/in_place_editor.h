// A text field on the canvas, for typing over a state's name or a transition's trigger.
#pragma once

#include "widgets/charts/view/chart_canvas.h"
#include "widgets/charts/view/chart_selection.h"

class QLineEdit;

namespace gridwright {

class InPlaceEditor : public QObject {
    Q_OBJECT

public:
    InPlaceEditor(ChartSelection& selection, ChartCanvas& canvas);

    /// Also selects the part.
    void open(ChartPart part);
    bool isOpen() const { return static_cast<bool>(part_); }

private:
    void place();
    void finish(bool keep);

    ChartSelection& selection_;
    ChartCanvas& canvas_;
    QLineEdit* field_;
    ChartPart part_;
};

} // namespace gridwright
