#include "widgets/world/blocks/block_canvas.h"

#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace gridwright {
namespace {

constexpr int margin = 8;
constexpr int socketReach = 12;
/// The room for the blocks' numbers.
constexpr int gutter = 30;

QString nameOf(BlockKind kind) {
    return kind == BlockKind::If ? BlockCanvas::tr("if/else")
                                 : toQt(blockNames[static_cast<std::size_t>(kind)]).replace('-', ' ');
}

} // namespace

BlockCanvas::BlockCanvas() : layout_({}, fontMetrics(), {gutter, margin}) {
    setAccessibleName(tr("Block program"));
    setFocusPolicy(Qt::StrongFocus);
    verticalScrollBar()->setSingleStep(20);
    horizontalScrollBar()->setSingleStep(20);
    followFont(this, [this] {
        layout_ = BlockLayout(program_.blocks, fontMetrics(), {gutter, margin});
        layOutPalette();
    });
}

void BlockCanvas::setProgram(const BlockProgram& program) {
    if (program == program_) return;
    if (program.id != program_.id) selected_.clear();
    program_ = program;
    grab_.reset();
    if (lineEdit_) {
        lineEdit_->disconnect(this);
        lineEdit_->deleteLater();
    }
    layout_ = BlockLayout(program_.blocks, fontMetrics(), {gutter, margin});
    if (!layout_.find(selected_)) selected_.clear();
    layOutPalette();
}

void BlockCanvas::setRunning(const BlockPath& path) {
    running_ = path;
    viewport()->update();
}

void BlockCanvas::layOutPalette() {
    palette_.clear();
    const int height = fontMetrics().height() + 5;
    QPoint corner(margin / 2, margin / 2);
    for (std::size_t index = 0; index < blockNames.size(); ++index) {
        const auto kind = static_cast<BlockKind>(index);
        const QString name = nameOf(kind);
        const int width = fontMetrics().horizontalAdvance(name) + 14;
        if (corner.x() + width > viewport()->width() && index > 0) corner = {margin / 2, corner.y() + height + 3};
        BlockShape& chip = palette_.emplace_back(BlockShape{{}, kind, 0, QRect(corner, QSize(width, height))});
        const double radius = isOperand(kind) ? height / 2.0 : 3;
        chip.outline.addRoundedRect(chip.head, radius, radius);
        chip.words.emplace_back(chip.head, name);
        corner.rx() += width + 3;
    }
    paletteHeight_ = corner.y() + height + margin / 2;
    const QSize room = viewport()->size() - QSize(margin, paletteHeight_ + 3 * margin);
    horizontalScrollBar()->setRange(0, layout_.bounds().right() - room.width());
    horizontalScrollBar()->setPageStep(room.width());
    verticalScrollBar()->setRange(0, layout_.bounds().bottom() - room.height());
    verticalScrollBar()->setPageStep(room.height());
    viewport()->update();
}

QPoint BlockCanvas::offset() const {
    return {-horizontalScrollBar()->value(), paletteHeight_ - verticalScrollBar()->value()};
}

QRect BlockCanvas::rectOf(const BlockPath& path) const {
    const BlockShape* shape = layout_.find(path);
    return shape ? shape->head.translated(offset()) : QRect();
}

const BlockShape* BlockCanvas::shapeAt(QPoint pixel) const {
    if (pixel.y() >= paletteHeight_) return layout_.shapeAt(pixel - offset());
    const auto chip =
        std::ranges::find_if(palette_, [pixel](const BlockShape& one) { return one.head.contains(pixel); });
    return chip == palette_.end() ? nullptr : &*chip;
}

BlockPath BlockCanvas::dropTarget() const {
    if (grab_->now.y() < paletteHeight_ || !viewport()->rect().contains(grab_->now)) return {};
    const QPoint point = grab_->now - offset();
    const auto isInsideGrabbed = [this](const BlockPath& path) {
        return !grab_->from.empty() && path != grab_->from && isWithin(path, grab_->from);
    };
    BlockPath best;
    if (isOperand(grab_->block.kind)) {
        for (const int reach : {0, socketReach}) {
            for (const BlockShape& shape : layout_.shapes())
                if (isOperand(shape.kind) && !isInsideGrabbed(shape.path) &&
                    shape.head.adjusted(-reach, -reach / 2, reach, reach / 2).contains(point))
                    best = shape.path;
            if (!best.empty()) break;
        }
        return best;
    }
    int nearest = INT_MAX;
    for (const BlockGap& gap : layout_.gaps()) {
        const int distance = std::abs(gap.start.y() - point.y());
        if (distance >= nearest || isInsideGrabbed(gap.path)) continue;
        nearest = distance;
        best = gap.path;
    }
    return best;
}

void BlockCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(offset());
    const QRectF visible = viewport()->rect().translated(-offset());
    for (const BlockShape& shape : layout_.shapes()) {
        if (!shape.outline.controlPointRect().intersects(visible)) continue;
        const bool lifted = grab_ && grab_->dragging && !grab_->from.empty() && isWithin(shape.path, grab_->from);
        painter.setOpacity(lifted ? 0.3 : 1);
        paintBlock(painter, shape, isWithin(running_, shape.path));
        if (shape.number == 0) continue;
        painter.setPen(palette().placeholderText().color());
        painter.drawText(QRect(0, shape.head.y(), gutter - 4, shape.head.height()),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, QString::number(shape.number));
    }
    painter.setOpacity(1);
    if (const BlockShape* selected = layout_.find(selected_))
        painter.strokePath(selected->outline, QPen(palette().highlight(), 2));
    painter.resetTransform();
    if (program_.blocks.empty()) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(viewport()->rect().adjusted(margin, paletteHeight_, -margin, 0),
                         Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Drag blocks here or press Insert, and put round ones into their sockets. Then choose the "
                            "program as a type's brain."));
    }
    painter.fillRect(0, 0, viewport()->width(), paletteHeight_, palette().window());
    for (const BlockShape& chip : palette_)
        paintBlock(painter, chip);
    if (grab_ && grab_->dragging) paintDrag(painter);
}

void BlockCanvas::paintDrag(QPainter& painter) const {
    const BlockPath target = dropTarget();
    const QPen mark(palette().highlight(), 3, Qt::SolidLine, Qt::RoundCap);
    if (isSocket(target)) {
        painter.strokePath(layout_.find(target)->outline.translated(offset()), mark);
    } else if (!target.empty()) {
        const QPoint start = std::ranges::find(layout_.gaps(), target, &BlockGap::path)->start + offset();
        painter.setPen(mark);
        painter.drawLine(start, start + QPoint(150, 0));
    }
    painter.setOpacity(0.8);
    const BlockLayout carried({grab_->block}, fontMetrics(), grab_->now + QPoint(4, 4));
    for (const BlockShape& shape : carried.shapes())
        paintBlock(painter, shape);
}

void BlockCanvas::resizeEvent(QResizeEvent* /*event*/) {
    layOutPalette();
}

void BlockCanvas::scrollContentsBy(int /*dx*/, int /*dy*/) {
    if (lineEdit_) setFocus();
    viewport()->update();
}

bool BlockCanvas::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Delete || (key == Qt::Key_Escape && (grab_ || lineEdit_))) event->accept();
    }
    return QAbstractScrollArea::event(event);
}

bool BlockCanvas::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const BlockShape* shape = shapeAt(help->pos());
    QToolTip::showText(help->globalPos(), shape ? toQt(blockInfo(shape->kind).job) : QString(), this);
    return true;
}

void BlockCanvas::mousePressEvent(QMouseEvent* event) {
    const BlockShape* shape = shapeAt(event->pos());
    if (event->pos().y() >= paletteHeight_) selected_ = shape ? shape->path : BlockPath();
    if (shape && event->button() == Qt::LeftButton)
        grab_ = Grab{shape->path.empty() ? makeBlock(shape->kind) : blockAt(program_, shape->path), shape->path,
                     event->pos(), event->pos()};
    viewport()->update();
}

void BlockCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (!grab_) return;
    grab_->now = event->pos();
    grab_->dragging |= (grab_->now - grab_->start).manhattanLength() >= QApplication::startDragDistance();
    if (grab_->now.y() > viewport()->height() - margin)
        verticalScrollBar()->triggerAction(QScrollBar::SliderSingleStepAdd);
    viewport()->update();
}

void BlockCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (!grab_ || event->button() != Qt::LeftButton) return;
    viewport()->update();
    if (grab_->dragging) return drop();
    const Grab clicked = *std::exchange(grab_, std::nullopt);
    if (clicked.from.empty()) return append(clicked.block);
    const BlockShape& shape = *layout_.find(clicked.from);
    if (shape.field.contains(event->pos() - offset())) editText(shape);
}

void BlockCanvas::drop() {
    const BlockPath target = dropTarget();
    const Grab grab = *std::exchange(grab_, std::nullopt);
    if (target.empty()) {
        if (!grab.from.empty() && grab.now.y() < paletteHeight_) remove(grab.from);
    } else if (grab.from.empty()) {
        put(target, grab.block);
    } else {
        moveTo(grab.from, target);
    }
}

/// A click on the palette: an operand replaces the selected one, and another block follows the selected one.
void BlockCanvas::append(const CodeBlock& block) {
    if (!isOperand(block.kind))
        put(placeAfter(program_, selected_), block);
    else if (isSocket(selected_))
        put(selected_, block);
}

void BlockCanvas::moveTo(const BlockPath& from, const BlockPath& to) {
    BlockProgram changed = program_;
    const BlockPath moved = moveBlock(changed, from, to);
    submit(tr("Move a block"), changed, moved);
}

void BlockCanvas::put(const BlockPath& path, const CodeBlock& block) {
    BlockProgram changed = program_;
    putBlock(changed, path, block);
    submit(tr("Add a block"), changed, path);
}

