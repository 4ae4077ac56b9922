// Edits a block program: a palette above, and below it the program into which its blocks are dragged.
#pragma once

#include "widgets/world/blocks/block_layout.h"

#include <QAbstractScrollArea>
#include <QPointer>

#include <optional>

class QLineEdit;

namespace gridwright {

class BlockCanvas : public QAbstractScrollArea {
    Q_OBJECT

public:
    BlockCanvas();

    void setProgram(const BlockProgram& program);
    /// Highlights the block at each depth of the path.
    void setRunning(const BlockPath& path);
    /// Selects the block that the history and errors call by that number.
    void selectNumber(int number);
    const BlockPath& running() const { return running_; }

    // In the viewport's pixels.
    QRect paletteRect(BlockKind kind) const { return palette_[static_cast<std::size_t>(kind)].head; }
    QRect rectOf(const BlockPath& path) const;

signals:
    /// The canvas goes on showing the old program until it is given this one.
    void edited(const QString& name, const gridwright::BlockProgram& program);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    struct Grab {
        CodeBlock block;
        BlockPath from; ///< Empty for the palette.
        QPoint start;
        QPoint now;
        bool dragging = false;
    };

    void layOutPalette();
    /// Where the program's origin is in the viewport.
    QPoint offset() const;
    const BlockShape* shapeAt(QPoint pixel) const;
    /// Empty if the grabbed block cannot go where it is.
    BlockPath dropTarget() const;
    void paintDrag(QPainter& painter) const;
    void select(const BlockPath& path);
    void showBlockMenu(QPoint pixel);
    /// Into the gap before it (-1) or after it (1).
    void moveSelected(int direction);
    void drop();
    void append(const CodeBlock& block);
    void moveTo(const BlockPath& from, const BlockPath& to);
    void put(const BlockPath& path, const CodeBlock& block);
    void remove(const BlockPath& path);
    void editText(const BlockShape& shape);
    void submit(const QString& name, const BlockProgram& program, const BlockPath& selected);

    BlockProgram program_;
    BlockLayout layout_;
    std::vector<BlockShape> palette_;
    int paletteHeight_ = 0;
    BlockPath selected_;
    BlockPath running_;
    std::optional<Grab> grab_;
    QPointer<QLineEdit> lineEdit_;
};

} // namespace gridwright
