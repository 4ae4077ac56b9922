// What the last import gave. The user's own changes are what differs from it.
#pragma once

#include <gridwright/grid/map.h>
#include <gridwright/scenario/world.h>

namespace gridwright {

struct Baseline {
    std::optional<Map> map; ///< None if nothing was imported, or if the file is from before this was kept.
    World world;

    bool operator==(const Baseline&) const = default;
};

} // namespace gridwright
