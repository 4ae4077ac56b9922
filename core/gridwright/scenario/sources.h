// The items that hold script source, and how each kind is compiled.
#pragma once

#include <gridwright/scenario/edit.h>
#include <gridwright/script/program.h>

namespace gridwright {

script::CompileOptions compileOptionsOf(const TaskDefinition& task);
script::CompileOptions compileOptionsOf(const ScriptDefinition& script);
script::CompileOptions compileOptionsOf(const EasingDefinition& easing);
script::CompileOptions compileOptionsOf(const HostFunction& function);
script::CompileOptions compileOptionsOf(const BrainScript& script);
script::CompileOptions compileOptionsOf(const Ability& ability);
script::CompileOptions compileOptionsOf(const Check& check);
script::CompileOptions compileOptionsOf(const KeptRun& test);

template <typename Item>
Result<script::ProgramPtr> compileItem(const Item& item) {
    return script::compile(item.source, compileOptionsOf(item));
}

struct ItemSource {
    script::CompileOptions options;
    std::string_view text; ///< It points into the scenario.
};

/// Nothing if the item is gone, or has no source.
std::optional<ItemSource> findSource(const Scenario& scenario, ItemRef item);

/// The edit that gives an item other source. `findSource` must find the item.
Edit putSource(const Scenario& scenario, ItemRef item, std::string text);

} // namespace gridwright
