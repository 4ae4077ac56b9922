#include "support/editor/gallery_editor.h"

#include "widgets/kit/text.h"
#include "widgets/lessons/lesson_bar.h"

#include <QTest>

namespace gridwright::testing {

GalleryEditor::GalleryEditor(const QString& entry) : ScheduleEditor(*this, {}) {
    press(Qt::CTRL | Qt::Key_5);
    if (entry.isEmpty()) return;
    search(entry);
    pressAndSettle(Qt::CTRL | Qt::Key_Return);
}

QString GalleryEditor::instructions() {
    const Lesson::Step* step = findChild<LessonBar*>()->step();
    return step ? step->action + ' ' + step->effect : QString();
}

QString GalleryEditor::nextStep() {
    pressAndSettle(Qt::ALT | Qt::Key_Right);
    return instructions();
}

void GalleryEditor::runFor(double seconds) {
    settle();
    const Duration step = now().schedule().loop.step();
    run().seek(now().tick() + (*fromSeconds(seconds) + step - Duration(1)) / step);
    settle();
    const auto& errors = now().history().errors;
    QVERIFY2(errors.empty(), errors.empty() ? "" : errors.back().describe().c_str());
}

void GalleryEditor::act(const AgentInput& input) {
    run().act(input);
    runFor(0.01);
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

QString GalleryEditor::speechOf(std::string_view name) {
    const std::vector<Speech> all = sceneryOf(now()).speech;
    const auto found = std::ranges::find(all, id(name), &Speech::agent);
    return found == all.end() ? QString() : toQt(found->text);
}

QStringList GalleryEditor::historyOf(std::string_view name, AgentEntryKind kind) {
    QStringList texts;
    for (const AgentEntry& entry : agentHistory(now(), id(name)))
        if (entry.kind == kind) texts << toQt(entry.text);
    return texts;
}

} // namespace gridwright::testing
