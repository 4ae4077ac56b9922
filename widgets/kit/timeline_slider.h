// The transport bar's slider. A click goes to that place, and named positions are marked above its groove.
#pragma once

#include <QSlider>

namespace gridwright {

class TimelineSlider : public QSlider {
public:
    TimelineSlider();

    /// In order.
    const QList<int>& marks() const { return marks_; }
    void setMarks(QList<int> positions);
    /// These are crosses on the groove.
    const QList<int>& failures() const { return failures_; }
    void setFailures(QList<int> positions);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QList<int> marks_;
    QList<int> failures_;
};

} // namespace gridwright
