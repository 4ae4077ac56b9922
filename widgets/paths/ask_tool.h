// Picks and rings the cell to ask about: why the search expanded it, or why it never did.
#pragma once

#include "widgets/map/view/map_view.h"
#include "widgets/paths/question.h"

#include <functional>

namespace gridwright {

class AskTool : public MapTool {
public:
    /// With these held, a click asks whatever the tool. Alt would not do: many window managers keep Alt+click.
    static constexpr Qt::KeyboardModifiers modifiers = Qt::ControlModifier | Qt::ShiftModifier;

    /// A right click gives `ask` no cell, which withdraws the question.
    explicit AskTool(std::function<void(std::optional<Cell>)> ask) : ask_(std::move(ask)) {}

    void press(const Pointer& pointer) override { ask_(pointer.cell); }
    void drag(const Pointer& pointer) override { ask_(pointer.cell); }
    void rightClick(const Pointer& /*pointer*/) override { ask_(std::nullopt); }
    Qt::CursorShape cursor(const Pointer& /*pointer*/) const override { return Qt::WhatsThisCursor; }
    void draw(QPainter& painter, const Projection& projection, const Pointer* hover) const override;

private:
    std::function<void(std::optional<Cell>)> ask_;
};

class AskedLayer : public MapLayer {
public:
    explicit AskedLayer(const Question& question) : question_(question) {}

    void draw(QPainter& painter, const Projection& projection) override;

private:
    const Question& question_;
};

} // namespace gridwright
