#include "support/editor/world_editor.h"

#include "app/editor/world_workspace.h"

#include <QComboBox>
#include <QTest>

namespace gridwright::testing {

WorldEditor::WorldEditor(const Home& home, const QString& example) : ScheduleEditor(home, example) {
    pressAndSettle(Qt::CTRL | Qt::Key_4);
}

WorldSelection& WorldEditor::selection() {
    return static_cast<WorldWorkspace&>(workspace()).selection();
}

void WorldEditor::drag(const QList<Cell>& cells, Qt::MouseButton button) {
    QList<QPoint> points;
    for (const Cell cell : cells)
        points << at(cell);
    dragThrough(map(), points, button);
    settle();
}

void WorldEditor::runTo(Tick tick) {
    run().seek(tick);
    settle();
}

int WorldEditor::row(const QString& sheet, const QString& name) {
    return static_cast<int>(column(sheet).split('|').lastIndexOf(name));
}

void WorldEditor::clickRow(const QString& sheet, const QString& name, int column) {
    QVERIFY2(row(sheet, name) >= 0, qPrintable(name));
    clickCell(table(sheet), row(sheet, name), column);
    settle();
}

void WorldEditor::set(const QString& sheet, const QString& name, const QString& text) {
    clickRow(sheet, name);
    QWidget* editor = table(sheet)->indexWidget(table(sheet)->currentIndex());
    QVERIFY2(editor, qPrintable(name));
    if (auto* box = qobject_cast<QComboBox*>(editor)) {
        QVERIFY2(box->findText(text) >= 0, qPrintable(text));
        box->view()->setCurrentIndex(box->model()->index(box->findText(text), 0));
        QTest::keyClick(box->view(), Qt::Key_Return);
    } else {
        QTest::keyClicks(editor, text);
        QTest::keyClick(editor, Qt::Key_Return);
    }
    QTest::qWait(1);
    settle();
}

} // namespace gridwright::testing
