#include "widgets/document/pause_notice.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <gridwright/debug/run_inspection.h>

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace gridwright {

PauseNotice::PauseNotice(Document& document, const QKeySequence& worldKey)
    : document_(document), run_(LiveRun::of(document)), worldKey_(worldKey), label_(makePlainLabel()),
      resume_(new QToolButton), showLine_(new QToolButton), playAgain_(new QToolButton) {
    QFont bold;
    bold.setBold(true);
    label_->setFont(bold);
    label_->setWordWrap(false);
    label_->setMinimumWidth(1);
    resume_->setDefaultAction(
        makeAction(this, {tr("Resume"), tr("Let the paused clocks go on, in this run"), "play"}, [this] {
            for (const std::string& clock : paused_)
                run_.act(ControlClock{clock, {}, false});
        }));
    showLine_->setDefaultAction(
        makeAction(this, {tr("Show Line"), tr("Go to where the script is stopped"), "breakpoint"}, [this] {
            if (const auto stop = findStop()) emit placeChosen(*stop);
        }));
    playAgain_->setDefaultAction(makeAction(this, {tr("Play Again"), tr("Play from the start"), "restart"}, [this] {
        if (run_.isReplaying())
            run_.seek(run_.firstPosition());
        else
            run_.reset();
        run_.setPlaying(true);
    }));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 2, 2, 2);
    row->addWidget(label_, 1);
    for (QToolButton* button : {resume_, showLine_, playAgain_}) {
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button);
    }
    setCursor(Qt::ArrowCursor);

    connect(&run_, &LiveRun::advanced, this, &PauseNotice::refresh);
    hide();
    QTimer::singleShot(0, this, &PauseNotice::refresh); // Once it has a parent, or it would open as a window.
}

std::optional<Diagnostic> PauseNotice::findStop() const {
    const PausedScript view = pausedScript(run_.simulation());
    if (!reportsStops_ || view.frames.empty()) return std::nullopt;
    const script::FrameView& call = view.frames.front();
    return Diagnostic{.item = script::programItem(*call.program),
                      .title = script::programName(*call.program),
                      .line = call.line,
                      .column = 1};
}

QString PauseNotice::describeStop(const Diagnostic& stop) const {
    const bool atBreakpoint = run_.breakpoints().lines.contains({stop.item, stop.line});
    return (atBreakpoint ? tr("Stopped at a breakpoint in %1, line %2.") : tr("Stopped in %1, line %2."))
        .arg(fontMetrics().elidedText(toQt(stop.title), Qt::ElideRight, 160), QString::number(stop.line));
}

QString PauseNotice::describeFailure() const {
    const Simulation& now = run_.simulation();
    for (const Verdict& verdict : run_.frame().verdicts)
        if (const Check* check = findById(document_.scenario().testing.checks, verdict.check);
            check && verdict.failed && verdict.tick == now.tick() && now.betweenTicks())
            return tr("The check '%1' fails here.")
                .arg(fontMetrics().elidedText(toQt(check->name), Qt::ElideRight, 260));
    return {};
}

void PauseNotice::refresh() {
    paused_ = run_.pausedClocks();
    const auto stop = findStop();
    const auto& result = run_.simulation().result();
    const bool over = result && !stop;
    const QString failure = describeFailure();
    resume_->setVisible(!stop && !over && failure.isEmpty());
    playAgain_->setVisible(over);
    showLine_->setVisible(stop.has_value());
    setVisible(stop || over || !paused_.empty() || !failure.isEmpty());
    if (!failure.isEmpty()) return label_->setText(failure);
    if (stop) return label_->setText(describeStop(*stop));
    if (over)
        return label_->setText(
            tr("Game over, called by %1.").arg(fontMetrics().elidedText(toQt(result->cause), Qt::ElideRight, 260)));
    if (paused_.empty()) return;

    QString text;
    if (run_.isWorldPaused()) {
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
    const QColor amber = seriesColour(4);
    painter.fillRect(rect(), palette().base());
    painter.setPen(QPen(amber, 2));
    painter.setBrush(withAlpha(amber, 90));
    painter.drawRect(rect().adjusted(1, 1, -1, -1));
}

} // namespace gridwright
