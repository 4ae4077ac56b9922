// A form whose fields show one part of the selected chart, and turn what is typed into edits.
#pragma once

#include "widgets/charts/view/chart_selection.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLabel;

namespace gridwright {

class PartForm : public QWidget {
    Q_OBJECT

public:
    /// The label, without its ampersand, is also the field's accessible name.
    template <typename Value>
    struct Field {
        QString label;
        QString tip;
        std::function<Value()> read;
        std::function<Status(Chart&, const Value&)> write;
    };

    explicit PartForm(ChartSelection& selection);

    void addLine(const Field<QString>& field, const QString& placeholder = {});
    void addBlock(const Field<QString>& field, const QString& placeholder);
    void addChoice(const Field<int>& field, const QStringList& choices);
    void addCheck(const Field<bool>& field);
    void addNumber(const Field<int>& field, const std::function<int()>& highest);
    /// Any other widget, across the form if it has no label.
    void addRow(const QString& label, const QString& tip, QWidget* widget, const std::function<void()>& refresh);

    /// Reads the fields again. Unless `anew`, text that was refused stays to be corrected.
    void refresh(bool anew);

private:
    template <typename Editor>
    void addText(const Field<QString>& field, Editor* editor);
    template <typename Value>
    void commit(const Field<Value>& field, const Value& value);

    ChartSelection& selection_;
    QFormLayout* form_;
    QLabel* problem_;
    std::vector<std::function<void(bool anew)>> refreshers_;
};

} // namespace gridwright
