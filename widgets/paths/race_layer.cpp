#include "widgets/paths/race_layer.h"

#include "widgets/paths/open_list_model.h"

#include <gridwright/search/lines.h>

#include <QPainter>

#include <cstring>

namespace gridwright {
namespace {

/// Past this many lines in sight, a path is drawn as coloured cells, which is a hundred times faster.
constexpr int maxSmoothLines = 1200;
constexpr std::size_t maxTrail = 20'000;
constexpr double zoomForFrames = 9;
constexpr double zoomForNumbers = 52;

bool touches(Rect area, Cell a, Cell b) {
    return std::max(a.x, b.x) >= area.x && std::min(a.x, b.x) < area.right() && std::max(a.y, b.y) >= area.y &&
           std::min(a.y, b.y) < area.bottom();
}

void plotPath(Raster& raster, std::span<const Cell> path, QRgb colour) {
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Cell from = raster.blockOf(path[i - 1]);
        const Cell to = raster.blockOf(path[i]);
        if (from == to || !touches(raster.blocks, from, to)) continue;
        const Cell run = to - from;
        const int count = std::max(std::abs(run.x), std::abs(run.y));
        const bool anyAngle = run.x != 0 && run.y != 0 && std::abs(run.x) != std::abs(run.y);
        const Cell step = steps[directionOf(run)];
        for (int along = 0; along <= count; ++along)
            raster.plot(from + (anyAngle ? Cell{run.x * along / count, run.y * along / count} : step * along), colour);
    }
}

/// The path's lines in sight, or nothing if they are too many or too long to draw smoothly.
std::optional<QList<QLineF>> linesOf(std::span<const Cell> path, const Projection& projection) {
    const Rect visible = projection.visibleCells().grown(1);
    const double longestLine = projection.viewSize.width() + projection.viewSize.height();
    QList<QLineF> lines;
    double pixels = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (!touches(visible, path[i - 1], path[i])) continue;
        lines.append({projection.centreOf(path[i - 1]), projection.centreOf(path[i])});
        pixels += std::min(lines.last().length(), longestLine);
        if (lines.size() > maxSmoothLines || pixels > 15 * longestLine) return std::nullopt;
    }
    return lines;
}

/// With constant strengths the multiplications become shifts, which baseline x86-64 can do four pixels at a time.
void tintRow(QRgb* __restrict pixels, const Trace::State* __restrict states, int count, QRgb colour) {
    for (int x = 0; x < count; ++x) {
        const QRgb plain = pixels[x];
        const QRgb open = blend(plain, colour, RaceLayer::openTint);
        const QRgb closed = blend(plain, colour, RaceLayer::closedTint);
        const QRgb seen = states[x] == Trace::State::Open ? open : closed;
        pixels[x] = states[x] == Trace::State::Unseen ? plain : seen;
    }
}

QString shortNumber(double value) {
    return QString::number(value, 'f', std::abs(value) < 100 ? 1 : 0);
}

} // namespace

std::span<const Runner> RaceLayer::shown() const {
    const std::span runners(race_.runners());
    if (!only_) return runners;
    return *only_ < std::ssize(runners) ? runners.subspan(*only_, 1) : runners.first(0);
}

int RaceLayer::sealedRegion() const {
    const auto& start = document_.query().start;
    return start && race_.sealedRegions() && race_.position() == race_.length() ? race_.sealedRegions()->at(*start) : 0;
}

/// More than two tints cannot be told apart, so then only the focused search shows. A sealed region replaces them all.
bool RaceLayer::showsCellsOf(const Runner& runner) const {
    return runner.trace && sealedRegion() == 0 && (shown().size() <= 2 || &runner == &race_.runners()[race_.focus()]);
}

/// A finished search's stack is just its path, which is drawn anyway.
bool RaceLayer::showsOpenCellsOf(const Runner& runner) const {
    return showsCellsOf(runner) && (!runner.trace->isStack() || !race_.hasFinished(runner));
}

