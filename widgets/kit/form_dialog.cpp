#include "widgets/kit/form_dialog.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace gridwright {

FormDialog::FormDialog(QWidget* parent, const QString& title)
    : QDialog(parent), form_(new QFormLayout), problem_(makePlainLabel()) {
    setWindowTitle(title);
    setMinimumWidth(320);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    ok_ = buttons->button(QDialogButtonBox::Ok);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* column = new QVBoxLayout(this);
    column->addLayout(form_, 1);
    column->addWidget(problem_);
    column->addWidget(buttons);
    problem_->hide();
}

QSpinBox* FormDialog::addNumber(const QString& label, int lowest, int highest, int value) {
    QSpinBox* box = add(label, makeSpinBox(lowest, highest, value, {}));
    box->setKeyboardTracking(true);
    connect(box, &QSpinBox::valueChanged, this, &FormDialog::review);
    return box;
}

QComboBox* FormDialog::addChoice(const QString& label, const QStringList& choices, int current) {
    auto* box = add(label, new QComboBox);
    box->addItems(choices);
    box->setCurrentIndex(current);
    connect(box, &QComboBox::currentIndexChanged, this, &FormDialog::review);
    return box;
}

void FormDialog::setFieldEnabled(QWidget* field, bool enabled) {
    field->setEnabled(enabled);
    if (QWidget* label = form_->labelForField(field)) label->setEnabled(enabled);
}

void FormDialog::setValidator(std::function<Status()> review) {
    review_ = std::move(review);
    this->review();
}

void FormDialog::addRow(const QString& label, QWidget* field) {
    field->setObjectName(QString(label).remove('&'));
    if (label.isEmpty())
        form_->addRow(field);
    else
        form_->addRow(label, field);
    if (auto* line = qobject_cast<QLineEdit*>(field)) connect(line, &QLineEdit::textChanged, this, &FormDialog::review);
    if (form_->rowCount() == 1) field->setFocus();
    // The buttons were made first, but belong last in the tab order.
    for (QPushButton* button : ok_->parentWidget()->findChildren<QPushButton*>())
        setTabOrder(std::exchange(field, button), button);
}

void FormDialog::review() {
    const Status status = review_ ? review_() : Status();
    ok_->setEnabled(status.ok());
    setErrorText(*problem_, status ? QString() : sentence(status.error().describe()));
}

} // namespace gridwright
