// The tools that put terrain on the map.
#pragma once

#include "widgets/map/view/map_view.h"

namespace gridwright {

/// What the tools paint with.
class Brush : public QObject {
    Q_OBJECT

public:
    static constexpr int maxDiameter = 512;

    explicit Brush(const Document& document) : document_(document) {}

    /// If the chosen terrain has left the table, the last one that is there.
    const Terrain& terrain() const;
    void setTerrain(TerrainId terrain);

    int diameter = 1;

    /// Its edge on the map's shape, from the centre of the cell that it is on, with cells 1 apart.
    const QList<QLineF>& outline() const;

signals:
    void terrainChosen();

private:
    const Document& document_;
    TerrainId terrain_ = wallTerrain;
    mutable std::pair<int, Shape> outlined_; ///< What `outline_` was made for.
    mutable QList<QLineF> outline_;
};

/// Each drag is one undo step, and is applied as it goes, so that the searches follow it.
class PaintTool : public MapTool {
public:
    enum class Kind : std::uint8_t { Brush, Eraser, Line, Rectangle, Frame, Fill };

    PaintTool(Kind kind, Document& document, Brush& brush, QWidget& owner)
        : kind_(kind), document_(document), brush_(brush), owner_(owner) {}

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void rightClick(const Pointer& pointer) override;
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;

private:
    bool isFreehand() const { return kind_ == Kind::Brush || kind_ == Kind::Eraser; }
    void paintTo(Cell cell);
    void fill(Cell seed);

    Kind kind_;
    Document& document_;
    Brush& brush_;
    QWidget& owner_;
    Document::Gesture gesture_ = Document::Gesture::None;
    Map before_;
    std::optional<Cell> anchor_; ///< Where the shape began, or where the stroke was last.
};

} // namespace gridwright
