#include "widgets/paths/race_layer.h"

#include "widgets/kit/text.h"
#include "widgets/paths/cell_numbers.h"
#include "widgets/paths/open_list_model.h"

#include <gridwright/search/lines.h>

#include <QPainter>

#include <cstring>

namespace gridwright {
namespace {

/// Past this many lines in sight, a path is drawn as coloured cells, which is a hundred times faster.
constexpr int maxSmoothLines = 1200;
constexpr int maxHops = 16;
constexpr std::size_t maxTrail = 20'000;
constexpr double zoomForFrames = 9;

/// How strongly a search's colour tints its cells, out of 256.
constexpr unsigned closedTint = 40;
constexpr unsigned openTint = 192;
constexpr unsigned reachTint = 120;
constexpr QRgb reachColour = 0xf0d442;
constexpr QRgb forcedColour = 0xffd23f;

bool touches(Rect area, Cell a, Cell b) {
    return std::max(a.x, b.x) >= area.x && std::min(a.x, b.x) < area.right() && std::max(a.y, b.y) >= area.y &&
           std::min(a.y, b.y) < area.bottom();
}

/// The path must have no links.
void plotPath(Raster& raster, std::span<const Cell> path, Shape shape, QRgb colour) {
    if (raster.level > 0) shape = {}; // Blocks are square.
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (!touches(raster.blocks, raster.blockOf(path[i - 1]), raster.blockOf(path[i]))) continue;
        const Cell from = shape.toAxial(raster.blockOf(path[i - 1]));
        const Cell to = shape.toAxial(raster.blockOf(path[i]));
        if (from == to) continue;
        const Cell run = to - from;
        const int count = std::max(std::abs(run.x), std::abs(run.y));
        const bool anyAngle = run.x != 0 && run.y != 0 && std::abs(run.x) != std::abs(run.y);
        const Cell step = steps[directionOf(run)];
        for (int along = 0; along <= count; ++along)
            raster.plot(
                shape.fromAxial(from + (anyAngle ? Cell{run.x * along / count, run.y * along / count} : step * along)),
                colour);
    }
}

/// The stretches of a path between its links.
std::vector<std::span<const Cell>> walksOf(std::span<const Cell> path, const LinkPicture& links) {
    std::vector<std::span<const Cell>> walks;
    for (std::size_t first = 0, i = 1; i <= path.size(); ++i)
        if (i == path.size() || links.joins(path[i - 1], path[i])) {
            walks.push_back(path.subspan(first, i - first));
            first = i;
        }
    return walks;
}

/// The first few hops from one walk to the next that may be in sight.
QList<QLineF> hopsOf(std::span<const std::span<const Cell>> walks, const Projection& projection) {
    QList<QLineF> hops;
    for (std::size_t i = 1; i < walks.size() && hops.size() < maxHops; ++i) {
        const QLineF hop(projection.centreOf(walks[i - 1].back()), projection.centreOf(walks[i].front()));
        if (hopBetween(hop.p1(), hop.p2()).boundingRect().intersects(QRectF({}, projection.viewSize))) hops << hop;
    }
    return hops;
}

/// The walks' lines in sight, or nothing if they are too many or too long to draw smoothly.
std::optional<QList<QLineF>> linesOf(std::span<const std::span<const Cell>> walks, const Projection& projection) {
    const Rect visible = projection.visibleCells().grown(1);
    const double longestLine = projection.viewSize.width() + projection.viewSize.height();
    QList<QLineF> lines;
    double pixels = 0;
    for (const std::span<const Cell> path : walks)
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
        const QRgb open = blend(plain, colour, openTint);
        const QRgb closed = blend(plain, colour, closedTint);
        const QRgb seen = states[x] == Trace::State::Open ? open : closed;
        pixels[x] = states[x] == Trace::State::Unseen ? plain : seen;
    }
}

/// The first half of a search, and the one from the goal if it has that.
std::span<const bool> halvesOf(const Trace& trace) {
    static constexpr std::array backward{false, true};
    return std::span(backward).first(trace.hasBackwardHalf() ? 2 : 1);
}

