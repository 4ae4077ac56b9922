#include "widgets/charts/view/chart_canvas.h"

#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"
#include "widgets/kit/theme.h"

#include <QJsonObject>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace gridwright {
namespace {

constexpr double minChartZoom = 1.0 / 256;
constexpr double maxChartZoom = 6;
constexpr double legendHeight = 20;

/// How many states and transitions can be drawn in about a frame, with routed arrows and with straight ones.
constexpr std::size_t maxRoutedInFrame = 40;
constexpr std::size_t maxDrawnInFrame = 6000;

std::size_t sizeOf(const Chart& chart) {
    return chart.states.size() + chart.transitions.size();
}

} // namespace

ChartCanvas::ChartCanvas() {
    job_.setParent(this); // So that an export waits for it.
    setMinimumSize(120, 80);
    setAccessibleName(tr("Chart"));
    connect(&job_, &Job::busyChanged, this, qOverload<>(&QWidget::update));
    connect(&job_, &Job::busyChanged, this, &ChartCanvas::moved);
}

void ChartCanvas::setChart(const Chart& chart) {
    if (chart.id != scene_->chart().id) {
        scene_ = std::make_shared<ChartScene>(Chart{.id = chart.id});
        fit();
    }
    const bool huge = sizeOf(chart) > maxDrawnInFrame;
    if (!huge) preview(chart);
    stale_ = huge;
    pendingReveal_ = {};
    if (sizeOf(chart) <= maxRoutedInFrame) return;
    job_.start([this, chart, huge, earlier = scene_](Progress& progress, const Job::Deliver& deliver) {
        const auto draw = [&](ArrowStyle style) {
            deliver([this, drawn = shareLarge(std::make_unique<ChartScene>(chart, style, earlier.get(), &progress))] {
                showScene(drawn);
            });
        };
        if (huge) draw(ArrowStyle::Straight);
        if (!progress.cancelled()) draw(ArrowStyle::Routed);
    });
}

void ChartCanvas::preview(Chart chart) {
    job_.cancel();
    const ArrowStyle style = sizeOf(chart) <= maxRoutedInFrame ? ArrowStyle::Routed : ArrowStyle::Straight;
    showScene(std::make_shared<ChartScene>(std::move(chart), style, scene_.get()));
}

bool ChartCanvas::canPreview() const {
    return sizeOf(scene_->chart()) <= maxDrawnInFrame;
}

void ChartCanvas::showScene(std::shared_ptr<const ChartScene> scene) {
    scene_ = std::move(scene);
    stale_ = false;
    if (fitted_) fit();
    applyPendingView();
    reveal(std::exchange(pendingReveal_, {}));
    update();
    emit moved();
}

QJsonValue ChartCanvas::sessionState() const {
    if (pendingView_.isObject() || fitted_) return pendingView_;
    return QJsonObject{{"chart", toQt(scene_->chart().name)}, {"x", centre_.x()}, {"y", centre_.y()}, {"zoom", zoom_}};
}

void ChartCanvas::restoreSession(const QJsonValue& state) {
    pendingView_ = state;
    applyPendingView();
}

void ChartCanvas::applyPendingView() {
    if (stale_ || !scene_->chart().id) return;
    const QJsonValue view = std::exchange(pendingView_, {});
    if (view["chart"] != toQt(scene_->chart().name)) return;
    setView({view["x"].toDouble(), view["y"].toDouble()}, view["zoom"].toDouble(1));
    // If the states have moved elsewhere since, an empty view would look like lost work.
    if (!transform().mapRect(scene_->extent()).intersects(rect())) fit();
}

ChartMarks& ChartCanvas::editMarks() {
    update();
    return marks_;
}

void ChartCanvas::setActivity(ChartActivity activity) {
    if (activity != marks_.activity) editMarks().activity = std::move(activity);
}

void ChartCanvas::setHint(const QString& hint) {
    hint_ = hint;
    update();
}

QTransform ChartCanvas::transform() const {
    const QPoint origin = (QPointF(width(), height() - legendHeight) / 2 - centre_ * zoom_).toPoint();
    return {zoom_, 0, 0, zoom_, origin.x() + 0.5, origin.y() + 0.5}; // Thin lines then fall on whole pixels.
}

double ChartCanvas::zoomThatFits(QSizeF size) const {
    return std::min(width() / size.width(), (height() - legendHeight) / size.height());
}

void ChartCanvas::setView(QPointF centre, double zoom) {
    // Some of the chart always stays within a screen's reach.
    zoom_ = std::clamp(zoom, minChartZoom, maxChartZoom);
    const double slack = std::max(width(), height()) / zoom_;
    const QRectF room = scene_->extent().adjusted(-slack, -slack, slack, slack);
    centre_ = {std::clamp(centre.x(), room.left(), room.right()), std::clamp(centre.y(), room.top(), room.bottom())};
    fitted_ = false;
    update();
    emit moved();
}

