#include <gridwright/chart/editing/chart_names.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_content.h>

#include <algorithm>
#include <set>

namespace gridwright {
namespace {

bool isNameCharacter(char c) {
    return static_cast<unsigned char>(c) >= 0x80 || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') ||
           (c >= 'A' && c <= 'Z') || c == '_' || c == '-' || c == '.';
}

/// Visits the descriptors of transitions, and the events that are raised and sent.
template <typename AnyChart, typename Visit>
void visitEvents(AnyChart& chart, const Visit& visit) {
    for (auto& transition : chart.transitions)
        for (auto& descriptor : transition.events)
            visit(descriptor);
    visitOwnElements(chart, [&](auto& element) {
        for (auto& attribute : element.attributes.items)
            if (attribute.name == "event") visit(attribute.value);
    });
}

void renameInCode(std::string& code, const StateRenames& renames) {
    for (std::size_t at = code.find("In"); at != std::string::npos; at = code.find("In", at + 1)) {
        if (at > 0 && isNameCharacter(code[at - 1]) && code[at - 1] != '-') continue;
        const std::size_t open = code.find_first_not_of(' ', at + 2);
        if (open == std::string::npos || code[open] != '(') continue;
        const std::size_t quote = code.find_first_not_of(' ', open + 1);
        if (quote == std::string::npos || (code[quote] != '\'' && code[quote] != '"')) continue;
        const auto found = renames.find(code.substr(quote + 1, code.find(code[quote], quote + 1) - quote - 1));
        if (found != renames.end()) code.replace(quote + 1, found->first.size(), found->second);
    }
}

} // namespace

bool hasOnlyNameCharacters(std::string_view text, std::string_view extra) {
    return std::ranges::all_of(text,
                               [&](char c) { return isNameCharacter(c) || extra.find(c) != std::string_view::npos; });
}

Status checkStateName(const Chart& chart, const std::string& name) {
    if (name.empty() || name.find_first_of("0123456789-.") == 0 || !hasOnlyNameCharacters(name))
        return Error{
            concat('"', name, "\" cannot name a state: start with a letter, and use letters, digits, _, - and .")};
    if (chart.stateNamed(name)) return Error{concat("there is already a state called \"", name, '"')};
    return {};
}

void StateNamer::avoid(const Chart& chart) {
    for (const ChartState& state : chart.states)
        taken_.insert(state.name);
}

std::string StateNamer::next(std::string like) {
    like.erase(like.find_last_not_of("0123456789") + 1);
    for (int& number = lastNumbers_[like];;)
        if (const auto [name, isNew] = taken_.insert(concat(like, ++number)); isNew) return *name;
}

void renameReferences(Chart& chart, const StateRenames& renames) {
    const auto renameAll = [&](std::vector<std::string>& names) {
        for (std::string& name : names)
            if (const auto found = renames.find(name); found != renames.end()) name = found->second;
    };
    for (ChartState& state : chart.states)
        renameAll(state.initial);
    for (ChartTransition& transition : chart.transitions) {
        renameAll(transition.targets);
        renameInCode(transition.condition, renames);
    }
    for (ChartLamp& lamp : chart.lamps)
        renameInCode(lamp.expression, renames);
    visitEvents(chart, [&](std::string& event) {
        constexpr std::string_view done = "done.state.";
        const std::string_view stem = descriptorStem(event);
        if (!stem.starts_with(done)) return;
        const auto found = renames.find(stem.substr(done.size()));
        if (found != renames.end()) event.replace(done.size(), found->first.size(), found->second);
    });
    visitOwnElements(chart, [&](Markup& element) {
        for (auto& [name, value] : element.attributes.items)
            if (name == "cond" || name.ends_with("expr")) renameInCode(value, renames);
        if (element.name == "script")
            for (Markup& text : element.children)
                renameInCode(text.text, renames);
    });
}

Status renameState(Chart& chart, StateId state, const std::string& name) {
    ChartState* found = findById(chart.states, state);
    if (!found || found->kind == StateKind::Root) return Error{"the chart has no such state"};
    if (found->name == name) return {};
    if (Status status = checkStateName(chart, name); !status) return status;
    // References to a repeated name mean its first state, so they stay when another one is renamed.
    if (chart.stateNamed(found->name) == found) renameReferences(chart, {{found->name, name}});
    found->name = name;
    return {};
}

Status renameEvent(Chart& chart, const std::string& from, const std::string& to) {
    if (to.empty() || to.starts_with('.') || to.ends_with('.') || !hasOnlyNameCharacters(to, ":"))
        return Error{concat('"', to, "\" cannot name an event: use letters, digits, _, -, : and inner dots")};
    const std::string_view stem = descriptorStem(from);
    if (stem.empty()) return Error{"there is no event to rename"};
    visitEvents(chart, [&](std::string& event) {
        if (matchesEvent(stem, event)) event.replace(0, stem.size(), to);
    });
    return {};
}

std::vector<std::string> eventNames(const Chart& chart) {
    std::set<std::string> names;
    visitEvents(chart, [&](const std::string& event) { names.emplace(descriptorStem(event)); });
    names.erase("");
    return {names.begin(), names.end()};
}

} // namespace gridwright
