#include "support/editor/gallery_editor.h"

#include "widgets/kit/text.h"
#include "widgets/lessons/lesson_bar.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTest>

namespace gridwright::testing {

GalleryEditor::GalleryEditor(const QString& entry) : WorldEditor(static_cast<const Home&>(*this)) {
    press(Qt::CTRL | Qt::Key_5);
    if (entry.isEmpty()) return;
    search(entry);
    pressAndSettle(Qt::CTRL | Qt::Key_Return);
}

QString GalleryEditor::instructions() {
    const Lesson::Step* step = findChild<LessonBar*>()->step();
    return step ? toQt(step->action + ' ' + step->effect) : QString();
}

QString GalleryEditor::nextStep() {
    pressAndSettle(Qt::ALT | Qt::Key_Right);
    return instructions();
}

void GalleryEditor::verifySays(const QString& words) {
    QVERIFY2(!words.isEmpty() && instructions().contains(words), qPrintable(words + " is not in: " + instructions()));
}

void GalleryEditor::openExample(const QString& name) {
    trigger(name);
    settle();
}

void GalleryEditor::runFor(double seconds) {
    settle();
    const Duration step = now().schedule().loop.step();
    run().seek(now().tick() + (*fromSeconds(seconds) + step - Duration(1)) / step);
    settle();
    const auto& errors = now().history().errors;
    QVERIFY2(errors.empty(), errors.empty() ? "" : errors.back().describe().c_str());
}

void GalleryEditor::tap(Qt::Key key, double seconds) {
    for (const Qt::Key each : {Qt::Key_F5, key, Qt::Key_F5})
        press(each);
    runFor(seconds);
}

void GalleryEditor::retype(const QString& text, const QString& replacement) {
    auto* code = part<QPlainTextEdit>("Agent source");
    code->setFocus();
    code->moveCursor(QTextCursor::Start);
    QVERIFY2(code->find(text, QTextDocument::FindCaseSensitively), qPrintable(text));
    press(Qt::Key_Backspace);
    QTest::keyClicks(code, replacement);
    settle();
}

QString GalleryEditor::shownCode() {
    return part<QComboBox>("Code")->currentText();
}

QStringList GalleryEditor::logged() {
    QStringList lines;
    const auto& log = now().history().log;
    for (std::size_t i = 0; i < log.size(); ++i)
        if (log[i].kind == LogKind::Log) lines << toQt(log[i].text);
    return lines;
}

std::vector<AgentView> GalleryEditor::agents() {
    std::vector<AgentView> views;
    for (const AgentDot& dot : agentDots(now(), scenario().map.grid.bounds()))
        views.push_back(*viewAgent(now(), dot.id));
    return views;
}

QString GalleryEditor::spawned() {
    std::vector<AgentView> all = agents();
    std::ranges::sort(all, {}, [](const AgentView& view) { return std::pair(view.position.x, view.position.y); });
    QStringList descriptions;
    for (const AgentView& view : all)
        if (!view.placement) descriptions << toQt(view.description);
    return descriptions.join('|');
}

QString GalleryEditor::speechOf(AgentId agent) {
    const std::vector<Speech> all = sceneryOf(now()).speech;
    const auto found = std::ranges::find(all, agent, &Speech::agent);
    return found == all.end() ? QString() : toQt(found->text);
}

QStringList GalleryEditor::historyOf(std::string_view name, AgentEntryKind kind) {
    QStringList texts;
    for (const AgentEntry& entry : agentHistory(now(), id(name)))
        if (entry.kind == kind) texts << toQt(entry.text);
    return texts;
}

} // namespace gridwright::testing
