#include "widgets/verify/verify_panel.h"

#include "widgets/document/live_run.h"
#include "widgets/document/run_view.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QFormLayout>
#include <QJsonObject>
#include <QLabel>
#include <QLineEdit>
#include <QMetaProperty>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QToolBar>

namespace gridwright {
namespace {

/// A line edit's user property is its text, and a plain text edit's too.
QMetaProperty textPropertyOf(const QWidget* field) {
    return field->metaObject()->userProperty();
}

} // namespace

VerifyPanel::VerifyPanel(Document& document, const QString& name, const ActionSpec& start, QString about)
    : document_(document), about_(std::move(about)), start_(addCommand(start, [this] { this->start(); })),
      stop_(makeAction(this, {tr("Stop"), tr("Stop, and show what has been found so far"), "stop"},
                       [this] { progress_->cancel(); })),
      form_(new QFormLayout), bar_(new QProgressBar), verdict_(makePlainLabel()), detail_(makePlainLabel()),
      outdated_(makePlainLabel(tr("The scenario has been edited since."))) {
    setObjectName(name + "-panel");
    verdict_->setAccessibleName(tr("Verdict"));
    detail_->setAccessibleName(tr("Detail"));
    for (QLabel* label : {verdict_, detail_}) {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        label->setAlignment(Qt::AlignTop | Qt::AlignLeft);
        label->setMinimumWidth(1);
    }
    QFont bold;
    bold.setBold(true);
    verdict_->setFont(bold);
    QFont italic;
    italic.setItalic(true);
    outdated_->setFont(italic);
    bar_->setAccessibleName(tr("Progress"));
    bar_->setMaximum(1000);
    pollTimer_.setInterval(200);
    pollTimer_.callOnTimeout(this, [this] {
        bar_->setValue(static_cast<int>(1000 * std::clamp(progress_->fraction(), 0.0, 1.0)));
        poll();
    });
    connect(&job_, &Job::busyChanged, this, &VerifyPanel::showActivity);
    connect(&document, &Document::changed, this, [this] { outdated_->setVisible(hasResults_); });
    connect(&document, &Document::replaced, this, &VerifyPanel::reset);
    document.session().keep("verify-" + name, *this);
}

VerifyPanel::~VerifyPanel() {
    job_.disconnect();
    if (progress_) progress_->cancel();
    job_.abandon();
}

void VerifyPanel::addRow(const QString& label, QWidget* field, const QString& tip) {
    describeField(field, label, tip);
    form_->addRow(label, field);
}

QLineEdit* VerifyPanel::addField(const QString& label, const QString& placeholder, const QString& tip) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    connect(field, &QLineEdit::returnPressed, start_, &QAction::trigger);
    addRow(label, fields_.emplace_back(field), tip);
    return field;
}

QPlainTextEdit* VerifyPanel::addLines(const QString& label, const QString& placeholder, const QString& tip) {
    auto* field = new QPlainTextEdit;
    field->setPlaceholderText(placeholder);
    field->setTabChangesFocus(true);
    field->setFixedHeight(4 * fontMetrics().height());
    addRow(label, fields_.emplace_back(field), tip);
    return field;
}

void VerifyPanel::finishLayout(QWidget* results, const QList<QAction*>& more) {
    QToolBar* buttons = makeButtonRow({start_, stop_});
    buttons->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 0);
    column->setSpacing(4);
    column->addLayout(form_);
    column->addWidget(stacked(Qt::Horizontal, {buttons, makeButtonRow(more)}));
    for (QWidget* part : std::initializer_list<QWidget*>{bar_, verdict_, detail_, outdated_})
        column->addWidget(part);
    column->addWidget(results, 1);
    outdated_->hide();
    say({}, false, about_);
    showActivity();
}

void VerifyPanel::say(const QString& verdict, bool isProblem, const QString& detail) {
    constexpr qsizetype longest = 700;
    const auto shortened = [](const QString& text) { return text.size() > longest ? text.left(longest) + "…" : text; };
    QPalette colours;
    if (isProblem) colours.setColor(QPalette::WindowText, problemColour());
    verdict_->setPalette(colours);
    verdict_->setText(shortened(verdict));
    verdict_->setVisible(!verdict.isEmpty());
    detail_->setText(shortened(detail));
    detail_->setToolTip(detail.size() > longest ? plainToolTip(detail) : QString());
    detail_->setVisible(!detail.isEmpty());
}

void VerifyPanel::start() {
    finishTyping();
    bringForward();
    reset();
    Result<Work> work = prepare();
    if (!work) return say(sentence(work.error().message), true);
    say({}, false);
    hasResults_ = true;
    progress_ = std::make_shared<Progress>();
    bar_->setValue(0);
    job_.start([this, work = *std::move(work), progress = progress_](Progress&, const Job::Deliver& deliver) {
        deliver([this, show = work(*progress)] {
            show();
            emit finished();
        });
    });
}

void VerifyPanel::reset() {
    if (progress_) progress_->cancel();
    job_.cancel();
    hasResults_ = false;
    outdated_->hide();
    say({}, false, about_);
    clear();
}

void VerifyPanel::showActivity() {
    stop_->setEnabled(isBusy());
    bar_->setVisible(isBusy());
    if (isBusy())
        pollTimer_.start();
    else
        pollTimer_.stop();
}

void VerifyPanel::open(command::OpenPlaythrough run, Id<Chart> chart) {
    LiveRun& live = LiveRun::of(document_);
    live.interrupt();
    live.pauseAndSend(std::move(run));
    emit runOpened(chart);
}

std::string VerifyPanel::textOf(const QLineEdit* field) {
    return field->text().trimmed().toStdString();
}

Error VerifyPanel::faultIn(const QLineEdit* field, const Error& error) {
    return {field->accessibleName().toStdString() + ": " + error.message};
}

QJsonValue VerifyPanel::sessionState() const {
    QJsonObject state;
    for (const QWidget* field : fields_)
        state[field->accessibleName()] = textPropertyOf(field).read(field).toString();
    return state;
}

void VerifyPanel::restoreSession(const QJsonValue& state) {
    for (QWidget* field : fields_)
        textPropertyOf(field).write(field, QString());
    suggest();
    for (QWidget* field : fields_)
        if (const QJsonValue text = state[field->accessibleName()]; text.isString())
            textPropertyOf(field).write(field, text.toString());
}

} // namespace gridwright
