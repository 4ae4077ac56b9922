// Says which clocks are paused, with a button that resumes them. It is hidden while they all run.
#pragma once

#include "widgets/document/live_run.h"

#include <QFrame>

class QLabel;

namespace gridwright {

class PauseNotice : public QFrame {
    Q_OBJECT

public:
    /// `worldKey` is the key that resumes the world clock in this workspace, if there is one.
    explicit PauseNotice(Document& document, QKeySequence worldKey = {});

protected:
    void paintEvent(QPaintEvent* event) override;
    /// A click on the notice must not reach a canvas beneath it.
    void mousePressEvent(QMouseEvent* /*event*/) override {}

private:
    void refresh();

    Document& document_;
    LiveRun& run_;
    QKeySequence worldKey_;
    std::vector<std::string> paused_;
    QLabel* label_;
};

} // namespace gridwright
