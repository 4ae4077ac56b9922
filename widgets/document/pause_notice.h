// A notice that is visible while a script is stopped, a check has just failed, clocks are paused or the game is
// over, to say why nothing moves.
#pragma once

#include "widgets/document/live_run.h"

#include <gridwright/base/diagnostic.h>

#include <QFrame>

class QLabel;
class QToolButton;

namespace gridwright {

class PauseNotice : public QFrame {
    Q_OBJECT

public:
    /// `worldKey` is the key that resumes the world clock in this workspace, if there is one.
    explicit PauseNotice(Document& document, const QKeySequence& worldKey = {});

    /// Also says when a script is stopped. It is for a workspace that has no debugger to show that.
    void reportStops() { reportsStops_ = true; }

signals:
    /// The user asked to see the line on which a script is stopped.
    void placeChosen(const gridwright::Diagnostic& place);

protected:
    void paintEvent(QPaintEvent* event) override;
    /// A click on the notice must not reach a canvas beneath it.
    void mousePressEvent(QMouseEvent* /*event*/) override {}

private:
    void refresh();
    std::optional<Diagnostic> findStop() const;
    /// Empty unless a check failed in the tick that is shown.
    QString describeFailure() const;
    QString describeStop(const Diagnostic& stop) const;

    const Document& document_;
    LiveRun& run_;
    QKeySequence worldKey_;
    std::vector<std::string> paused_;
    bool reportsStops_ = false;
    QLabel* label_;
    QToolButton* resume_;
    QToolButton* showLine_;
    QToolButton* playAgain_;
};

} // namespace gridwright
