// The editor in its Machines workspace, driven by the names of states instead of pixels.
#pragma once

#include "support/editor/editor.h"

#include "app/editor/machines_workspace.h"
#include "widgets/charts/view/chart_canvas.h"

namespace gridwright::testing {

/// Puts `body` inside an `<scxml>` element called "test".
std::string scxmlWith(std::string_view body);

/// Groups of ten states, each group a ring with one arrow to the next group.
std::string ringsOfStates(int states);

/// One state that holds all the others, which form a ring, with an arrow to each tenth of them.
std::string wideRing(int states);
/// States nested 50 deep, side by side, with an arrow from the innermost of each to that of the next.
std::string deepTowers(int states);
/// Regions of two states, which "next" turns on and a timer turns off.
std::string parallelSwitches(int states);

class MachinesEditor : public Editor {
public:
    /// Opens a file or, with a name that has no dot, an example.
    explicit MachinesEditor(const QString& path);
    MachinesEditor(const Home& home, std::string_view body) : MachinesEditor(home.put("test.scxml", scxmlWith(body))) {}

    MachinesWorkspace& machines() { return static_cast<MachinesWorkspace&>(workspace()); }
    ChartSelection& selection() { return machines().selection(); }
    ChartRun& run() { return machines().playback(); }
    ChartCanvas* canvas() { return part<ChartCanvas>(); }
    const Chart& chart() { return selection().chart(); }

    /// Waits until the run and the canvas show all that was asked for.
    void settle();
    /// Presses a key, and gives the active atomic states once they have settled.
    QString after(QKeyCombination key);
    QString active();

    const ChartState& state(std::string_view name);
    /// The first that leaves the state.
    const ChartTransition& transitionFrom(std::string_view name);
    /// In the canvas's pixels.
    QRect box(std::string_view name);
    QPoint at(std::string_view name) { return box(name).center(); }
    QPoint title(std::string_view name) { return box(name).topLeft() + QPoint(14, 8); }
    QPoint labelOf(const ChartTransition& transition);

    void click(QPoint point, Qt::KeyboardModifiers modifiers = {});
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    /// Types into whatever has the focus, and presses Return.
    void type(const QString& text);
    /// Replaces the text of a field in the property panel, and leaves the field.
    void setField(const QString& label, const QString& text);
    void clickButton(const QString& text);
};

} // namespace gridwright::testing
