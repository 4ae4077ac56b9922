#include "widgets/views/pause_notice.h"

#include "widgets/common/actions.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace gridwright {

PauseNotice::PauseNotice(Document& document, QKeySequence worldKey)
    : document_(document), run_(LiveRun::of(document)), worldKey_(std::move(worldKey)), label_(makePlainLabel()) {
    QFont bold;
    bold.setBold(true);
    label_->setFont(bold);
    label_->setWordWrap(false);
    label_->setMinimumWidth(1);
    auto* resume = new QToolButton;
    resume->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    resume->setFocusPolicy(Qt::TabFocus);
    resume->setDefaultAction(
        makeAction(this, {tr("Resume"), tr("Let the paused clocks go on, in this run"), "play"}, [this] {
            for (const std::string& clock : paused_)
                run_.act(ControlClock{clock, {}, false});
        }));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 3, 4, 3);
    row->addWidget(label_, 1);
    row->addWidget(resume);
    setCursor(Qt::ArrowCursor);

    connect(&run_, &LiveRun::advanced, this, &PauseNotice::refresh);
    hide();
    QTimer::singleShot(0, this, &PauseNotice::refresh); // Once it has a parent, or it would open as a window.
}

void PauseNotice::refresh() {
    paused_ = run_.pausedClocks();
    setVisible(!paused_.empty());
    if (paused_.empty()) return;

    QString text;
    if (paused_.front() == document_.scenario().schedule.clocks[worldClock].name) {
        text = tr("The world clock is paused.");
        if (!worldKey_.isEmpty()) text += ' ' + tr("%1 resumes it.").arg(worldKey_.toString(QKeySequence::NativeText));
    } else {
        const QString names = fontMetrics().elidedText(toQtList(paused_).join(", "), Qt::ElideRight, 160);
        text = paused_.size() == 1 ? tr("The clock '%1' is paused.").arg(names) : tr("Paused clocks: %1").arg(names);
    }
    label_->setText(text);
}

void PauseNotice::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QColor amber = seriesColour(4);
    painter.fillRect(rect(), palette().base());
    painter.setPen(QPen(amber, 2));
    amber.setAlpha(90);
    painter.setBrush(amber);
    painter.drawRect(rect().adjusted(1, 1, -1, -1));
}

} // namespace gridwright
