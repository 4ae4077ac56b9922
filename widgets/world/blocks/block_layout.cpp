#include "widgets/world/blocks/block_layout.h"

#include "widgets/kit/text.h"

#include <QPainter>

namespace gridwright {
namespace {

constexpr int indent = 14;
constexpr int footHeight = 8;
constexpr int emptyListHeight = 14;
constexpr int padding = 5;

BlockPath inside(BlockPath path, BlockList list, std::size_t index) {
    path.push_back({index, list});
    return path;
}

QPainterPath rounded(const QRectF& box, double radius) {
    QPainterPath path;
    path.addRoundedRect(box, radius, radius);
    return path;
}

QColor blockColour(BlockKind kind) {
    return {isOperand(kind) ? QRgb{0x8fdcc0} : isNesting(kind) ? QRgb{0xf3bd6b} : QRgb{0x96cdf2}};
}

} // namespace

BlockLayout::BlockLayout(const std::vector<CodeBlock>& blocks, const QFontMetrics& metrics, QPoint corner)
    : metrics_(metrics), bounds_(corner, corner) {
    bounds_.setBottom(addList(blocks, {}, BlockList::Body, corner));
}

int BlockLayout::heightOf(const CodeBlock& block) const {
    int height = metrics_.height() + (isOperand(block.kind) ? 1 : 5);
    for (const CodeBlock& operand : block.operands)
        height = std::max(height, heightOf(operand) + 4);
    return height;
}

std::size_t BlockLayout::addHead(const CodeBlock& block, const BlockPath& path, QPoint left) {
    const std::size_t position = shapes_.size();
    shapes_.emplace_back();
    BlockShape shape{path, block.kind, isOperand(block.kind) ? 0 : ++numbered_};
    int x = left.x() + padding;
    for (QString word : toQt(blockInfo(block.kind).label).split(' ')) {
        if (word == "%1" || word == "%2") {
            const std::size_t socket = word == "%1" ? 0 : 1;
            const std::size_t operand =
                addHead(block.operands[socket], inside(path, BlockList::Operands, socket), {x, left.y()});
            x = shapes_[operand].head.right() + padding;
            continue;
        }
        const bool isField = word.contains("%t");
        word.replace("%t", metrics_.elidedText(toQt(block.text).simplified(), Qt::ElideRight, 160));
        const QRect box(x, left.y() - metrics_.height() / 2 + (isField ? 1 : 0),
                        metrics_.horizontalAdvance(word) + (isField ? 8 : 1), metrics_.height() - (isField ? 2 : 0));
        if (isField) shape.field = box;
        shape.words.emplace_back(box, word);
        x = box.right() + padding;
    }
    const int height = heightOf(block);
    shape.head = QRect(left.x(), left.y() - height / 2, x - left.x(), height);
    shape.outline = rounded(shape.head, isOperand(block.kind) ? 8 : 3);
    bounds_ |= shape.head;
    shapes_[position] = std::move(shape);
    return position;
}

int BlockLayout::addList(const std::vector<CodeBlock>& blocks, const BlockPath& parent, BlockList list, QPoint corner) {
    const int x = corner.x();
    int y = corner.y();
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        const CodeBlock& block = blocks[index];
        const BlockPath path = inside(parent, list, index);
        gaps_.push_back({path, {x, y}});
        const int top = y;
        const std::size_t own = addHead(block, path, {x, y + heightOf(block) / 2});
        y += heightOf(block);
        if (isNesting(block.kind)) {
            QPainterPath arms;
            arms.setFillRule(Qt::WindingFill);
            y = addList(block.body, path, BlockList::Body, {x + indent, y + 1});
            if (block.kind == BlockKind::If) {
                const QRect bar(x, y, 64, metrics_.height() + 1);
                arms.addRoundedRect(bar, 3, 3);
                shapes_[own].words.emplace_back(bar.adjusted(0, 0, -24, 0), "else");
                y = addList(block.otherwise, path, BlockList::Otherwise, {x + indent, bar.bottom() + 2});
            }
            arms.addRoundedRect(QRect(x, y, 64, footHeight), 3, 3);
            y += footHeight;
            arms.addRoundedRect(QRect(x, top, indent - 1, y - top), 3, 3);
            shapes_[own].outline = shapes_[own].outline.united(arms).simplified();
        }
        ++y;
    }
    gaps_.push_back({inside(parent, list, blocks.size()), {x, y}});
    return blocks.empty() ? y + emptyListHeight : y;
}

const BlockShape* BlockLayout::shapeAt(QPoint point) const {
    const auto found = std::find_if(shapes_.rbegin(), shapes_.rend(),
                                    [point](const BlockShape& shape) { return shape.outline.contains(point); });
    return found == shapes_.rend() ? nullptr : &*found;
}

const BlockShape* BlockLayout::find(const BlockPath& path) const {
    const auto found = std::ranges::find(shapes_, path, &BlockShape::path);
    return found == shapes_.end() ? nullptr : &*found;
}

void paintBlock(QPainter& painter, const BlockShape& shape, bool lit) {
    const QColor colour = lit ? QColor(0xff, 0xf0, 0x3c) : blockColour(shape.kind);
    painter.setPen(QPen(colour.darker(lit ? 260 : 150), lit ? 1.5 : 1));
    painter.setBrush(colour);
    painter.drawPath(shape.outline);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(255, 255, 255, 215));
    if (!shape.field.isNull()) painter.drawRoundedRect(shape.field, 4, 4);
    painter.setPen(QColor(0x20, 0x24, 0x2a));
    for (const auto& [box, word] : shape.words)
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, word);
}

} // namespace gridwright
