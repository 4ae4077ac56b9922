// The editor in its Paths workspace, driven by cells instead of pixels.
#pragma once

#include "support/editor/editor.h"

#include "app/editor/paths_workspace.h"

namespace gridwright::testing {

class PathsEditor : public Editor {
public:
    /// Opens a text grid, or with none the first example.
    explicit PathsEditor(const Home& home, std::string_view grid = {});

    PathsWorkspace& paths() { return static_cast<PathsWorkspace&>(workspace()); }
    Race& race() { return paths().playback(); }
    MapView* view() { return part<MapView>("Map"); }

    /// The race's runners, once all of them are up to date.
    const std::vector<Runner>& results();

    /// Replaces the scenario's searches, and waits for their results.
    const std::vector<Runner>& raceOnly(const std::vector<SearchOptions>& searches);

    /// The labels of the map's legend.
    QString legend();

    QPoint at(Cell cell) { return view()->projection().centreOf(cell).toPoint(); }
    void drag(const std::vector<Cell>& cells, Qt::KeyboardModifiers modifiers = {});

    /// The map as its terrains' symbols, a row a line.
    std::string rows();
};

} // namespace gridwright::testing
