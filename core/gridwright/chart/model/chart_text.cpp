#include <gridwright/chart/model/chart_text.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_content.h>
#include <gridwright/chart/model/chart_markup.h>

namespace gridwright {
namespace {

constexpr int labelColumns = 26;
constexpr int detailColumns = 36;
constexpr std::size_t maxDetails = 8;

bool startsCharacter(char byte) {
    return (byte & 0xc0) != 0x80;
}

/// On one line, and cut short with an ellipsis.
std::string shortened(std::string_view text, int columns) {
    std::string line = joinWords(splitWords(text));
    if (countCharacters(line) <= columns) return line;
    int count = 0;
    line.erase(std::ranges::find_if(line, [&](char byte) { return startsCharacter(byte) && ++count == columns; }),
               line.end());
    return line + "…";
}

std::string describeAction(const Markup& action) {
    const auto either = [&](std::string_view name) {
        return concat(action.attributes[name], action.attributes[concat(name, "expr")]);
    };
    if (action.is("assign"))
        return concat(action.attributes["location"], " = ", action.attributes["expr"], action.innerText());
    if (action.is("script")) return concat(action.attributes["src"], trimmed(action.innerText()));
    if (action.is("raise") || action.is("send")) return concat(action.name, ' ', either("event"));
    if (action.is("cancel")) return concat("cancel ", either("sendid"));
    if (action.is("log")) return concat("log ", action.attributes["label"], ' ', action.attributes["expr"]);
    if (action.is("if")) return concat("if ", action.attributes["cond"]);
    if (action.is("foreach")) return concat("for each of ", action.attributes["array"]);
    if (action.is("invoke")) return concat("invoke ", action.attributes["id"], ' ', either("src"));
    return action.name;
}

bool isAction(const Markup& node) {
    return node.kind == Markup::Kind::Element && !isEditorInfo(node);
}

} // namespace

int countCharacters(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(text, startsCharacter));
}

std::string describeTrigger(const ChartTransition& transition) {
    if (!transition.after) return joinWords(transition.events);
    return concat("after ", static_cast<double>(transition.after->count()) / 1000, " s");
}

std::string describeActions(const std::vector<Markup>& actions) {
    std::vector<std::string> parts;
    for (const Markup& action : actions)
        if (isAction(action)) parts.push_back(joinWords(splitWords(describeAction(action))));
    return joinWords(parts, "; ");
}

std::string describeState(const ChartState& state) {
    return state.name.empty() ? concat('(', elementName(state.kind), ')') : state.name;
}

std::vector<std::string> transitionLabel(const ChartTransition& transition) {
    std::vector<std::string> lines;
    if (!transition.eventless()) lines.push_back(shortened(describeTrigger(transition), labelColumns));
    if (!transition.condition.empty())
        lines.push_back(concat('[', shortened(transition.condition, labelColumns - 2), ']'));
    if (const std::string actions = describeActions(transition.actions); !actions.empty())
        lines.push_back(shortened("/ " + actions, labelColumns));
    return lines;
}

std::vector<std::string> stateDetails(const Chart& chart, const ChartIndex& index, int state) {
    std::vector<std::string> lines;
    for (const StateHandler handler : {StateHandler::Entry, StateHandler::Exit})
        for (const Markup& action : stateActions(chart.states[state], handler))
            if (isAction(action))
                lines.push_back(
                    concat(handler == StateHandler::Entry ? "entry / " : "exit / ", describeAction(action)));
    for (const Markup& node : chart.states[state].content)
        if (node.is("invoke")) lines.push_back(describeAction(node));
    for (const int transition : index.transitionsFrom(state))
        if (chart.transitions[transition].targets.empty())
            lines.push_back(joinWords(transitionLabel(chart.transitions[transition])));
    if (lines.size() > maxDetails) {
        lines[maxDetails - 1] = concat("and ", lines.size() - maxDetails + 1, " more");
        lines.resize(maxDetails);
    }
    for (std::string& line : lines)
        line = shortened(line, detailColumns);
    return lines;
}

} // namespace gridwright