void ChartCanvas::fit() {
    const bool empty = scene_->drawing().states.empty();
    setView(scene_->extent().center(), std::min(zoomThatFits(scene_->extent().size()), empty ? 1 : 1.25 * textZoom()));
    fitted_ = true;
}

void ChartCanvas::panBy(QPointF pixels) {
    setView(centre_ - pixels / zoom_, zoom_);
}

void ChartCanvas::zoomAt(QPointF point, double zoom) {
    zoom = std::clamp(zoom, minChartZoom, maxChartZoom);
    setView(point + (centre_ - point) * zoom_ / zoom, zoom);
}

void ChartCanvas::reveal(ChartPart part) {
    constexpr double readable = 0.5;
    if (stale_) {
        pendingReveal_ = part;
        return;
    }
    const QRectF bounds = scene_->boundsOf(part);
    if (bounds.isNull() || (zoom_ >= readable && QRectF(rect()).contains(transform().mapRect(bounds)))) return;
    const QRectF room = bounds.adjusted(-30, -30, 30, 30);
    if (zoom_ < readable || zoomThatFits(room.size()) < zoom_)
        return setView(bounds.center(), std::min(1.0, zoomThatFits(room.size())));
    // No further than it takes, so that the user keeps their bearings.
    const QRectF pixels = transform().mapRect(room);
    const auto into = [](double low, double high, double size) { return low < 0 ? -low : std::min(size - high, 0.0); };
    panBy({into(pixels.left(), pixels.right(), width()), into(pixels.top(), pixels.bottom(), height() - legendHeight)});
}

std::optional<QPointF> ChartCanvas::hover() const {
    return pointerPixel() ? std::optional(toScene(*pointerPixel())) : std::nullopt;
}

void ChartCanvas::paintScene(QPainter& painter) const {
    const ChartColours colours(isDarkTheme());
    painter.fillRect(rect(), colours.background);
    if (scene_->drawing().states.empty()) {
        painter.setPen(colours.faintText);
        painter.drawText(rect().adjusted(20, 20, -20, -20), Qt::AlignCenter | Qt::TextWordWrap,
                         isBusy() ? tr("Laying out the chart…") : hint_);
        return;
    }
    painter.save();
    painter.setWorldTransform(transform());
    paintChart(painter, *scene_, marks_, colours, transform().inverted().mapRect(QRectF(rect())));
    painter.restore();
    paintChartLegend(painter, marks_, colours, QPointF(0, height()));
}

void ChartCanvas::print(QPaintDevice& device) {
    QPainter painter(&device);
    paintScene(painter);
}

void ChartCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintScene(painter);
    if (tool_) {
        painter.setWorldTransform(transform());
        painter.setRenderHint(QPainter::Antialiasing);
        tool_->draw(painter, isPanning() ? std::nullopt : hover());
    }
}

bool ChartCanvas::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const ChartPart part = partAt(toScene(help->pos()));
    QStringList lines = scene_->describe(part);
    if (const auto fault = marks_.faults.find(part); part && fault != marks_.faults.end())
        lines << fault->second.messages;
    if (marks_.unreached.contains(part)) lines << marks_.unreachedMeaning;
    QToolTip::showText(help->globalPos(), plainToolTip(lines.join('\n')), this,
                       QRect(help->pos() - QPoint(8, 8), QSize(16, 16)));
    return true;
}

void ChartCanvas::resizeEvent(QResizeEvent* /*event*/) {
    if (fitted_) fit();
}

void ChartCanvas::pressTool() {
    fitted_ = false;
    tool_->press({*hover(), modifiers()});
}

void ChartCanvas::pointerMoved() {
    if (isToolDragging()) tool_->drag({*hover(), modifiers()});
    if (tool_) update();
}

void ChartCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (isPanning() || event->button() != Qt::LeftButton) return mousePressEvent(event);
    interruptDrag();
    fitted_ = false;
    tool_->doubleClick({toScene(event->position()), event->modifiers()});
}

void ChartCanvas::keyPressEvent(QKeyEvent* event) {
    const auto step = [&](QPoint direction) {
        if (isDragging()) return;
        fitted_ = false;
        if (!tool_ || !tool_->arrowKey(direction, *event)) panBy(direction * -60);
    };
    switch (event->key()) {
    case Qt::Key_Left: return step({-1, 0});
    case Qt::Key_Right: return step({1, 0});
    case Qt::Key_Up: return step({0, -1});
    case Qt::Key_Down: return step({0, 1});
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (tool_ && !isDragging()) tool_->returnKey();
        return;
    case Qt::Key_Escape:
        if (tool_ && !isDragging()) tool_->escape();
        return interruptDrag();
    default: return PanningCanvas::keyPressEvent(event);
    }
}

} // namespace gridwright