void BlockCanvas::remove(const BlockPath& path) {
    BlockProgram changed = program_;
    takeBlock(changed, path);
    submit(tr("Remove a block"), changed, {});
}

void BlockCanvas::submit(const QString& name, const BlockProgram& program, const BlockPath& selected) {
    emit edited(name, program);
    select(selected);
}

void BlockCanvas::select(const BlockPath& path) {
    const BlockShape* shape = layout_.find(path);
    selected_ = shape ? path : BlockPath();
    viewport()->update();
    if (!shape) return;
    QScrollBar* bar = verticalScrollBar();
    const int highest = shape->head.bottom() + margin - (viewport()->height() - paletteHeight_);
    bar->setValue(std::min(std::max(bar->value(), highest), shape->head.top() - margin));
}

void BlockCanvas::selectNumber(int number) {
    const auto shape = std::ranges::find(layout_.shapes(), number, &BlockShape::number);
    if (shape != layout_.shapes().end()) select(shape->path);
    setFocus();
}

void BlockCanvas::moveSelected(int direction) {
    const std::vector<BlockGap>& gaps = layout_.gaps();
    auto index = std::ranges::find(gaps, selected_, &BlockGap::path) - gaps.begin();
    if (index == std::ssize(gaps)) return;
    // A block cannot move into itself, and the gap right after it is where it already is.
    while (direction > 0 && isWithin(gaps[index].path, selected_))
        ++index;
    index += direction;
    if (index >= 0 && index < std::ssize(gaps)) moveTo(selected_, gaps[index].path);
}

/// The palette for the keyboard: those blocks that can go where the selection is.
void BlockCanvas::showBlockMenu(QPoint pixel) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const BlockShape& chip : palette_)
        if (isOperand(chip.kind) == isSocket(selected_))
            menu->addAction(nameOf(chip.kind), this, [this, kind = chip.kind] { append(makeBlock(kind)); });
    menu->popup(viewport()->mapToGlobal(pixel));
}

void BlockCanvas::contextMenuEvent(QContextMenuEvent* event) {
    showBlockMenu(event->pos());
}

void BlockCanvas::editText(const BlockShape& shape) {
    const auto set = [this, path = shape.path](const QString& text) {
        BlockProgram changed = program_;
        if (!layout_.find(path)) return;
        blockAt(changed, path).text = text.toStdString();
        submit(tr("Change a block"), changed, path);
    };
    const QRect field = shape.field.translated(offset());
    if (const auto& choices = blockInfo(shape.kind).choices; !choices.empty()) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const QString& choice : toQtList(choices))
            menu->addAction(choice, this, [set, choice] { set(choice); });
        return menu->popup(viewport()->mapToGlobal(field.bottomLeft()));
    }
    auto* line = new QLineEdit(toQt(blockAt(program_, shape.path).text), viewport());
    lineEdit_ = line;
    line->setGeometry(field.adjusted(-2, -4, std::max(2, 90 - field.width()), 4));
    line->selectAll();
    line->show();
    line->setFocus();
    connect(line, &QLineEdit::editingFinished, this, [this, line, set] {
        line->disconnect(this);
        line->deleteLater();
        if (line->hasFocus()) setFocus();
        if (line->isModified()) set(line->text());
    });
    connect(qApp, &QApplication::focusChanged, line, [line] {
        if (!line->hasFocus() && !QApplication::activePopupWidget()) line->deleteLater();
    });
}

void BlockCanvas::keyPressEvent(QKeyEvent* event) {
    const std::vector<BlockShape>& shapes = layout_.shapes();
    const BlockShape* selected = layout_.find(selected_);
    const int key = event->key();
    if (key == Qt::Key_Escape) {
        grab_.reset();
        if (lineEdit_) lineEdit_->setModified(false);
        setFocus();
    } else if (lineEdit_) {
        return; // The line edit passes on some keys that it has handled, such as Return.
    } else if ((key == Qt::Key_Delete || key == Qt::Key_Backspace) && selected) {
        remove(selected_);
    } else if (key == Qt::Key_Insert || key == Qt::Key_Plus) {
        showBlockMenu(selected ? rectOf(selected_).bottomLeft() : QPoint(gutter, paletteHeight_));
    } else if ((key == Qt::Key_Up || key == Qt::Key_Down) && event->modifiers().testFlag(Qt::ControlModifier)) {
        moveSelected(key == Qt::Key_Up ? -1 : 1);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && selected && !selected->field.isNull()) {
        editText(*selected);
    } else if ((key == Qt::Key_Up || key == Qt::Key_Down) && !shapes.empty()) {
        const std::ptrdiff_t next = selected ? selected - shapes.data() + (key == Qt::Key_Up ? -1 : 1) : 0;
        select(shapes[std::clamp<std::ptrdiff_t>(next, 0, std::ssize(shapes) - 1)].path);
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
    viewport()->update();
}

} // namespace gridwright
