#include "widgets/paths/reach_layer.h"

#include "widgets/kit/text.h"
#include "widgets/paths/cell_numbers.h"

#include <gridwright/search/range.h>
#include <gridwright/search/sight.h>

#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>

namespace gridwright {
namespace {

constexpr QRgb rangeColour = 0xf060b0; // Blue would pass for water.
constexpr QRgb sightColour = 0x4cc22e; // Yellow marks what a sealed-off start can reach.
constexpr unsigned overlayTint = 96;
constexpr double zoomForOutline = 10;
constexpr double zoomForValues = 22;
constexpr qsizetype maxWideSides = 600;

} // namespace

/// Some cells, with a cost each. They are held in tiles, since a link may join two far corners of a huge map.
class ReachLayer::Reach {
public:
    Reach(Size mapSize, Cell from)
        : origin(from), across_((mapSize.width - 1) / side + 1),
          tiles_(static_cast<std::size_t>(across_) * ((mapSize.height - 1) / side + 1)) {}

    void add(Cell cell, double cost) {
        std::vector<float>& tile = tiles_[tileOf(cell)];
        if (tile.empty()) {
            tile.assign(std::size_t{side} * side, -1);
            areas.push_back({cell.x - cell.x % side, cell.y - cell.y % side, side, side});
        }
        tile[placeOf(cell)] = static_cast<float>(cost);
        bounds = count++ == 0 ? Rect::at(cell, {1, 1}) : bounds.united(Rect::at(cell, {1, 1}));
    }

    /// The cell must be on the map.
    std::optional<double> costAt(Cell cell) const {
        const std::vector<float>& tile = tiles_[tileOf(cell)];
        return tile.empty() || tile[placeOf(cell)] < 0 ? std::nullopt : std::optional<double>(tile[placeOf(cell)]);
    }

    void findRim(const SearchMap& map, Progress& progress) {
        for (const Rect area : areas)
            for (int y = area.y; y < area.bottom() && !progress.cancelled(); ++y)
                for (Cell cell{area.x, y}; cell.x < area.right(); ++cell.x)
                    if (costAt(cell) && endsAt(map, cell)) rim.push_back(cell);
    }

    Cell origin;
    Rect bounds;
    std::int64_t count = 0;
    std::vector<Rect> areas; ///< Of the tiles that hold any cell.
    std::vector<Cell> rim;   ///< The cells beside a free one that is not held.

private:
    static constexpr int side = 64;

    std::size_t tileOf(Cell cell) const {
        return static_cast<std::size_t>(cell.y) / side * across_ + static_cast<std::size_t>(cell.x) / side;
    }
    static std::size_t placeOf(Cell cell) {
        return static_cast<std::size_t>(cell.y) % side * side + static_cast<std::size_t>(cell.x) % side;
    }

    bool endsAt(const SearchMap& map, Cell cell) const {
        for (Moves left = map.shape().sides(cell); left != 0;)
            if (const Cell beyond = cell + steps[takeFirst(left)]; map.isFree(beyond) && !costAt(beyond)) return true;
        return false;
    }

    int across_;
    std::vector<std::vector<float>> tiles_;
};

ReachLayer::ReachLayer(const Document& document, QWidget& owner)
    : document_(document), label_(new QLabel), limit_(new QDoubleSpinBox), box_(new QWidget(&owner)) {
    limit_->setRange(0, maxLimit);
    limit_->setDecimals(1);
    limit_->setKeyboardTracking(false);
    label_->setBuddy(limit_);
    auto* row = new QHBoxLayout(box_);
    row->setContentsMargins(4, 1, 4, 1);
    row->addWidget(label_);
    row->addWidget(limit_);
    refreshBox();

    connect(limit_, &QDoubleSpinBox::valueChanged, this, [this](double value) {
        limit() = value;
        compute();
        emit legendChanged();
    });
    connect(limit_, &QDoubleSpinBox::editingFinished, &owner, [this, &owner] {
        if (limit_->hasFocus()) owner.setFocus();
    });
    connect(&document, &Document::querySelected, this, &ReachLayer::compute);
    connect(&document, &Document::replaced, this, [this] {
        pointedAt_.reset();
        compute();
    });
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touchesAny({Aspect::MapSize, Aspect::Shape})) {
            reach_.reset();
            pointedAt_.reset();
        }
        if (change.touchesMap() || change.touches(Aspect::Paths)) compute();
    });
}

void ReachLayer::setOverlay(Overlay overlay) {
    if (overlay != Overlay::Range && overlay != Overlay::FieldOfView) overlay = Overlay::None;
    if (std::exchange(overlay_, overlay) == overlay) return;
    reach_.reset();
    job_.start([this](Progress& /*progress*/, const Job::Deliver& /*deliver*/) { searchMap_.reset(); });
    refreshBox();
    compute();
    emit legendChanged();
    emit changed();
}

void ReachLayer::follow(std::optional<Cell> cell) {
    if (cell && std::exchange(pointedAt_, cell) != cell) compute();
}