void RaceLayer::shade(Raster& raster, const Runner& runner, int step, bool withOpen, CellStates& cache) {
    const Trace& trace = *runner.trace;
    const Rect area = blocksOver(raster.level, trace.extent()).intersected(raster.blocks);
    if (const std::tuple inputs(step, raster.level, area, withOpen);
        cache.trace.lock() != runner.trace || cache.inputs != inputs) {
        cache.trace = runner.trace;
        cache.inputs = inputs;
        cache.states.resize(area.size().area());
        raster.forEachIn(trace.extent(), [&, next = cache.states.data()](Cell cell, QRgb& /*pixel*/) mutable {
            const Trace::State state = trace.state(cell, step);
            *next++ = state == Trace::State::Open && !withOpen ? Trace::State::Unseen : state;
        });
    }
    constexpr std::array<Trace::State, 64> unseen{};
    for (int y = 0; y < area.height; ++y)
        for (int x = 0; x < area.width; x += unseen.size()) {
            const Trace::State* states = &cache.states[y * area.width + x];
            const int count = std::min<int>(unseen.size(), area.width - x);
            if (std::memcmp(states, unseen.data(), count) != 0) // Most of a large view is untouched.
                tintRow(raster.row(area.y + y) + (area.x - raster.blocks.x) + x, states, count, runner.colour.rgb());
        }
}

void RaceLayer::tint(Raster& raster, const Projection& projection) {
    if (const int region = sealedRegion())
        raster.forEach([region, &regions = *race_.sealedRegions()](Cell cell, QRgb& pixel) {
            if (regions.at(cell) == region) pixel = blend(pixel, reachColour, reachTint);
        });
    auto* cache = cellStates_.data();
    for (const Runner& runner : shown())
        if (showsCellsOf(runner))
            shade(raster, runner, race_.stepOf(runner), projection.zoom < zoomForFrames && showsOpenCellsOf(runner),
                  *cache++);

    pathLines_.clear();
    for (const Runner& runner : shown()) {
        std::vector<Cell> trail;
        std::span<const Cell> path;
        if (runner.route && race_.hasFinished(runner)) {
            path = runner.route->turns;
        } else if (runner.trace) {
            path = trail = turnsOf(runner.trace->trail(race_.stepOf(runner), maxTrail));
        }
        const auto lines = linesOf(path, projection);
        if (!lines) plotPath(raster, path, runner.colour.rgb());
        pathLines_.push_back(lines.value_or(QList<QLineF>()));
    }
}

void RaceLayer::draw(QPainter& painter, const Projection& projection) {
    const auto runners = shown();
    const auto lanes = static_cast<double>(runners.size());
    const double width = std::clamp(projection.zoom / (3 + lanes), 2.0, 4.0);
    int nesting = 0;
    for (const Runner& runner : runners)
        if (projection.zoom >= zoomForFrames && showsOpenCellsOf(runner))
            drawOpenCells(painter, projection, runner, nesting++);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; i < runners.size(); ++i) {
        const Runner& runner = runners[i];
        // Each path keeps to its own lane, so that none hides another. The slant keeps diagonal paths apart too.
        const double lane = (static_cast<double>(i) - (lanes - 1) / 2) * std::min(width, projection.zoom / (2 * lanes));
        const bool finished = race_.hasFinished(runner);
        const bool partial = finished && runner.route && runner.route->outcome == Outcome::Partial;
        painter.setPen(QPen(runner.colour, width, partial ? Qt::DotLine : Qt::SolidLine, Qt::RoundCap));
        for (const QLineF& line : pathLines_[i])
            painter.drawLine(line.translated(lane * 1.6, lane * 0.8));
        if (const auto current =
                runner.trace && !finished ? runner.trace->current(race_.stepOf(runner)) : std::nullopt) {
            const double margin = std::max(0.0, 4 - projection.zoom / 2);
            painter.setPen(QPen(runner.colour.darker(160), 2));
            painter.setBrush(projection.zoom < zoomForNumbers ? QBrush(runner.colour)
                                                              : QBrush(runner.colour, Qt::Dense6Pattern));
            painter.drawRect(projection.rectOf(*current).adjusted(-margin, -margin, margin, margin));
        }
    }
    if (runners.empty()) return;
    const Runner& numbered = only_ ? runners.front() : runners[race_.focus()];
    if (numbered.trace && projection.zoom >= zoomForNumbers) drawNumbers(painter, projection, numbered);
    if (only_) drawCaption(painter, numbered);
}

