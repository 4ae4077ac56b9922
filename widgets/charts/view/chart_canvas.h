// The chart canvas: it shows a chart and its marks, pans and zooms, and leaves editing to its tool, if it has one.
#pragma once

#include "widgets/charts/view/chart_painter.h"
#include "widgets/kit/job.h"
#include "widgets/kit/panning_canvas.h"
#include "widgets/kit/picture.h"

#include <QJsonValue>

namespace gridwright {

struct ChartPointer {
    QPointF point; ///< In the scene.
    Qt::KeyboardModifiers modifiers;
};

class ChartTool {
public:
    virtual ~ChartTool() = default;
    virtual void press(const ChartPointer& pointer) = 0;
    virtual void drag(const ChartPointer& pointer) = 0;
    virtual void release(const ChartPointer& pointer) = 0;
    /// Ends the drag without an edit.
    virtual void cancel() = 0;
    /// Esc was pressed outside a drag.
    virtual void escape() = 0;
    virtual void doubleClick(const ChartPointer& pointer) = 0;
    /// False to pan instead.
    virtual bool arrowKey(QPoint direction, const QKeyEvent& event) = 0;
    virtual void returnKey() = 0;
    virtual Qt::CursorShape cursor(QPointF point) const = 0;

    /// In scene coordinates. `hover` is empty when the pointer is elsewhere.
    virtual void draw(QPainter& painter, std::optional<QPointF> hover) const = 0;
};

class ChartCanvas : public PanningCanvas, public Printable {
    Q_OBJECT

public:
    ChartCanvas();

    /// A chart with another id is fitted to the view. A large one has its arrows routed off the GUI thread, and shows
    /// straight ones until then.
    void setChart(const Chart& chart);
    /// Shows a chart in the middle of a drag, without starting anything slow.
    void preview(Chart chart);
    /// Whether the chart is small enough to be redrawn in each frame of a drag.
    bool canPreview() const;
    const std::shared_ptr<const ChartScene>& scene() const { return scene_; }
    bool isBusy() const { return job_.isBusy(); }

    const ChartMarks& marks() const { return marks_; }
    ChartMarks& editMarks();
    void setActivity(ChartActivity activity);

    /// Shown while the chart has no states.
    void setHint(const QString& hint);
    /// It is not owned.
    void setTool(ChartTool* tool) { tool_ = tool; }

    double zoom() const { return zoom_; }
    void setZoom(double zoom) { zoomAt(centre_, zoom); }
    /// The whole chart then stays in sight, until the user pans, zooms or edits.
    void fit();
    void panBy(QPointF pixels) override;
    /// Moves only if the part is out of sight or too small to read. It waits for a chart that is still being drawn.
    void reveal(ChartPart part);

    QPointF toScene(QPointF pixel) const { return transform().inverted().map(pixel); }
    QPointF toPixel(QPointF point) const { return transform().map(point); }
    /// Where the pointer is in the scene, if it is over the canvas.
    std::optional<QPointF> hover() const;
    ChartPart partAt(QPointF point) const { return scene_->partAt(point, 6 / zoom_); }

    /// Null while the whole chart is kept in sight. A view that is restored waits for its chart to be shown.
    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

    void print(QPaintDevice& device) override;

signals:
    /// The view has been panned or zoomed, or shows another scene.
    void moved();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    void zoomBy(double factor, QPointF pixel) override { zoomAt(toScene(pixel), zoom_ * factor); }
    bool hasTool() const override { return tool_ && !stale_; }
    Qt::CursorShape toolCursor() const override { return tool_->cursor(*hover()); }
    void pressTool() override;
    void releaseTool() override { tool_->release({*hover(), modifiers()}); }
    void interruptTool() override { tool_->cancel(); }
    void pointerMoved() override;

private:
    QTransform transform() const;
    double zoomThatFits(QSizeF size) const;
    void setView(QPointF centre, double zoom);
    void zoomAt(QPointF point, double zoom);
    void showScene(std::shared_ptr<const ChartScene> scene);
    void applyPendingView();
    void paintScene(QPainter& painter) const;

    std::shared_ptr<const ChartScene> scene_ = std::make_shared<ChartScene>();
    ChartMarks marks_;
    QString hint_;
    ChartTool* tool_ = nullptr;
    QPointF centre_;
    double zoom_ = 1;
    bool fitted_ = true;
    bool stale_ = false;      ///< The scene is of an earlier chart, so the tool must not act on it.
    ChartPart pendingReveal_; ///< To reveal once the scene is up to date.
    QJsonValue pendingView_;
    Job job_;
};

} // namespace gridwright