/// Where each half of a search is at this step: the halves take turns, so one of them is at the step before.
std::vector<int> latestStepsOf(const Trace& trace, int step) {
    if (step > 1 && trace.isBackward(step - 1) != trace.isBackward(step)) return {step - 1, step};
    return {step};
}

} // namespace

std::span<const Runner> RaceLayer::shown() const {
    const std::span runners(race_.runners());
    if (!only_) return runners;
    return *only_ < std::ssize(runners) ? runners.subspan(*only_, 1) : runners.first(0);
}

const Runner* RaceLayer::foremost() const {
    if (!only_) return race_.focused();
    return shown().empty() ? nullptr : shown().data();
}

const ReachableCells* RaceLayer::sealedRegion() const {
    return race_.position() == race_.length() ? race_.sealedOff() : nullptr;
}

/// More than two tints cannot be told apart, so then only the focused search shows its cells.
bool RaceLayer::isInDetail(const Runner& runner) const {
    return runner.trace && (shown().size() <= 2 || &runner == race_.focused());
}

/// A sealed region replaces them all.
bool RaceLayer::showsCellsOf(const Runner& runner) const {
    return isInDetail(runner) && !sealedRegion();
}

/// A finished search's stack is just its path, which is drawn anyway.
bool RaceLayer::showsOpenCellsOf(const Runner& runner) const {
    return showsCellsOf(runner) && (!runner.trace->isStack() || !race_.hasFinished(runner));
}

bool RaceLayer::showsNumbers(const Projection& projection) const {
    return numbers_ && numberDetailAt(projection) != NumberDetail::None && foremost() && foremost()->trace;
}

void RaceLayer::shade(Raster& raster, const Runner& runner, bool backward, bool withOpen, CellStates& cache) const {
    const Trace& trace = *runner.trace;
    const int step = race_.stepOf(runner);
    const QRgb colour = runner.colourOf(backward).rgb();
    const Rect area = blocksOver(raster.level, trace.extent()).intersected(raster.blocks);
    if (const std::tuple inputs(step, raster.level, area, backward, withOpen);
        cache.trace.lock() != runner.trace || cache.inputs != inputs) {
        cache.trace = runner.trace;
        cache.inputs = inputs;
        cache.states.resize(area.size().area());
        raster.forEachIn(trace.extent(), [&, next = cache.states.data()](Cell cell, QRgb& /*pixel*/) mutable {
            const Trace::State state = trace.state(cell, step, backward);
            *next++ = state == Trace::State::Open && !withOpen ? Trace::State::Unseen : state;
        });
    }
    constexpr std::array<Trace::State, 64> unseen{};
    for (int y = 0; y < area.height; ++y)
        for (int x = 0; x < area.width; x += unseen.size()) {
            const Trace::State* states = &cache.states[y * area.width + x];
            const int count = std::min<int>(unseen.size(), area.width - x);
            if (std::memcmp(states, unseen.data(), count) != 0) // Most of a large view is untouched.
                tintRow(raster.row(area.y + y) + (area.x - raster.blocks.x) + x, states, count, colour);
        }
}

void RaceLayer::tint(Raster& raster, const Projection& projection) {
    if (const ReachableCells* region = sealedRegion())
        raster.forEach([region](Cell cell, QRgb& pixel) {
            if (region->contains(cell)) pixel = blend(pixel, reachColour, reachTint);
        });
    auto* cache = cellStates_.data();
    for (const Runner& runner : shown())
        if (showsCellsOf(runner))
            for (const bool backward : halvesOf(*runner.trace))
                shade(raster, runner, backward, projection.zoom < zoomForFrames && showsOpenCellsOf(runner), *cache++);
    tracePaths(raster, projection);
    if (!showsNumbers(projection)) return;
    tinted_ = raster;
    for (const Runner& runner : shown())
        if (const auto current = race_.currentCellOf(runner))
            tinted_.plot(*current, runner.colourAt(race_.stepOf(runner)).rgb());
}

