// A slider for each of the scenario's parameters.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/actions.h"

class QLineEdit;
class QScrollArea;
class QSlider;

namespace gridwright {

class ParametersDock : public Panel {
    Q_OBJECT

public:
    explicit ParametersDock(Document& document);

private:
    struct Row {
        Parameter parameter; ///< Without its value.
        QSlider* slider;
        QLineEdit* value;
    };

    void followDocument();
    void rebuild(const std::vector<Parameter>& parameters);
    void set(const Parameter& parameter, double value, Document::Gesture gesture);
    /// Adds it, if the scenario has no parameter with its id.
    void editInDialog(Parameter parameter);

    Document& document_;
    QScrollArea* area_;
    std::vector<Row> rows_;
    Document::Gesture drag_ = Document::Gesture::None;
};

} // namespace gridwright
