#include "widgets/charts/editing/part_form.h"

#include "widgets/charts/editing/typed_field.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/script_highlighter.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace gridwright {
namespace {

/// As tall as its text, within bounds, so that a form with several stays short.
class Block : public QPlainTextEdit {
public:
    Block() {
        QFont code = QFontDatabase::systemFont(QFontDatabase::FixedFont);
        code.setPointSizeF(font().pointSizeF() * 0.95);
        setFont(code);
        new ScriptHighlighter(document());
        setTabChangesFocus(true);
        setLineWrapMode(NoWrap);
        connect(this, &QPlainTextEdit::blockCountChanged, this, &Block::fit);
        fit();
    }

    QString text() const { return toPlainText(); }
    void setText(const QString& text) { setPlainText(text); }

private:
    void fit() { setFixedHeight(std::clamp(blockCount() + 1, 2, 10) * fontMetrics().lineSpacing() + 12); }
};

QString plain(QString label) {
    return label.remove('&');
}

} // namespace

PartForm::PartForm(ChartSelection& selection)
    : selection_(selection), form_(new QFormLayout(this)), problem_(makePlainLabel()) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    form_->setContentsMargins(6, 4, 6, 4);
    form_->setVerticalSpacing(4);
    problem_->setAccessibleName(tr("Why the change was refused"));
    form_->addRow(problem_);
    problem_->hide();
}

template <typename Value>
void PartForm::commit(const Field<Value>& field, const Value& value) {
    const Status status = selection_.tryEdit(tr("Change \"%1\"").arg(plain(field.label)),
                                             [&](Chart& chart) { return field.write(chart, value); });
    refresh(false);
    problem_->setVisible(!status);
    if (status) return;
    QPalette warning;
    warning.setColor(QPalette::WindowText, problemColour());
    problem_->setPalette(warning);
    problem_->setText(sentence(status.error().describe()));
}

template <typename Editor>
void PartForm::addText(const Field<QString>& field, Editor* editor) {
    struct Texts {
        QString read;    ///< What the chart last had.
        QString settled; ///< What the editor held when it was last filled in or committed.
    };
    const auto texts = std::make_shared<Texts>();
    addRow(field.label, field.tip, editor, {});
    const auto fill = [=](bool anew) {
        const QString text = field.read();
        if (std::exchange(texts->read, text) == text && !anew) return;
        if (editor->text() != text) editor->setText(text);
        texts->settled = editor->text();
    };
    refreshers_.emplace_back(fill);
    auto* typed = new TypedField(*editor);
    connect(typed, &TypedField::finished, this, [=, this] {
        if (std::exchange(texts->settled, editor->text()) != editor->text()) commit(field, editor->text());
    });
    connect(typed, &TypedField::abandoned, this, [=, this] {
        fill(true);
        problem_->hide();
    });
}

void PartForm::addLine(const Field<QString>& field, const QString& placeholder) {
    auto* line = new QLineEdit;
    line->setMaxLength(INT_MAX);
    line->setPlaceholderText(placeholder);
    addText(field, line);
}

void PartForm::addBlock(const Field<QString>& field, const QString& placeholder) {
    auto* block = new Block;
    block->setPlaceholderText(placeholder);
    addText(field, block);
}

void PartForm::addChoice(const Field<int>& field, const QStringList& choices) {
    auto* box = new QComboBox;
    box->addItems(choices);
    addRow(field.label, field.tip, box, [=] { box->setCurrentIndex(field.read()); });
    connect(box, &QComboBox::activated, this, [=, this](int index) { commit(field, index); });
}

void PartForm::addCheck(const Field<bool>& field) {
    auto* box = new QCheckBox;
    addRow(field.label, field.tip, box, [=] { box->setChecked(field.read()); });
    connect(box, &QCheckBox::clicked, this, [=, this](bool on) { commit(field, on); });
}

void PartForm::addNumber(const Field<int>& field, const std::function<int()>& highest) {
    QSpinBox* box = makeSpinBox(1, 1, 1, {});
    addRow(field.label, field.tip, box, [=] {
        const QSignalBlocker blocker(box);
        box->setMaximum(highest());
        box->setSuffix(tr(" of %1").arg(highest()));
        box->setValue(field.read());
    });
    connect(box, &QSpinBox::valueChanged, this, [=, this](int value) { commit(field, value); });
}

void PartForm::addRow(const QString& label, const QString& tip, QWidget* widget, const std::function<void()>& refresh) {
    widget->setToolTip(tip);
    widget->setAccessibleName(plain(label));
    if (label.isEmpty())
        form_->addRow(widget);
    else
        form_->addRow(label, widget);
    if (refresh) refreshers_.emplace_back([refresh](bool) { refresh(); });
}

void PartForm::refresh(bool anew) {
    if (anew) problem_->hide();
    for (const auto& refresher : refreshers_)
        refresher(anew);
}

} // namespace gridwright