void RaceLayer::tracePaths(Raster& raster, const Projection& projection) {
    paths_.clear();
    int lane = 0;
    const auto add = [&](std::span<const Cell> path, const QColor& colour, bool dotted) {
        const auto walks = walksOf(path, links_);
        const auto lines = linesOf(walks, projection);
        paths_.push_back({lines.value_or(QList<QLineF>()), hopsOf(walks, projection), colour, lane, dotted});
        if (!lines)
            for (const std::span<const Cell> walk : walks)
                plotPath(raster, walk, projection.shape, colour.rgb());
    };
    for (const Runner& runner : shown()) {
        if (runner.route && race_.hasFinished(runner)) {
            add(runner.route->turns, runner.colour, runner.route->outcome == Outcome::Partial);
        } else if (runner.trace) {
            for (const int step : latestStepsOf(*runner.trace, race_.stepOf(runner))) {
                std::vector<Cell> trail = runner.trace->trail(step, maxTrail);
                if (!runner.trace->isBackward(step)) std::ranges::reverse(trail); // The way that its links lead.
                if (runner.context) trail = turnsOf(trail, *runner.context->map);
                add(trail, runner.colourAt(step), false);
            }
        }
        ++lane;
    }
}

void RaceLayer::draw(QPainter& painter, const Projection& projection) {
    int nesting = 0;
    for (const Runner& runner : shown())
        if (projection.zoom >= zoomForFrames && showsOpenCellsOf(runner))
            drawOpenCells(painter, projection, runner, nesting++);
    drawPaths(painter, projection);
    for (const Runner& runner : shown()) {
        if (isInDetail(runner) && !race_.hasFinished(runner)) drawJumps(painter, projection, runner);
        if (const auto current = race_.currentCellOf(runner))
            drawMark(painter, Mark::Current, visibleBoxOf(*current, projection), runner.colourAt(race_.stepOf(runner)),
                     projection.shape);
    }
    const Runner* runner = foremost();
    if (showsNumbers(projection))
        drawCellNumbers(painter, projection, tinted_, *runner->trace, race_.stepOf(*runner), document_.query());
    if (const auto next = runner ? race_.nextCellOf(*runner) : std::nullopt)
        drawMark(painter, Mark::Next, visibleBoxOf(*next, projection), QColor(mapInk), projection.shape);
}

/// Frames, where there is room for them: a strong tint would pass for a terrain, and hide the real one.
void RaceLayer::drawOpenCells(QPainter& painter, const Projection& projection, const Runner& runner,
                              int nesting) const {
    const Rect cells =
        projection.visibleCells().intersected(runner.trace->extent()).intersected(document_.map().grid.bounds());
    const int inset = nesting * (projection.zoom < 17 ? 1 : 2);
    const int step = race_.stepOf(runner);
    for (const bool backward : halvesOf(*runner.trace))
        for (int y = cells.y; y < cells.bottom(); ++y)
            for (Cell cell{cells.x, y}; cell.x < cells.right(); ++cell.x)
                if (runner.trace->state(cell, step, backward) == Trace::State::Open)
                    drawMark(painter, backward ? Mark::OpenFromGoal : Mark::Open,
                             visibleBoxOf(cell, projection).adjusted(inset, inset, -inset, -inset),
                             runner.colourOf(backward), projection.shape);
}

void RaceLayer::drawPaths(QPainter& painter, const Projection& projection) const {
    const auto lanes = static_cast<double>(shown().size());
    const double width = std::clamp(projection.zoom / (3 + lanes), 2.0, 4.0);
    painter.setRenderHint(QPainter::Antialiasing);
    // Each path keeps to its own lane, so that none hides another. The slant keeps diagonal paths apart too.
    const auto shiftOf = [&](const Lines& path) {
        return QPointF(1.6, 0.8) * (path.lane - (lanes - 1) / 2) * std::min(width, projection.zoom / (2 * lanes));
    };
    if (projection.overArt) {
        painter.setPen(QPen(Qt::white, width + 2.5, Qt::SolidLine, Qt::RoundCap));
        for (const Lines& path : paths_)
            for (const QLineF& line : path.lines)
                painter.drawLine(line.translated(shiftOf(path)));
    }
    for (const Lines& path : paths_) {
        const QPointF shift = shiftOf(path);
        painter.setPen(QPen(path.colour, width, path.dotted ? Qt::DotLine : Qt::SolidLine, Qt::RoundCap));
        for (const QLineF& line : path.lines)
            painter.drawLine(line.translated(shift));
        for (const QLineF& hop : path.hops)
            drawHop(painter, hop.translated(shift), QPen(path.colour, width));
    }
}

