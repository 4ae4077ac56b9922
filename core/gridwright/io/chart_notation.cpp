#include <gridwright/io/chart_notation.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/editing/chart_names.h>
#include <gridwright/io/scxml.h>
#include <gridwright/time/duration.h>

#include <utility>

namespace gridwright {
namespace {

constexpr std::string_view numberCharacters = "0123456789.,";

bool startsWithAny(std::string_view text, std::string_view characters) {
    return !text.empty() && characters.find(text.front()) != std::string_view::npos;
}

/// Splits off the first word: "send tick now" gives "send" and "tick now".
std::pair<std::string, std::string_view> splitFirstWord(std::string_view text) {
    const std::size_t end = std::min(text.find_first_of(" \t"), text.size());
    return {std::string(text.substr(0, end)), trimmed(text.substr(end))};
}

/// Reads "2 s", "1,5 minutes" or "250ms". A number with no unit is seconds.
Result<std::chrono::milliseconds> parseWait(std::string_view text) {
    const std::size_t digits = std::min(text.find_first_not_of(numberCharacters), text.size());
    std::string number(text.substr(0, digits));
    std::ranges::replace(number, ',', '.');
    const auto unitIs = [unit = trimmed(text.substr(digits))](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(names, [&](std::string_view name) { return equalIgnoringCase(name, unit); });
    };
    const double seconds = unitIs({"", "s", "sec", "secs", "second", "seconds"}) ? 1
                           : unitIs({"ms", "millisecond", "milliseconds"})       ? 0.001
                           : unitIs({"min", "minute", "minutes"})                ? 60
                                                                                 : 0;
    const auto count = parseNumber<double>(number);
    const auto wait = count && seconds > 0 && !number.ends_with('.') ? fromSeconds(*count * seconds) : std::nullopt;
    if (!wait) return Error{"write a delay as \"after 2 s\" or \"after 250 ms\""};
    return std::chrono::round<std::chrono::milliseconds>(*wait);
}

/// The "2 s" of "after 2 s" or of "2 s". Nothing if the trigger names events, such as "afternoon" or "2nd".
std::optional<std::string_view> waitOf(std::string_view trigger) {
    if (equalIgnoringCase(trigger.substr(0, 5), "after")) {
        const std::string_view wait = trimmed(trigger.substr(5));
        return wait.starts_with('-') || startsWithAny(wait, numberCharacters) ? std::optional(wait) : std::nullopt;
    }
    if (!startsWithAny(trigger, numberCharacters)) return std::nullopt;
    const std::string_view unit = trigger.substr(std::min(trigger.find_first_not_of(numberCharacters), trigger.size()));
    const bool timed = startsWithAny(unit, " \t") || equalIgnoringCase(unit, "s") || equalIgnoringCase(unit, "ms");
    return timed ? std::optional(trigger) : std::nullopt;
}

/// The line as a `raise`, `send`, `cancel` or `log` action. Nothing if it is code.
std::optional<Result<Markup>> parseActionLine(std::string_view line) {
    const auto [verb, argument] = splitFirstWord(trimmed(line));
    if (argument.empty()) return std::nullopt;
    if (verb == "log" && !startsWithAny(argument, "=("))
        return Markup::element(verb, {{"expr", std::string(argument)}});
    const auto [name, rest] = splitFirstWord(argument);
    if ((verb != "raise" && verb != "send" && verb != "cancel") || !hasOnlyNameCharacters(name, ":"))
        return std::nullopt;
    if (rest.empty()) return Markup::element(verb, {{verb == "cancel" ? "sendid" : "event", name}});
    const auto [keyword, delay] = splitFirstWord(rest);
    if (keyword != "after" || delay.empty()) return std::nullopt;
    if (verb != "send") return Error{concat("only send can wait: write \"send ", name, " after 1 s\"")};
    const auto wait = parseWait(delay);
    if (!wait) return wait.error();
    return Markup::element(verb, {{"event", name}, {"id", name}, {"delay", concat(wait->count(), "ms")}});
}

/// The line as an `<assign>`, if it is one whole assignment with no comment.
std::optional<Markup> parseAssignment(std::string_view line) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos || line.find("//") != std::string_view::npos) return std::nullopt;
    const std::string location(trimmed(line.substr(0, equals)));
    std::string value(trimmed(line.substr(equals + 1)));
    if (value.ends_with(';')) value.pop_back();
    if (location.empty() || location.find('-') != std::string::npos || !hasOnlyNameCharacters(location, "$[]") ||
        value.empty() || startsWithAny(value, "=>") || value.find(';') != std::string::npos)
        return std::nullopt;
    const bool continuesOnNextLine = value.find_last_of("-+*/%&|,?:({[") == value.size() - 1;
    if (continuesOnNextLine) return std::nullopt;
    return Markup::element("assign", {{"location", location}, {"expr", value}});
}

