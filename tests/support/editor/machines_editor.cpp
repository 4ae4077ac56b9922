#include "support/editor/machines_editor.h"

#include "widgets/kit/text.h"

#include <gridwright/base/text.h>

#include <QApplication>
#include <QPushButton>
#include <QTest>

namespace gridwright::testing {

std::string scxmlWith(std::string_view body) {
    return concat(R"(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" name="test" datamodel="ecmascript">)",
                  body, "</scxml>");
}

std::string ringsOfStates(int states) {
    std::string body;
    for (int group = 0; group < states / 10; ++group) {
        body += concat("<state id='Group", group, "'><transition event='leave' target='Group",
                       (group + 1) % (states / 10), "'/>");
        for (int i = 0; i < 9; ++i)
            body += concat(
                "<state id='Step", group, '_', i, "'><onentry><log expr='", i,
                "'/></onentry><transition event='next' target='Step", group, '_', (i + 1) % 9, "'/>",
                i % 3 == 0 ? concat("<transition event='skip' cond='true' target='Step", group, '_', (i + 4) % 9, "'/>")
                           : "",
                "</state>");
        body += "</state>";
    }
    return body;
}

std::string wideRing(int states) {
    std::string body = "<state id='All'>";
    for (int i = 0; i < states; ++i)
        body += concat("<state id='S", i, "'><transition event='next' target='S", (i + 1) % states, "'/></state>",
                       i % 10 == 0 ? concat("<transition event='go", i, "' target='S", i, "'/>") : "");
    return body + "</state>";
}

std::string deepTowers(int states) {
    constexpr int depth = 50;
    std::string body;
    for (int i = 0; i < states; ++i) {
        body += concat("<state id='S", i, "'>");
        if (i % depth < depth - 1) continue;
        body += concat("<transition event='next' target='S", (i + depth) % states, "'/>");
        for (int level = 0; level < depth; ++level)
            body += "</state>";
    }
    return body;
}

std::string parallelSwitches(int states) {
    std::string body = "<parallel id='All'>";
    for (int i = 0; i < states / 3; ++i)
        body += concat("<state id='R", i, "'><state id='Off", i, "'><transition event='next' target='On", i,
                       "'/></state><state id='On", i, "'><onentry><send event='next", i,
                       "' delay='1s'/></onentry><transition event='next", i, "' target='Off", i, "'/></state></state>");
    return body + "</parallel>";
}

MachinesEditor::MachinesEditor(const QString& path) {
    if (path.contains('.'))
        start(path);
    else
        file().openExample(path);
    showWorkspace("machines");
    settle();
}

void MachinesEditor::settle() {
    QCoreApplication::processEvents();
    if (!QTest::qWaitFor([this] { return !run().live().isBusy() && !canvas()->isBusy(); }, 120'000))
        qFatal("The chart did not settle");
    QCoreApplication::processEvents();
}

QString MachinesEditor::after(QKeyCombination key) {
    press(key);
    return active();
}

QString MachinesEditor::active() {
    settle();
    return toQtList(run().view().atomicNames).join(' ');
}

const ChartState& MachinesEditor::state(std::string_view name) {
    const ChartState* found = chart().stateNamed(name);
    if (!found) qFatal("No state is called %s", std::string(name).c_str());
    return *found;
}

const ChartTransition& MachinesEditor::transitionFrom(std::string_view name) {
    const auto found = std::ranges::find(chart().transitions, state(name).id, &ChartTransition::source);
    if (found == chart().transitions.end()) qFatal("No transition leaves %s", std::string(name).c_str());
    return *found;
}

QRect MachinesEditor::box(std::string_view name) {
    const QRectF bounds = canvas()->scene()->boundsOf(state(name).id);
    return QRectF(canvas()->toPixel(bounds.topLeft()), canvas()->toPixel(bounds.bottomRight())).toRect();
}

QPoint MachinesEditor::labelOf(const ChartTransition& transition) {
    return canvas()->toPixel(toQt(canvas()->scene()->find(transition.id)->labelBox.centre())).toPoint();
}

void MachinesEditor::click(QPoint point, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(canvas(), Qt::LeftButton, modifiers, point);
}

void MachinesEditor::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    dragThrough(canvas(), {from, (from + to) / 2, to}, Qt::LeftButton, modifiers);
}

void MachinesEditor::type(const QString& text) {
    QWidget* field = focusWidget();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

void MachinesEditor::setField(const QString& label, const QString& text) {
    auto* field = part<QWidget>(label);
    QCoreApplication::processEvents();
    QVERIFY2(field->isVisible(), qPrintable(label));
    field->setFocus();
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Backspace);
    for (const QChar letter : text)
        QTest::keyClick(field, letter == '\n' ? '\r' : letter.toLatin1());
    canvas()->setFocus();
}

void MachinesEditor::clickButton(const QString& text) {
    settle();
    for (QPushButton* button : workspace().findChildren<QPushButton*>())
        if (button->text() == text && button->isVisible()) return QTest::mouseClick(button, Qt::LeftButton);
    QFAIL(qPrintable("No button says " + text));
}

} // namespace gridwright::testing
