// A chart with its drawing: what stands where, and what is under the pointer.
#pragma once

#include "widgets/document/chart_part.h"

#include <gridwright/chart/layout/chart_drawing.h>
#include <gridwright/chart/model/chart_index.h>

#include <QFont>
#include <QPolygonF>
#include <QRectF>
#include <QStringList>

#include <map>

namespace gridwright {

/// The font of charts. It is unhinted, so that text keeps its width at every zoom.
const QFont& chartTypeface();

/// The metrics of that font. Any thread may use them.
const ChartFont& chartFont();

inline QRectF toQt(const ChartRect& rect) {
    return QRect(rect.x, rect.y, rect.width, rect.height);
}

inline QPointF toQt(ChartPoint point) {
    return QPoint(point.x, point.y);
}

QPolygonF lineOf(const DrawnArrow& arrow);
QPointF nearestPoint(const DrawnArrow& arrow, QPointF point);

/// A state's name, or "Closed → Open".
QString nameOf(const Chart& chart, ChartPart part);

class ChartScene {
public:
    /// Lays out the states that have no place. Straight arrows take their routes from `earlier`, where their ends have
    /// not moved.
    explicit ChartScene(Chart chart = {}, ArrowStyle style = ArrowStyle::Routed, const ChartScene* earlier = nullptr,
                        const Progress* progress = nullptr);

    const Chart& chart() const { return chart_; }
    const ChartIndex& index() const { return index_; }
    const ChartDrawing& drawing() const { return drawing_; }
    /// With room for arrowheads and badges.
    QRectF extent() const { return toQt(drawing_.extent.grown(16)); }

    const DrawnState* find(StateId state) const;
    /// Of several targets, the arrow to the nearest.
    const DrawnArrow* find(TransitionId transition) const;
    /// Null if the chart has none with that id.
    const ChartTransition* transition(TransitionId id) const;
    /// Null if the part is not drawn.
    QRectF boundsOf(ChartPart part) const;
    /// With its label, for each of `drawing().arrows`.
    const std::vector<QRectF>& arrowBounds() const { return arrowBounds_; }

    /// `reach` is how far from an arrow still counts.
    ChartPart partAt(QPointF point, double reach) const;
    /// The innermost state there that `accept` allows, or none.
    StateId stateAt(QPointF point, const std::function<bool(const DrawnState&)>& accept = {}) const;

    /// Where a new child at that point belongs: the innermost state there that can hold it, or the root.
    StateId containerAt(QPointF point, StateKind kind) const;
    /// The part's full text, for a tooltip, since the drawing may cut it short.
    QStringList describe(ChartPart part) const;

private:
    using Arrows = std::multimap<TransitionId, std::size_t>;

    struct Ends {
        std::size_t position;         ///< Among the chart's transitions.
        std::vector<ChartRect> boxes; ///< Of the source and the targets.
    };

    void keepRoutes(const ChartScene& earlier);

    Chart chart_;
    ChartIndex index_;
    ChartDrawing drawing_;
    std::map<StateId, std::size_t> states_;
    Arrows arrows_;
    std::map<TransitionId, Ends> ends_;
    std::vector<QRectF> arrowBounds_;
};

} // namespace gridwright
