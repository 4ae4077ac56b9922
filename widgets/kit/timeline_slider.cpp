#include "widgets/kit/timeline_slider.h"

#include "widgets/kit/theme.h"

#include <QPainter>
#include <QProxyStyle>

namespace gridwright {
namespace {

/// A click on a timeline goes to that place, and does not page towards it.
class ScrubStyle : public QProxyStyle {
public:
    ScrubStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        return hint == SH_Slider_AbsoluteSetButtons ? int{Qt::LeftButton}
                                                    : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

} // namespace

TimelineSlider::TimelineSlider() : QSlider(Qt::Horizontal) {
    auto* scrubStyle = new ScrubStyle;
    scrubStyle->setParent(this);
    setStyle(scrubStyle);
}

void TimelineSlider::setMarks(QList<int> positions) {
    if (std::ranges::equal(positions, marks_)) return; // Qt 6.4's `==` hands memcmp a null for an empty list.
    marks_ = std::move(positions);
    update();
}

void TimelineSlider::setFailures(QList<int> positions) {
    if (!std::ranges::equal(std::exchange(failures_, std::move(positions)), failures_)) update();
}

void TimelineSlider::paintEvent(QPaintEvent* event) {
    QSlider::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(seriesColour(1));
    const int handle = style()->pixelMetric(QStyle::PM_SliderLength, nullptr, this);
    const auto pointOf = [&](int position) {
        return QPointF(handle / 2.0 + QStyle::sliderPositionFromValue(minimum(), maximum(), position, width() - handle),
                       height() / 2.0);
    };
    for (const int mark : marks_)
        painter.drawPolygon(QPolygonF({{-4, -7}, {4, -7}, {0, 0}}).translated(pointOf(mark)));
    painter.setPen(QPen(problemColour(), 2.2, Qt::SolidLine, Qt::RoundCap));
    for (const int failure : failures_)
        for (const QLineF stroke : {QLineF(-4, -4, 4, 4), QLineF(-4, 4, 4, -4)})
            painter.drawLine(stroke.translated(pointOf(failure)));
}

} // namespace gridwright
