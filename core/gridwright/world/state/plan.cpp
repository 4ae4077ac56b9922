#include <gridwright/world/state/plan.h>

namespace gridwright {

PlannedCode compileCode(std::string_view source, const script::CompileOptions& options) {
    const auto program = script::compile(source, options);
    const Error& error = program.error();
    return {program ? *program : nullptr,
            {.message = error.message,
             .item = options.item,
             .title = options.name,
             .line = error.line,
             .column = error.column}};
}

const PlannedCode* PlannedWorld::findCode(ItemRef item) const {
    const auto found = std::ranges::find(code, item, &PlannedCode::item);
    return found == code.end() ? nullptr : &*found;
}

const Placement* PlannedWorld::findPlacement(Id<Placement> id) const {
    const auto found = std::ranges::lower_bound(placementIndex, std::pair(id, 0U));
    return found != placementIndex.end() && found->first == id ? &world.placements[found->second] : nullptr;
}

} // namespace gridwright