void ReachLayer::refreshBox() {
    const QSignalBlocker blocker(limit_);
    label_->setText(isRange() ? tr("Cost") : tr("Radius"));
    limit_->setAccessibleName(label_->text());
    limit_->setToolTip(isRange() ? tr("The most that the way to a cell may cost")
                                 : tr("How many cells far one can see"));
    limit_->setValue(limit());
    box_->setVisible(overlay_ != Overlay::None);
}

void ReachLayer::compute() {
    if (overlay_ == Overlay::None) return;
    const auto origin = pointedAt_ ? pointedAt_ : document_.query().start;
    if (!origin) {
        job_.cancel();
        reach_.reset();
        emit changed();
        return;
    }
    const Mover mover = isRange() ? document_.scenario().paths.moverOf(document_.query()) : Mover();
    job_.start([this, range = isRange(), from = *origin, most = limit(), level = document_.map(),
                mover](Progress& progress, const Job::Deliver& deliver) {
        if (!searchMap_) searchMap_ = std::make_unique<SearchMap>(level, mover);
        searchMap_->update(level, mover);
        auto reach = std::make_unique<Reach>(level.grid.size(), from);
        if (range) {
            for (const CellInRange& found : rangeFrom(*searchMap_, from, most, progress))
                reach->add(found.cell, found.cost);
        } else {
            for (const Cell cell : fieldOfView(*searchMap_, from, most))
                reach->add(cell, 0);
        }
        reach->findRim(*searchMap_, progress);
        deliver([this, done = shareLarge(std::move(reach))] {
            reach_ = done;
            emit changed();
        });
    });
}

QRgb ReachLayer::colour() const {
    return isRange() ? rangeColour : sightColour;
}

std::optional<Legend::Entry> ReachLayer::legend() const {
    if (overlay_ == Overlay::None) return std::nullopt;
    return Legend::Entry{isRange() ? tr("within a cost of %1").arg(cost_) : tr("in sight, up to %1 away").arg(radius_),
                         Mark::Fill, QColor(blend(document_.map().terrains.front().colour, colour(), overlayTint))};
}

QJsonValue ReachLayer::sessionState() const {
    return QJsonObject{{"cost", cost_}, {"radius", radius_}};
}

void ReachLayer::restoreSession(const QJsonValue& state) {
    cost_ = std::clamp(state["cost"].toDouble(cost_), 0.0, maxLimit);
    radius_ = std::clamp(state["radius"].toDouble(radius_), 0.0, maxLimit);
    refreshBox();
    compute();
    emit legendChanged();
}

void ReachLayer::tint(Raster& raster, const Projection& projection) {
    if (!reach_) return;
    for (const Rect area : reach_->areas)
        raster.forEachIn(area, [&reach = *reach_, over = colour()](Cell cell, QRgb& pixel) {
            if (reach.costAt(cell)) pixel = blend(pixel, over, overlayTint);
        });
    if (projection.zoom < zoomForOutline)
        for (const QRgb edge = QColor(colour()).darker(140).rgb(); const Cell cell : reach_->rim)
            raster.plot(raster.blockOf(cell), edge);
    if (projection.zoom >= zoomForValues) tinted_ = raster;
}

void ReachLayer::draw(QPainter& painter, const Projection& projection) {
    if (!reach_) return;
    const QColor edge = QColor(colour()).darker(140);
    if (projection.zoom >= zoomForOutline) {
        QList<QLineF> sides =
            projection.outlineOf(reach_->bounds, [this](Cell cell) { return reach_->costAt(cell).has_value(); });
        if (const Barriers& barriers = document_.map().barriers; !barriers.empty())
            sides.removeIf([&](const QLineF& side) { // The outline would hide a barrier.
                const auto [cell, beyond] = projection.sideAt(side.center());
                return (barriers.barred(cell) & bit(directionOf(beyond - cell))) != 0 ||
                       (barriers.barred(beyond) & bit(directionOf(cell - beyond))) != 0;
            });
        const bool wide = sides.size() <= maxWideSides;
        painter.setRenderHint(QPainter::Antialiasing, wide);
        painter.setPen(QPen(edge, wide ? 2 : 0));
        painter.drawLines(sides);
    }
    drawMark(painter, Mark::Next, visibleBoxOf(reach_->origin, projection), edge, projection.shape);
    if (isRange() && projection.zoom >= zoomForValues)
        drawCellValues(painter, projection, tinted_, [this](Cell cell) {
            return isStop(document_.query(), cell) ? std::nullopt : reach_->costAt(cell);
        });
}

QStringList ReachLayer::describe(Cell cell) {
    if (!reach_ || reach_->origin != cell) return {};
    if (reach_->count == 0) return {tr("no range: the mover cannot stand here")};
    return {(isRange() ? tr("cells in range: %L1") : tr("cells in sight: %L1")).arg(reach_->count)};
}

} // namespace gridwright
