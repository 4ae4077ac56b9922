// The files of other tools that people try to open, and what they can do instead.
#pragma once

#include <gridwright/base/result.h>

#include <string_view>

namespace gridwright::levels {

/// Fails for a file that is known not to be readable: by its extension, or by the keys in `json`.
Status refuseOtherEngines(std::string_view path, std::string_view json = {});

} // namespace gridwright::levels