/// Frames, where there is room for them: a strong tint would pass for a terrain, and hide the real one.
void RaceLayer::drawOpenCells(QPainter& painter, const Projection& projection, const Runner& runner,
                              int nesting) const {
    const Rect cells =
        projection.visibleCells().intersected(runner.trace->extent()).intersected(document_.map().grid.bounds());
    const int thickness = projection.zoom < 14 ? 1 : 2;
    const int inset = 1 + nesting * thickness;
    const int step = race_.stepOf(runner);
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (Cell cell{cells.x, y}; cell.x < cells.right(); ++cell.x) {
            if (runner.trace->state(cell, step) != Trace::State::Open) continue;
            const QRect box = projection.rectOf(cell).toRect().adjusted(inset + 1, inset + 1, -inset, -inset);
            for (const QRect side :
                 {QRect(box.x(), box.y(), box.width(), thickness), QRect(box.x(), box.y(), thickness, box.height()),
                  QRect(box.x(), box.bottom() + 1 - thickness, box.width(), thickness),
                  QRect(box.right() + 1 - thickness, box.y(), thickness, box.height())})
                painter.fillRect(side, runner.colour);
        }
}

/// The key at the bottom, g at the top left and h at the top right unless they are the key, and a pointer along the way
/// back to the parent.
void RaceLayer::drawNumbers(QPainter& painter, const Projection& projection, const Runner& runner) const {
    const Map& map = document_.map();
    const Rect cells = projection.visibleCells().intersected(map.grid.bounds());
    QFont font = painter.font();
    font.setPixelSize(std::min(static_cast<int>(projection.zoom / 5.6), 20));
    painter.setFont(font);
    const QFontMetricsF metrics(font);
    const SearchRanking& ranking = runner.trace->ranking();
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (int x = cells.x; x < cells.right(); ++x) {
            const auto node = runner.trace->node({x, y}, race_.stepOf(runner));
            if (!node) continue;
            const QRectF box = projection.rectOf(node->cell).adjusted(5, 4, -4, -3);
            const QString g = ranking.g == ranking.key ? QString() : shortNumber(node->g);
            const QString h = ranking.h == ranking.key || ranking.h.empty() ? QString() : shortNumber(node->h);
            const QString key = shortNumber(node->key);
            const double digit = metrics.horizontalAdvance('0');
            const auto widthOf = [&](const QString& text) {
                return digit * (static_cast<double>(text.size()) - 0.5 * text.contains('.'));
            };
            painter.setPen(qGray(map.terrainAt(node->cell).colour) < 100 ? Qt::white : Qt::black);
            painter.drawText(QPointF(box.left(), box.top() + metrics.ascent()), g);
            painter.drawText(QPointF(box.right() - widthOf(h), box.top() + metrics.ascent()), h);
            painter.drawText(QPointF(box.center().x() - widthOf(key) / 2, box.bottom() - metrics.descent()), key);
            if (node->parent == node->cell) continue;
            QLineF pointer(projection.centreOf(node->cell), projection.centreOf(node->bend.value_or(node->parent)));
            pointer.setLength(projection.zoom / 4.5);
            painter.drawLine(pointer);
            painter.fillRect(QRectF(pointer.p1() - QPointF(2, 2), QSizeF(4, 4)), painter.pen().color());
        }
}

void RaceLayer::drawCaption(QPainter& painter, const Runner& runner) const {
    const QRect box =
        painter.fontMetrics().boundingRect(QRect(10, 6, 1000, 100), Qt::AlignLeft | Qt::AlignTop, runner.name);
    painter.setPen(Qt::NoPen);
    painter.setBrush(runner.colour);
    painter.drawRoundedRect(box.adjusted(-6, -2, 6, 2), 3, 3);
    painter.setPen(qGray(runner.colour.rgb()) < 140 ? Qt::white : Qt::black);
    painter.drawText(box, Qt::AlignLeft, runner.name);
}

QStringList RaceLayer::describe(Cell cell) {
    QStringList lines;
    for (const Runner& runner : shown())
        for (const bool backward : {false, true}) {
            const auto node = runner.trace ? runner.trace->node(cell, race_.stepOf(runner), backward) : std::nullopt;
            if (!node) continue;
            const Trace& trace = *runner.trace;
            const bool open = trace.state(cell, race_.stepOf(runner), backward) == Trace::State::Open;
            const QString state = !open             ? QObject::tr("closed")
                                  : trace.isStack() ? QObject::tr("on the stack")
                                                    : QObject::tr("open");
            const QString name = backward ? QObject::tr("%1, from the goal").arg(runner.name) : runner.name;
            lines << QString("%1: %2, %3").arg(name, state, describeNode(*node, trace.ranking()));
        }
    return lines;
}

} // namespace gridwright
