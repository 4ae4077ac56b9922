// Where each block of a program lies, and how it is painted.
#pragma once

#include <gridwright/scenario/block_tree.h>

#include <QFontMetrics>
#include <QPainterPath>

class QPainter;

namespace gridwright {

struct BlockShape {
    BlockPath path;
    BlockKind kind = BlockKind::Move;
    int number = 0; ///< From 1, as it is read. An operand has none.
    QRect head;     ///< Its first line.
    QPainterPath outline;
    QRect field; ///< Its own text, which a click edits. Null if it has none.
    std::vector<std::pair<QRect, QString>> words;
};

/// A place between blocks, where another can go.
struct BlockGap {
    BlockPath path;
    QPoint start;
};

class BlockLayout {
public:
    BlockLayout(const std::vector<CodeBlock>& blocks, const QFontMetrics& metrics, QPoint corner);

    /// Each comes before those that it holds.
    const std::vector<BlockShape>& shapes() const { return shapes_; }
    const std::vector<BlockGap>& gaps() const { return gaps_; }
    QRect bounds() const { return bounds_; }

    /// The innermost, or null.
    const BlockShape* shapeAt(QPoint point) const;
    const BlockShape* find(const BlockPath& path) const;

private:
    /// Returns the y below the list.
    int addList(const std::vector<CodeBlock>& blocks, const BlockPath& parent, BlockList list, QPoint corner);
    /// Lays out the first line from its left middle, and returns the block's position in `shapes_`.
    std::size_t addHead(const CodeBlock& block, const BlockPath& path, QPoint left);
    int heightOf(const CodeBlock& block) const;

    QFontMetrics metrics_;
    std::vector<BlockShape> shapes_;
    std::vector<BlockGap> gaps_;
    QRect bounds_;
    int numbered_ = 0;
};

void paintBlock(QPainter& painter, const BlockShape& shape, bool lit = false);

} // namespace gridwright
