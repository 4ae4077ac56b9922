#include "support/editor/paths_editor.h"

#include "widgets/paths/legend.h"

#include <QTest>

namespace gridwright::testing {

PathsEditor::PathsEditor(const Home& home, std::string_view grid) {
    start(grid.empty() ? QString() : home.put("grid.txt", grid));
    results();
}

const std::vector<Runner>& PathsEditor::results() {
    if (!QTest::qWaitFor([this] { return !race().job().isBusy(); }, 60'000)) qFatal("The race did not end");
    QCoreApplication::processEvents(); // Lets the layout settle round the legend.
    return race().runners();
}

const std::vector<Runner>& PathsEditor::raceOnly(const std::vector<SearchOptions>& searches) {
    Paths changed = document().scenario().paths;
    changed.searches = searches;
    document().submit("Searches", SetPaths{changed});
    return results();
}

QString PathsEditor::legend() {
    return part<Legend>()->text();
}

void PathsEditor::drag(const std::vector<Cell>& cells, Qt::KeyboardModifiers modifiers) {
    QList<QPoint> points;
    for (const Cell cell : cells)
        points << at(cell);
    dragThrough(view(), points, Qt::LeftButton, modifiers);
}

std::string PathsEditor::rows() {
    const Grid& grid = document().map().grid;
    std::string text;
    for (int y = 0; y < grid.size().height; ++y, text += '\n')
        for (int x = 0; x < grid.size().width; ++x)
            text += static_cast<char>(grid.at({x, y}));
    return text;
}

} // namespace gridwright::testing
