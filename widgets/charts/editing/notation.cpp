#include "widgets/charts/editing/notation.h"

#include "widgets/kit/text.h"

#include <gridwright/base/text.h>
#include <gridwright/io/scxml.h>
#include <gridwright/time/duration.h>

#include <QRegularExpression>

namespace gridwright {
namespace {

QRegularExpression pattern(const QString& text, QRegularExpression::PatternOptions options = {}) {
    return QRegularExpression(QRegularExpression::anchoredPattern(text),
                              options | QRegularExpression::UseUnicodePropertiesOption);
}

/// A number with no unit is seconds.
Result<std::chrono::milliseconds> parseWait(const QString& text) {
    static const auto form = pattern(R"((\d*[.,]?\d+)\s*(?:(ms|milliseconds?)|s|secs?|seconds?|(min|minutes?))?)",
                                     QRegularExpression::CaseInsensitiveOption);
    const auto match = form.match(text.trimmed());
    const double unit = match.hasCaptured(2) ? 0.001 : match.hasCaptured(3) ? 60 : 1;
    const auto wait = fromSeconds(match.captured(1).replace(',', '.').toDouble() * unit);
    if (!match.hasMatch() || !wait) return Error{"write a delay as \"after 2 s\" or \"after 250 ms\""};
    return std::chrono::round<std::chrono::milliseconds>(*wait);
}

bool isNote(const Markup& node) {
    return node.is("qt:editorinfo");
}

/// The line as an action other than an assignment, if it is one.
std::optional<Result<Markup>> parseCommand(const QString& line) {
    static const auto form = pattern(R"((raise|send|cancel)\s+([\w.:-]+)(?:\s+after\s+(.*))?|log\s+([^=(].*))");
    const auto match = form.match(line.trimmed());
    if (!match.hasMatch()) return std::nullopt;
    if (match.hasCaptured(4)) return Markup::element("log", {{"expr", match.captured(4).toStdString()}});
    const std::string verb = match.captured(1).toStdString();
    const std::string name = match.captured(2).toStdString();
    if (!match.hasCaptured(3)) return Markup::element(verb, {{verb == "cancel" ? "sendid" : "event", name}});
    if (verb != "send") return Error{concat("only send can wait: write \"send ", name, " after 1 s\"")};
    const auto wait = parseWait(match.captured(3));
    if (!wait) return wait.error();
    return Markup::element(verb, {{"event", name}, {"id", name}, {"delay", concat(wait->count(), "ms")}});
}

/// Assignments, if the lines are nothing else, and otherwise one script.
void appendCode(std::vector<Markup>& actions, const QStringList& lines) {
    static const auto form = pattern(R"(([\w$.\[\]]+)\s*=\s*([^=>;][^;]*?)(?<![-+*/%&|,?:({\[]);?)");
    std::vector<Markup> assignments;
    for (const QString& line : lines) {
        if (line.trimmed().isEmpty()) continue;
        const auto match = form.match(line.trimmed());
        if (!match.hasMatch() || line.contains("//")) {
            actions.push_back(
                Markup::element("script", {}, {Markup::textNode(lines.join('\n').trimmed().toStdString())}));
            return;
        }
        assignments.push_back(Markup::element(
            "assign", {{"location", match.captured(1).toStdString()}, {"expr", match.captured(2).toStdString()}}));
    }
    actions.insert(actions.end(), assignments.begin(), assignments.end());
}

Result<std::vector<Markup>> parseLines(const QString& text) {
    std::vector<Markup> actions;
    QStringList code;
    for (const QString& line : text.split('\n')) {
        const auto command = parseCommand(line);
        if (!command) {
            code << line;
            continue;
        }
        if (!*command) return command->error();
        appendCode(actions, std::exchange(code, {}));
        actions.push_back(**command);
    }
    appendCode(actions, code);
    return actions;
}

std::string lineOf(const Markup& action) {
    const MarkupAttributes& attributes = action.attributes;
    if (action.is("assign")) return concat(attributes["location"], " = ", attributes["expr"]);
    if (action.is("script")) return std::string(trimmed(action.innerText()));
    std::string line = concat(action.name, ' ', attributes["event"], attributes["sendid"], attributes["expr"]);
    if (const auto delay = parseDelay(attributes["delay"])) line += concat(" after ", toSeconds(*delay), " s");
    return line;
}

/// Without the differences that mean nothing: the order of attributes, and the space round a script.
std::vector<Markup> normalised(std::vector<Markup> actions) {
    for (Markup& action : actions) {
        std::ranges::sort(action.attributes.items, {}, &MarkupAttribute::name);
        for (Markup& child : action.children)
            child.text = std::string(trimmed(child.text));
    }
    return actions;
}

} // namespace

Status setTrigger(ChartTransition& transition, const QString& text) {
    static const auto timed = pattern(R"((?:after\s*)?([\d.,]+\s.*|[\d.,]+m?s)|after\s*([-\d.,].*))",
                                      QRegularExpression::CaseInsensitiveOption);
    static const auto descriptor = pattern(R"([\w.:*-]+)");
    const auto match = timed.match(text.trimmed());
    if (match.hasMatch()) {
        const auto wait = parseWait(match.captured(1) + match.captured(2));
        if (!wait) return wait.error();
        transition.after = *wait;
        transition.events.clear();
        return {};
    }
    std::vector<std::string> events = splitWords(QString(text).replace(',', ' ').toStdString());
    for (const std::string& event : events)
        if (!descriptor.match(toQt(event)).hasMatch())
            return Error{concat('"', event, "\" cannot name an event: use letters, digits, _, -, : and dots")};
    transition.after.reset();
    transition.events = std::move(events);
    return {};
}

Status setLabel(ChartTransition& transition, const QString& text) {
    static const auto form = pattern(R"(([^\[/]*)(\[(?:[^\[\]]++|(?2))*\])?\s*(?:/(.*))?)");
    const auto match = form.match(text);
    if (!match.hasMatch()) return Error{"write a transition as \"event [guard] / action\""};
    if (match.hasCaptured(2)) transition.condition = match.captured(2).mid(1).chopped(1).trimmed().toStdString();
    if (match.hasCaptured(3)) {
        auto actions = parseActions(match.captured(3), transition.actions);
        if (!actions) return actions.error();
        transition.actions = *std::move(actions);
    }
    return setTrigger(transition, match.captured(1));
}

QString actionsText(const std::vector<Markup>& actions) {
    std::vector<Markup> shown = actions;
    std::erase_if(shown, isNote);
    QStringList lines;
    for (const Markup& action : shown)
        lines << toQt(lineOf(action));
    const auto reread = parseActions(lines.join('\n'));
    return reread && normalised(*reread) == normalised(shown) ? lines.join('\n') : toQt(writeMarkup(shown)).trimmed();
}

Result<std::vector<Markup>> parseActions(const QString& text, const std::vector<Markup>& before) {
    auto actions = text.trimmed().startsWith('<') ? readMarkup(text.toStdString()) : parseLines(text);
    if (actions) std::ranges::copy_if(before, std::back_inserter(*actions), isNote);
    return actions;
}

} // namespace gridwright
