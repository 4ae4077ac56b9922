// Marks a file as written by Gridwright, which the bytes of a text grid or a table cannot say. The stamp is a checksum
// in an extended attribute, so it no longer fits once the file has been changed.
#pragma once

#include <gridwright/base/result.h>

#include <QString>

#include <string_view>

namespace gridwright {

enum class FileStamp : std::uint8_t {
    Fits,
    Stale, ///< It was made for other bytes or another origin.
    Missing,
    Unsupported, ///< The file system has no extended attributes.
};

/// As `writeFile`. `origin` may name what the bytes were made from. A stamp that cannot be kept is no error.
Status writeStamped(const QString& path, std::string_view bytes, const QString& origin = {});

FileStamp checkStamp(const QString& path, std::string_view bytes, const QString& origin = {});

} // namespace gridwright
