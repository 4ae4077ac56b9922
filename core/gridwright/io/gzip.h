// The gzip container, whose checksum tells a damaged file from a whole one.
#pragma once

#include <gridwright/base/result.h>

#include <string_view>

namespace gridwright {

/// `text` is under 4 GiB.
std::string gzip(std::string_view text);
Result<std::string> gunzip(std::string_view bytes, std::size_t mostBytes);

} // namespace gridwright
