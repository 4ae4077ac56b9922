// Shows, places and drags the query's start, waypoints and goal.
#pragma once

#include "widgets/paths/ask_tool.h"

namespace gridwright {

/// It wraps the chosen tool, so that a stop can be dragged with any tool. If it wraps none, a click places a stop.
/// With `AskTool::modifiers` a click goes to `asker` instead.
class StopsTool : public MapTool {
public:
    StopsTool(Document& document, AskTool& asker) : document_(document), asker_(asker) {}

    void wrap(MapTool* tool) { wrapped_ = tool; }

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void rightClick(const Pointer& pointer) override;
    Qt::CursorShape cursor(const Pointer& pointer) const override;
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;

private:
    /// Stops are counted as `Query::forEachStop` visits them.
    std::optional<int> stopUnder(const Pointer& pointer) const;
    int place(Query& query, const Pointer& pointer) const;
    void moveHeldStop(Cell cell);

    Document& document_;
    AskTool& asker_;
    MapTool* wrapped_ = nullptr;
    MapTool* dragging_ = nullptr;
    std::optional<int> held_;
    std::optional<Pointer> clicked_; ///< Where a held stop was pressed, until it is dragged.
    Query query_;
    QString editName_;
    Document::Gesture gesture_ = Document::Gesture::None;
};

class StopsLayer : public MapLayer {
public:
    explicit StopsLayer(const Document& document) : document_(document) {}

    void draw(QPainter& painter, const Projection& projection) override;

private:
    const Document& document_;
};

} // namespace gridwright