/// The scans of this step, and the forced neighbours that stopped them.
void RaceLayer::drawJumps(QPainter& painter, const Projection& projection, const Runner& runner) const {
    if (runner.trace->scansIn(race_.stepOf(runner)).empty()) return;
    const auto step = race_.explanationOf(runner);
    if (!step) return;
    const Rect visible = projection.visibleCells().grown(1);
    const auto spacing = static_cast<int>(std::ceil(6 / projection.zoom)); // Closer branches would be one grey block.
    for (const Trace::Scan& scan : step->scans) {
        const bool found = scan.end != Trace::Scan::End::Wall;
        if (!touches(visible, scan.from, scan.to) || (scan.branch && !found && scan.from.x % spacing != 0)) continue;
        const QPointF turn = projection.centreOf(scan.bend.value_or(scan.from));
        drawScan(painter, QList<QPointF>{projection.centreOf(scan.from), turn, projection.centreOf(scan.to)},
                 projection.zoom, found);
    }
    if (projection.zoom < zoomForFrames / 2) return;
    for (const ForcedNeighbour& forced : step->forced) {
        QRectF box = projection.rectOf(forced.cell);
        if (showsNumbers(projection)) box.setTopLeft(box.center()); // That corner has no number.
        drawMark(painter, Mark::Forced, box, QColor(forcedColour), projection.shape);
        drawMark(painter, Mark::ForcingWall, projection.rectOf(forced.wall), QColor(forcedColour), projection.shape);
    }
}

QList<Legend::Entry> RaceLayer::legend(const Projection& projection) const {
    const Runner* runner = foremost();
    if (!runner) return {};
    const auto tinted = [&](const QColor& colour, unsigned amount) {
        return QColor(blend(document_.map().terrains.front().colour, colour.rgb(), amount));
    };
    QList<Legend::Entry> entries;
    if (!only_)
        for (const Runner& each : shown())
            entries.append({each.name, Mark::Line, each.colour});
    const bool stack = runner->trace && runner->trace->isStack();
    entries.append({{stack ? tr("on the stack") : tr("open"), Mark::Open, runner->colour},
                    {tr("closed"), Mark::Fill, tinted(runner->colour, closedTint)},
                    {tr("current"), Mark::Current, runner->colour},
                    {tr("next"), Mark::Next, QColor(mapInk)},
                    {tr("asked"), Mark::Asked, QColor(mapInk)}});
    for (const Runner& each : shown()) {
        if (!isInDetail(each)) continue;
        if (each.trace->hasBackwardHalf())
            entries.append({{tr("open from the goal"), Mark::OpenFromGoal, each.backwardColour},
                            {tr("closed from the goal"), Mark::Fill, tinted(each.backwardColour, closedTint)}});
        if (each.trace->lastStep() > 0 && !each.trace->scansIn(1).empty())
            entries.append({{tr("scan to a jump point"), Mark::Scan},
                            {tr("scan to a dead end"), Mark::DeadEnd},
                            {tr("forced neighbour"), Mark::Forced, QColor(forcedColour)},
                            {tr("its wall"), Mark::ForcingWall, QColor(forcedColour)}});
    }
    if (race_.sealedOff())
        entries.append({tr("no path: all that the start can reach"), Mark::Fill, tinted(reachColour, reachTint)});
    if (numbers_ && runner->trace) {
        QStringList names = cornerNamesOf(runner->trace->ranking());
        const NumberDetail detail = numberDetailAt(projection);
        const QString hint = tr("zoom in for numbers");
        const QString label = detail == NumberDetail::None  ? hint
                              : detail == NumberDetail::Key ? tr("showing only %1").arg(names[2])
                                                            : tr("numbers");
        entries.append({.label = label, .corners = names, .otherLabel = hint});
    }
    return entries;
}

QStringList RaceLayer::describe(Cell cell) {
    QStringList lines;
    for (const Runner& runner : shown())
        for (const bool backward : {false, true}) {
            const auto node =
                isInDetail(runner) ? runner.trace->node(cell, race_.stepOf(runner), backward) : std::nullopt;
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
