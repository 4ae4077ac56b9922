// A dialog of labelled fields with OK and Cancel, which says in place why it cannot be accepted.
#pragma once

#include <gridwright/base/result.h>

#include <QDialog>

#include <functional>

class QComboBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace gridwright {

class FormDialog : public QDialog {
    Q_OBJECT

public:
    FormDialog(QWidget* parent, const QString& title);

    /// The label, without its ampersand, is also the field's object name.
    template <typename Field>
    Field* add(const QString& label, Field* field) {
        addRow(label, field);
        return field;
    }
    QSpinBox* addNumber(const QString& label, int lowest, int highest, int value);
    QComboBox* addChoice(const QString& label, const QStringList& choices, int current);
    void setFieldEnabled(QWidget* field, bool enabled);

    /// `review` validates the fields, now and whenever one changes. Its error is shown, and disables OK.
    void setValidator(std::function<Status()> review);

private:
    void addRow(const QString& label, QWidget* field);
    void review();

    QFormLayout* form_;
    QLabel* problem_;
    QPushButton* ok_;
    std::function<Status()> review_;
};

} // namespace gridwright
