// The four loop policies side by side: each moves the same ball, on the same simulated machine.
#pragma once

#include <gridwright/time/loop_lap.h>

#include <QWidget>

namespace gridwright {

class LoopLanes : public QWidget {
    Q_OBJECT

public:
    LoopLanes();

    /// `rate` is the updates a second of the three policies with a fixed step.
    void setMachine(int rate, const LoopLoad& load);
    /// The lanes start again after each `LoopLap::length`.
    void setWallTime(Duration time);

    static QString nameOf(LoopPolicy policy);
    const LoopLap& lapOf(LoopPolicy policy) const { return lanes_[static_cast<std::size_t>(policy)].loaded; }
    /// As the lane shows them: "9 frames/s   20 updates/s   drift -0.1 s".
    QString readingsOf(LoopPolicy policy) const;

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    struct Lane {
        LoopLap loaded;
        LoopLap unloaded;
    };

    QFont fittedFont() const;
    QRectF areaOf(LoopPolicy policy) const;
    void paintLane(QPainter& painter, LoopPolicy policy) const;
    void paintTrack(QPainter& painter, QRectF area, const Lane& lane) const;
    void paintStrip(QPainter& painter, const QRectF& area, const LoopLap& lap) const;
    void paintLegend(QPainter& painter, const QRectF& area) const;

    std::array<Lane, loopPolicyNames.size()> lanes_;
    Duration time_{}; ///< Within the lap.
};

} // namespace gridwright