/// Appends assignments if the lines are nothing else, and otherwise one script.
void appendCode(std::vector<Markup>& actions, const std::vector<std::string>& lines) {
    std::vector<Markup> code;
    for (const std::string& line : lines) {
        if (auto assignment = parseAssignment(line)) {
            code.push_back(*std::move(assignment));
        } else if (!trimmed(line).empty()) {
            code = {Markup::element("script", {}, {Markup::textNode(std::string(trimmed(joinWords(lines, "\n"))))})};
            break;
        }
    }
    actions.insert(actions.end(), code.begin(), code.end());
}

Result<std::vector<Markup>> parseActionLines(std::string_view text) {
    std::vector<Markup> actions;
    std::vector<std::string> code;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (const auto action = parseActionLine(line)) {
            if (!*action) return action->error();
            appendCode(actions, std::exchange(code, {}));
            actions.push_back(**action);
        } else {
            code.emplace_back(line);
        }
    }
    appendCode(actions, code);
    return actions;
}

std::string actionLine(const Markup& action) {
    const MarkupAttributes& attributes = action.attributes;
    if (action.is("assign")) return concat(attributes["location"], " = ", attributes["expr"]);
    if (action.is("script")) return std::string(trimmed(action.innerText()));
    std::string line = concat(action.name, ' ', attributes["event"], attributes["sendid"], attributes["expr"]);
    if (const auto delay = parseDelay(attributes["delay"])) line += concat(" after ", toSeconds(*delay), " s");
    return line;
}

/// Removes the differences that mean nothing: the order of attributes, and the space around a script.
std::vector<Markup> normalisedActions(std::vector<Markup> actions) {
    for (Markup& action : actions) {
        std::ranges::sort(action.attributes.items, {}, &MarkupAttribute::name);
        for (Markup& child : action.children)
            child.text = std::string(trimmed(child.text));
    }
    return actions;
}

} // namespace

Status setTrigger(ChartTransition& transition, std::string_view typed) {
    std::string text(typed);
    for (const std::string_view noBreakSpace : {"\u00a0", "\u202f"}) // Pasted text has them before units.
        for (std::size_t at = text.find(noBreakSpace); at != std::string::npos; at = text.find(noBreakSpace, at))
            text.replace(at, noBreakSpace.size(), " ");
    if (const auto waitText = waitOf(trimmed(text))) {
        const auto wait = parseWait(*waitText);
        if (!wait) return wait.error();
        transition.after = *wait;
        transition.events.clear();
        return {};
    }
    std::ranges::replace(text, ',', ' ');
    std::vector<std::string> events = splitWords(text);
    for (const std::string& event : events)
        if (!hasOnlyNameCharacters(event, ":*"))
            return Error{concat('"', event, "\" cannot name an event: use letters, digits, _, -, : and dots")};
    transition.after.reset();
    transition.events = std::move(events);
    return {};
}

Status setLabel(ChartTransition& transition, std::string_view text) {
    const std::string_view trigger = text.substr(0, text.find_first_of("[/"));
    // The guard ends at the bracket that balances its first one, since it may index an array.
    std::size_t end = trigger.size();
    int depth = 0;
    for (; end < text.size() && (depth > 0 || (end == trigger.size() && text[end] == '[')); ++end)
        depth += text[end] == '[' ? 1 : text[end] == ']' ? -1 : 0;
    const std::string_view guard = text.substr(trigger.size(), end - trigger.size());
    const std::string_view rest = trimmed(text.substr(end));
    if (depth > 0 || (!rest.empty() && !rest.starts_with('/')))
        return Error{"write a transition as \"event [guard] / action\""};
    if (!guard.empty()) transition.condition = trimmed(guard.substr(1, guard.size() - 2));
    if (!rest.empty()) {
        auto actions = parseActions(rest.substr(1), transition.actions);
        if (!actions) return actions.error();
        transition.actions = *std::move(actions);
    }
    return setTrigger(transition, trigger);
}

std::string actionsText(const std::vector<Markup>& actions) {
    std::vector<Markup> shown = actions;
    std::erase_if(shown, isEditorInfo);
    std::vector<std::string> lines(shown.size());
    std::ranges::transform(shown, lines.begin(), actionLine);
    const std::string text = joinWords(lines, "\n");
    const auto reread = parseActions(text);
    const bool exact = reread && normalisedActions(*reread) == normalisedActions(shown);
    return exact ? text : std::string(trimmed(writeMarkup(shown)));
}

Result<std::vector<Markup>> parseActions(std::string_view text, const std::vector<Markup>& before) {
    auto actions = trimmed(text).starts_with('<') ? readMarkup(text) : parseActionLines(text);
    if (actions) std::ranges::copy_if(before, std::back_inserter(*actions), isEditorInfo);
    return actions;
}

} // namespace gridwright
