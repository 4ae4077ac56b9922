// The other scenarios with which this one shares types, brains and scripts. It holds its own copy of each such item, so
// it opens alone. io/sharing.h keeps the copies in step.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace gridwright {

/// An item has the same name in every file that shares it, while its id differs.
struct ItemName {
    std::string kind;
    std::string name;

    std::string title() const { return kind + " '" + name + '\''; }
    auto operator<=>(const ItemName&) const = default;
};

/// A digest of each item's content.
using Fingerprints = std::map<ItemName, std::uint64_t>;

struct Library {
    std::string path;   ///< Absolute in memory, and from the scenario's folder on disk.
    Fingerprints items; ///< As they were when the two files last agreed, which tells later who has changed one.

    bool operator==(const Library&) const = default;
};

struct Libraries {
    static constexpr std::size_t limit = 100;

    std::vector<Library> files;

    bool operator==(const Libraries&) const = default;
};

} // namespace gridwright
