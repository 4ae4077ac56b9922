#include "widgets/lessons/lesson_bar.h"

#include "widgets/document/session.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QGridLayout>
#include <QJsonDocument>
#include <QLabel>
#include <QPainter>
#include <QStackedLayout>
#include <QToolButton>

namespace gridwright {
namespace {

constexpr QKeyCombination nextStepKey = Qt::ALT | Qt::Key_Right;
constexpr QKeyCombination previousStepKey = Qt::ALT | Qt::Key_Left;

QToolButton* lessonButton(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setFocusPolicy(Qt::TabFocus); // A click leaves the keys with the canvas.
    return button;
}

QLabel* pageOf(const Lesson::Step& step) {
    auto* page =
        new QLabel(QString("<b>%1</b> %2").arg(toQt(step.action).toHtmlEscaped(), toQt(step.effect).toHtmlEscaped()));
    page->setWordWrap(true);
    page->setAlignment(Qt::AlignTop);
    return page;
}

} // namespace

LessonBar::LessonBar(Session& session)
    : session_(session), heading_(makePlainLabel()), pages_(new QStackedLayout),
      next_(makeAction(this, {tr("&Next Step of the Lesson"), tr("Go on to the lesson's next step"), "", nextStepKey},
                       [this] { showStep(pages_->currentIndex() + 1); })),
      back_(makeAction(this,
                       {tr("&Previous Step of the Lesson"), tr("Go back a step of the lesson"), "", previousStepKey},
                       [this] { showStep(pages_->currentIndex() - 1); })),
      end_(makeAction(this, {tr("&End the Lesson"), tr("Keep the example, and bring back your own docks"), "close"},
                      [this] { end(); })) {
    next_->setIconText(tr("Next"));
    back_->setIconText(tr("Back"));
    heading_->setWordWrap(false);
    heading_->setMinimumWidth(1);
    heading_->setAccessibleName(tr("Lesson"));
    QToolButton* close = lessonButton(end_, Qt::ToolButtonIconOnly);
    close->setAutoRaise(true);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(12, 3, 4, 5);
    grid->setVerticalSpacing(0);
    grid->addWidget(heading_, 0, 0);
    grid->addWidget(lessonButton(back_, Qt::ToolButtonTextOnly), 0, 1);
    grid->addWidget(lessonButton(next_, Qt::ToolButtonTextOnly), 0, 2);
    grid->addWidget(close, 0, 3);
    grid->addLayout(pages_, 1, 0, 1, 4);
    grid->setColumnStretch(0, 1);
    end();
}

void LessonBar::start(const Lesson& lesson) {
    lesson_ = lesson;
    view_.clear();
    while (pages_->count() > 0)
        delete pages_->widget(0);
    for (const Lesson::Step& each : lesson.steps)
        pages_->addWidget(pageOf(each));
    end_->setEnabled(true);
    show();
    emit lessonChanged();
    showStep(0);
}

void LessonBar::end() {
    hide();
    for (QAction* command : commands())
        command->setEnabled(false);
    if (!std::exchange(lesson_, {}).steps.empty()) emit lessonChanged();
}

const Lesson::Step* LessonBar::step() const {
    return lesson_.steps.empty() ? nullptr : &lesson_.steps[pages_->currentIndex()];
}

void LessonBar::usePageKeys(bool use) {
    next_->setShortcuts(QList<QKeySequence>{nextStepKey, Qt::Key_PageDown}.first(use ? 2 : 1));
    back_->setShortcuts(QList<QKeySequence>{previousStepKey, Qt::Key_PageUp}.first(use ? 2 : 1));
}

void LessonBar::showStep(int index) {
    pages_->setCurrentIndex(index);
    heading_->setText(tr("%1  ·  %2 of %3").arg(toQt(lesson_.title)).arg(index + 1).arg(pages_->count()));
    back_->setEnabled(index > 0);
    next_->setEnabled(index + 1 < pages_->count());
    update();

    // A step that sets nothing new leaves alone what the student has selected.
    if (std::exchange(view_, step()->view) == step()->view) return;
    const QJsonObject view = QJsonDocument::fromJson(QByteArray::fromStdString(step()->view)).object();
    if (view.isEmpty()) return;
    QJsonObject state = session_.state();
    for (auto part = view.begin(); part != view.end(); ++part)
        state.insert(part.key(), part.value());
    session_.open(state);
    session_.restore();
}

void LessonBar::paintEvent(QPaintEvent* /*event*/) {
    const QColor colour = palette().highlight().color();
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.fillRect(rect(), withAlpha(colour, 24));
    painter.fillRect(0, height() - 2, width() * (pages_->currentIndex() + 1) / std::max(1, pages_->count()), 2, colour);
}

} // namespace gridwright
