#include "widgets/map/select_tool.h"

#include "widgets/kit/job.h"
#include "widgets/kit/text.h"

#include <gridwright/grid/painting.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/io/text_grid.h>

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QPainter>

namespace gridwright {
namespace {

constexpr QLatin1StringView scenarioType("application/x-gridwright");

/// Holds the cells themselves, and writes them out only if another program asks.
class CopiedCells : public QMimeData {
public:
    explicit CopiedCells(Map cells) : piece{.map = std::move(cells)} {}

    QStringList formats() const override { return {scenarioType, "text/plain"}; }

    Scenario piece;

protected:
    QVariant retrieveData(const QString& type, QMetaType /*preferred*/) const override {
        return QByteArray::fromStdString(type == scenarioType ? writeScenario(piece) : writeTextGrid(piece).bytes);
    }
};

/// Only the GUI thread may read the clipboard. The returned function does the parsing, and may run on any thread.
std::function<Result<Scenario>()> clipboardReader() {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (const auto* own = dynamic_cast<const CopiedCells*>(data)) return [piece = own->piece] { return piece; };
    if (data && data->hasFormat(scenarioType))
        return [bytes = data->data(scenarioType)] { return readScenario(bytes.toStdString()); };
    if (data && data->hasText()) return [text = data->text()] { return readTextGrid(text.toStdString()); };
    return [] { return Error{"it holds no cells"}; };
}

} // namespace

SelectTool::SelectTool(Document& document) : document_(document) {
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::MapSize)) select({});
        if (change.touchesMap() && !document_.isLatest(gesture_)) floating_.reset();
    });
}

void SelectTool::select(Rect area) {
    area_ = area;
    floating_.reset();
    grabOffset_.reset();
    emit selectionChanged();
}

void SelectTool::copy() const {
    const Map& map = document_.map();
    if (selection().empty()) return;
    QGuiApplication::clipboard()->setMimeData(
        new CopiedCells({cropped(map.grid, selection(), map.ground()), map.terrains}));
}

void SelectTool::erase() {
    const Map& map = document_.map();
    Grid grid = map.grid;
    grid.fill(selection(), map.ground());
    document_.submit(tr("Delete cells"), PaintCells{grid.patchSince(map.grid)});
}

void SelectTool::paste(QWidget& owner, Cell origin) {
    Terrains terrains = document_.map().terrains;
    const auto read = waitForResult(&owner, tr("Pasting…"), [&, reader = clipboardReader()](Progress&) {
        const auto copied = reader();
        return copied ? mergeTerrains(terrains, copied->map, document_.scenario().world) : copied.error();
    });
    if (!read) return;
    const Result<Grid>& piece = *read;
    if (!piece)
        return emit document_.rejected(tr("Cannot paste from the clipboard: %1.").arg(toQt(piece.error().describe())));

    // Where it fits, it is kept on the map whole.
    const Size room = document_.map().grid.size();
    origin = {std::max(0, std::min(origin.x, room.width - piece->size().width)),
              std::max(0, std::min(origin.y, room.height - piece->size().height))};
    before_ = document_.map().grid;
    floating_ = {*piece, before_};
    gesture_ = document_.newGesture();
    placeFloating(tr("Paste"), std::move(terrains), origin);
}

void SelectTool::press(const Pointer& pointer) {
    pressed_ = pointer.cell;
    dragged_ = false;
    if (!selection().contains(pointer.cell)) return select({});
    grabOffset_ = pointer.cell - area_.origin();
    gesture_ = document_.newGesture();
    before_ = document_.map().grid;
}

void SelectTool::drag(const Pointer& pointer) {
    const bool first = !std::exchange(dragged_, true);
    const Map& map = document_.map();
    if (!grabOffset_) return select(Rect::spanning(pressed_, pointer.cell).intersected(map.grid.bounds()));
    if (!first && !document_.isLatest(gesture_)) return; // Undone in mid-drag.
    if (!floating_) {
        floating_ = {cropped(map.grid, area_, map.ground()), map.grid};
        floating_->beneath.fill(area_, map.ground());
    }
    placeFloating(tr("Move cells"), map.terrains, pointer.cell - *grabOffset_);
}

void SelectTool::release() {
    grabOffset_.reset();
    before_ = Grid();
}

Qt::CursorShape SelectTool::cursor(const Pointer& pointer) const {
    return selection().contains(pointer.cell) ? Qt::SizeAllCursor : Qt::CrossCursor;
}

void SelectTool::draw(QPainter& painter, const Projection& projection, const Pointer* /*hover*/) const {
    if (area_.empty()) return;
    const QRectF outline = projection.rectOf(area_.intersected(projection.visibleCells().grown(1)));
    for (const QPen& pen : {QPen(Qt::white, 2), QPen(Qt::black, 2, Qt::DotLine)}) {
        painter.setPen(pen);
        painter.drawRect(outline);
    }
}

void SelectTool::placeFloating(const QString& name, Terrains terrains, Cell origin) {
    Grid grid = floating_->beneath;
    gridwright::paste(grid, floating_->piece, origin);
    area_ = Rect::at(origin, floating_->piece.size());
    document_.submit(name, Batch{{SetTerrains{std::move(terrains)}, PaintCells{grid.patchSince(before_)}}}, gesture_);
    emit selectionChanged();
}

} // namespace gridwright
