#include <gridwright/scenario/sources.h>

#include <gridwright/scenario/references.h>

#include <ranges>

namespace gridwright {
namespace {

template <typename Visit>
void visitSourceItem(const Scenario& scenario, ItemRef item, Visit visit) {
    forEachItemList(scenario, [&]<typename Item>(const std::vector<Item>& items) {
        if constexpr (requires { items.front().source; })
            if (const Item* found = item.as<Item>() ? findById(items, item.as<Item>()) : nullptr) visit(*found);
    });
}

} // namespace

script::CompileOptions compileOptionsOf(const TaskDefinition& task) {
    return {titleOf(task), script::SourceKind::Body, {}, task.id};
}

script::CompileOptions compileOptionsOf(const ScriptDefinition& script) {
    return {titleOf(script), script::SourceKind::Script, {}, script.id};
}

script::CompileOptions compileOptionsOf(const EasingDefinition& easing) {
    return {titleOf(easing), script::SourceKind::Expression, {"u"}, easing.id};
}

std::vector<std::string> HostFunction::parameterNames() const {
    std::vector<std::string> names;
    if (!trimmed(parameters).empty())
        for (const auto part : std::views::split(parameters, ','))
            names.emplace_back(trimmed({part.begin(), part.end()}));
    return names;
}

script::CompileOptions compileOptionsOf(const HostFunction& function) {
    return {titleOf(function), script::SourceKind::Body, function.parameterNames(), function.id};
}

script::CompileOptions compileOptionsOf(const BrainScript& script) {
    return {titleOf(script), script::SourceKind::Script, {}, script.id};
}

script::CompileOptions compileOptionsOf(const Ability& ability) {
    return {titleOf(ability), script::SourceKind::Body, {"target"}, ability.id};
}

script::CompileOptions compileOptionsOf(const Check& check) {
    return {titleOf(check), script::SourceKind::Expression, {}, check.id};
}

script::CompileOptions compileOptionsOf(const KeptRun& test) {
    return {titleOf(test), script::SourceKind::Expression, {}, test.id};
}

std::optional<ItemSource> findSource(const Scenario& scenario, ItemRef item) {
    std::optional<ItemSource> source;
    visitSourceItem(scenario, item, [&](const auto& found) { source = {compileOptionsOf(found), found.source}; });
    return source;
}

Edit putSource(const Scenario& scenario, ItemRef item, std::string text) {
    Edit edit;
    visitSourceItem(scenario, item, [&](auto edited) {
        edited.source = std::move(text);
        edit = putItem(std::move(edited));
    });
    return edit;
}

} // namespace gridwright
