#include "widgets/importing/import_preview.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/theme.h"
#include "widgets/map/tool_marks.h"
#include "widgets/map/view/art_slider.h"
#include "widgets/map/view/document_art.h"
#include "widgets/map/view/link_picture.h"
#include "widgets/world/stage/ground_layer.h"
#include "widgets/world/stage/object_layer.h"
#include "widgets/world/stage/world_layer.h"

#include <QBoxLayout>
#include <QToolBar>

namespace gridwright {
namespace {

constexpr QRgb importHighlight = 0xffe69f00;
/// With more in sight, marks are plain boxes, which are much quicker to draw.
constexpr qsizetype maxSmoothPreviewMarks = 1000;

} // namespace

QColor previewColourOf(levels::ItemKind kind) {
    switch (kind) {
    case levels::ItemKind::Agent: return WorldLayer::selectedColour;
    case levels::ItemKind::Door: return GroundLayer::closedColour;
    case levels::ItemKind::Link: return linkColour;
    case levels::ItemKind::Zone: return ObjectLayer::zoneColour;
    case levels::ItemKind::Route: return ObjectLayer::routeColour;
    default: return ObjectLayer::objectColour;
    }
}

ImportPreview::ImportPreview(ReadPictureFile readPicture)
    : readPicture_(std::move(readPicture)), slider_(new ArtSlider) {
    view_.setObjectName("preview");
    view_.setAccessibleName(tr("Preview"));
    view_.setLayers({this});
    view_.setMinimumSize(240, 160);
    view_.hide(); // Until there is a map, it would show a blank one.
    QSizePolicy keepsRoom(QSizePolicy::Expanding, QSizePolicy::Expanding);
    keepsRoom.setRetainSizeWhenHidden(true);
    view_.setSizePolicy(keepsRoom);
    connect(slider_, &ArtSlider::blendChanged, &DocumentArt::of(document_), &DocumentArt::setBlend);

    const auto zoomBy = [this](double factor) { return [=, this] { camera_.setZoom(camera_.zoom() * factor); }; };
    QToolBar* zoom = makeButtonRow(
        {makeAction(this, {tr("Zoom out"), tr("Zoom out, as Ctrl and the wheel do"), "zoom-out"}, zoomBy(1 / 1.5)),
         makeAction(this, {tr("Zoom in"), tr("Zoom in, as Ctrl and the wheel do"), "zoom-in"}, zoomBy(1.5)),
         makeAction(this, {tr("Fit"), tr("Show the whole map"), "fit"}, [this] { camera_.fit(); })});
    stackIn(this, Qt::Vertical, {&view_, stacked(Qt::Horizontal, {zoom, slider_})});
}

ImportPreview::~ImportPreview() {
    artJob_.abandon();
}

void ImportPreview::showMap(const std::shared_ptr<const levels::Level>& level, Scenario scenario, int unitsPerCell) {
    doors_.clear();
    for (const Gate& gate : scenario.world.gates)
        doors_.push_back(findById(scenario.world.zones, gate.zone)->area);
    document_.replace(std::move(scenario));
    unitsPerCell_ = unitsPerCell;
    view_.show();
    if (std::exchange(level_, level) == level) return showArt(DocumentArt::of(document_).shown().art);
    camera_.fit();
    showArt(nullptr);
    loadArt();
}

void ImportPreview::highlightCells(std::optional<Map> mask) {
    mask_ = std::move(mask);
    highlighted_.clear();
    view_.update();
}

void ImportPreview::highlightAreas(std::vector<Rect> areas) {
    highlightCells({});
    highlighted_ = std::move(areas);
}

void ImportPreview::loadArt() {
    if (level_->art.pictures.empty()) return artJob_.cancel();
    artJob_.start([this, level = level_, read = readPicture_](Progress& progress, const Job::Deliver& deliver) {
        deliver([this, art = shareLarge(std::make_unique<LevelArt>(level, read, progress))] { showArt(art); });
    });
}

void ImportPreview::showArt(std::shared_ptr<const LevelArt> art) {
    slider_->showFor(art.get());
    DocumentArt::of(document_).setArt(std::move(art), unitsPerCell_);
}

void ImportPreview::tint(Raster& raster, const Projection& projection) {
    if (!mask_ || mask_->grid.size() != document_.map().grid.size()) return;
    // The mask is shrunk as the map is, so a thin wall stays lit when zoomed out.
    Raster picked;
    maskPicture_.update(*mask_);
    maskPicture_.compose(picked, projection, devicePixelRatio());
    if (picked.blocks != raster.blocks) return;
    std::ranges::transform(raster.pixels, picked.pixels, raster.pixels.begin(), [](QRgb pixel, QRgb mark) {
        return qGreen(mark) == 0 ? pixel : blend(pixel, importHighlight, qGreen(mark) * 5 / 8);
    });
}

void ImportPreview::draw(QPainter& painter, const Projection& projection) {
    painter.save();
    drawLevelObjects(document_.scenario().world, painter, projection);
    painter.restore();
    for (const Rect door : doors_)
        painter.fillRect(projection.rectOf(door), withAlpha(previewColourOf(levels::ItemKind::Door), 190));
    drawPreviewAgents(document_.scenario().world, painter, projection);
    drawHighlight(painter, projection);
}

void drawPreviewAgents(const World& world, QPainter& painter, const Projection& projection) {
    const Rect visible = projection.visibleCells();
    QList<QPointF> agents;
    for (const Placement& agent : world.placements)
        if (!agent.area.intersected(visible).empty()) agents << projection.rectOf(agent.area).center();
    const QColor colour = previewColourOf(levels::ItemKind::Agent);
    const double radius = std::clamp(projection.zoom * 0.42, 3.5, 12.0);
    painter.setRenderHint(QPainter::Antialiasing, agents.size() <= maxSmoothPreviewMarks);
    painter.setPen(QPen(Qt::white, 1.5));
    painter.setBrush(colour);
    for (const QPointF centre : agents) {
        if (agents.size() <= maxSmoothPreviewMarks)
            painter.drawEllipse(centre, radius, radius);
        else
            painter.fillRect(QRect(centre.toPoint() - QPoint(1, 1), QSize(3, 3)), colour);
    }
}

void ImportPreview::drawHighlight(QPainter& painter, const Projection& projection) const {
    const Rect visible = projection.visibleCells();
    QList<QLineF> lines;
    if (mask_ && !mask_->barriers.empty() && projection.zoom >= BarrierPicture::zoomForLines)
        for (const Barrier& barrier : mask_->barriers.from(visible.intersected(mask_->grid.bounds())))
            lines << projection.sideBetween(barrier.from, barrier.to);
    const QRectF reach = QRectF({}, projection.viewSize).adjusted(-9, -9, 9, 9);
    for (const Rect area : highlighted_)
        if (!area.intersected(visible).empty())
            lines << sidesOf(projection.rectOf(area).adjusted(-3, -3, 3, 3) & reach);
    if (lines.size() <= maxSmoothPreviewMarks) return drawToolMark(painter, lines, QPen(QColor(importHighlight), 3));
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QColor(importHighlight));
    painter.drawLines(lines);
}

QStringList ImportPreview::describe(Cell cell) {
    constexpr qsizetype enoughLines = 14;
    const World& world = document_.scenario().world;
    QStringList lines{toQt(concat(toString(cell), ": ", document_.map().terrainAt(cell).name))};
    for (const Placement& agent : world.placements)
        if (agent.area.contains(cell) && lines.size() < enoughLines) lines << toQt(titleOf(agent));
    return lines << describeLevelObjects(world, document_.map().shape, cell);
}

} // namespace gridwright
