// The other scenarios from which this one takes types, brains and scripts.
#pragma once

#include <string>
#include <vector>

namespace gridwright {

struct Libraries {
    std::vector<std::string> paths;

    bool operator==(const Libraries&) const = default;
};

} // namespace gridwright
