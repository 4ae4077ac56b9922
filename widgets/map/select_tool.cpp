#include "widgets/map/select_tool.h"

#include "widgets/kit/job.h"
#include "widgets/kit/text.h"

#include <gridwright/io/piece_text.h>
#include <gridwright/io/text_grid.h>
#include <gridwright/scenario/piece_edits.h>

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
    explicit CopiedCells(Map cells) : piece(std::move(cells)) {}

    QStringList formats() const override { return {scenarioType, "text/plain"}; }

    Map piece;

protected:
    QVariant retrieveData(const QString& type, QMetaType /*preferred*/) const override {
        return QByteArray::fromStdString(type == scenarioType ? writePiece(piece)
                                                              : writeTextGrid({.map = piece}).bytes);
    }
};

/// Only the GUI thread may read the clipboard. The returned function does the parsing, and may run on any thread.
std::function<Result<Map>()> clipboardReader() {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (const auto* own = dynamic_cast<const CopiedCells*>(data)) return [piece = own->piece] { return piece; };
    if (data && data->hasFormat(scenarioType))
        return [bytes = data->data(scenarioType)] { return readPiece(bytes.toStdString()); };
    if (data && data->hasText()) return [text = data->text()] { return readPiece(text.toStdString()); };
    return [] { return Error{"it holds no cells"}; };
}

} // namespace

SelectTool::SelectTool(Document& document, QWidget& owner) : document_(document), owner_(owner) {
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::MapSize)) select({});
        if (change.touchesMap() && !document_.isLatest(gesture_)) floating_.reset();
    });
}

void SelectTool::select(Rect area) {
    area_ = area;
    floating_.reset();
    grabbed_.reset();
    emit selectionChanged();
}

bool SelectTool::copy() const {
    if (selection().empty()) return false;
    auto piece = waitForResult(&owner_, tr("Copying…"),
                               [map = document_.map(), area = selection()](Progress&) { return copyPiece(map, area); });
    if (!piece) return false;
    QGuiApplication::clipboard()->setMimeData(new CopiedCells(*std::move(piece)));
    return true;
}

void SelectTool::erase() {
    auto edit = waitForResult(&owner_, tr("Deleting…"), [before = document_.map(), area = selection()](Progress&) {
        Map map = before;
        clearArea(map, area);
        return editBetween(before, map);
    });
    if (edit) document_.submit(tr("Delete cells"), *std::move(edit));
}

void SelectTool::paste(Cell origin) {
    Map beneath = document_.map();
    const auto read = waitForResult(&owner_, tr("Pasting…"), [&, reader = clipboardReader()](Progress&) -> Result<Map> {
        auto copied = reader();
        if (!copied) return copied;
        auto cells = mergeTerrains(beneath.terrains, *copied, document_.scenario().world);
        if (!cells) return cells.error();
        copied->grid = *std::move(cells);
        return copied;
    });
    if (!read) return;
    const Result<Map>& piece = *read;
    if (!piece)
        return emit document_.rejected(tr("Cannot paste from the clipboard: %1.").arg(toQt(piece.error().describe())));

    const auto put = [cells = *piece](Map& map, Cell at) { return pastePiece(map, cells, at); };
    grabbed_.reset();
    floating_ = {
        beneath, put, piece->shape, piece->grid.size(), origin, beneath.barriers.count() + piece->barriers.count()};
    // Where it fits, it is kept on the map whole. Moving hexagons one way can make them stick out the other.
    const Size room = beneath.grid.size();
    for (int pass = 0; pass < 2; ++pass) {
        const Rect bounds = floating_->bounds();
        const Cell fitting{std::max(0, std::min(bounds.x, room.width - bounds.width)),
                           std::max(0, std::min(bounds.y, room.height - bounds.height))};
        floating_->origin = beneath.grid.bounds().clamp(floating_->origin + fitting - bounds.origin());
    }
    before_ = document_.map();
    gesture_ = document_.newGesture();
    placeFloating(tr("Paste"));
    noteDropped();
}

void SelectTool::press(const Pointer& pointer) {
    pressed_ = pointer.cell;
    dragged_ = false;
    if (!selection().contains(pointer.cell)) return select({});
    before_ = document_.map();
    if (!floating_) {
        const Rect area = selection();
        const auto put = [area](Map& map, Cell at) { return moveArea(map, area, at); };
        floating_ = {before_,     put,           before_.shape.seenFrom(area.origin()),
                     area.size(), area.origin(), before_.barriers.count()};
    }
    grabbed_ = floating_->origin;
    gesture_ = document_.newGesture();
}

void SelectTool::drag(const Pointer& pointer) {
    const bool first = !std::exchange(dragged_, true);
    const Map& map = document_.map();
    if (!grabbed_) return select(Rect::spanning(pressed_, pointer.cell).intersected(map.grid.bounds()));
    if (!floating_ || (!first && !isHeavy() && !document_.isLatest(gesture_))) return; // Undone in mid-drag.
    floating_->origin = map.shape.translated(*grabbed_, pressed_, pointer.cell);
    if (!isHeavy()) return placeFloating(tr("Move cells"));
    emit selectionChanged(); // Only the outline has moved.
}

void SelectTool::release() {
    if (std::exchange(grabbed_, std::nullopt) && dragged_ && floating_ && isHeavy()) placeFloating(tr("Move cells"));
    noteDropped();
    before_ = Map();
}

Qt::CursorShape SelectTool::cursor(const Pointer& pointer) const {
    return selection().contains(pointer.cell) ? Qt::SizeAllCursor : Qt::CrossCursor;
}

void SelectTool::draw(QPainter& painter, const Projection& projection, const Pointer* /*hover*/) const {
    if (area_.empty()) return;
    const QPolygonF outline = projection.outlineOf(floating_ ? floating_->bounds() : area_);
    for (const QPen& pen : {QPen(Qt::white, 2), QPen(Qt::black, 2, Qt::DotLine)}) {
        painter.setPen(pen);
        painter.drawPolygon(outline);
    }
}

bool SelectTool::isHeavy() const {
    constexpr std::int64_t manyBarriers = 5'000;
    constexpr std::size_t manyLinks = 100'000;
    constexpr std::int64_t manyCells = 1'000'000;
    const std::int64_t cells = floating_->size.area();
    return std::min(cells, floating_->barriers) > manyBarriers || floating_->beneath.links->size() > manyLinks ||
           (cells > manyCells && floating_->beneath.shape != Shape{});
}

void SelectTool::placeFloating(const QString& name) {
    const auto place = [floating = *floating_, before = before_](Progress&) {
        Map map = floating.beneath;
        const Dropped dropped = floating.put(map, floating.origin);
        return std::pair(editBetween(before, map), dropped);
    };
    Progress unwatched;
    area_ = floating_->bounds();
    auto [edit, dropped] =
        isHeavy() ? *waitForResult(&owner_, tr("Placing the cells…"), place, OnCancel::NoButton) : place(unwatched);
    dropped_ = dropped;
    document_.submit(name, std::move(edit), gesture_);
    emit selectionChanged();
}

void SelectTool::noteDropped() {
    if (const Dropped dropped = std::exchange(dropped_, {}); !dropped.empty())
        emit noted(tr("Left out %1 that did not fit the map's edges or its shape.").arg(toQt(toString(dropped))));
}

} // namespace gridwright
