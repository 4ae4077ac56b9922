// Marks a file as written by Gridwright, which the bytes of a text grid or a table cannot say. The stamp is a checksum
// in an extended attribute, so it no longer fits once the file has been changed.
#pragma once

#include <QString>

#include <string_view>

namespace gridwright {

enum class FileStamp : std::uint8_t {
    Fits,
    Missing,     ///< There is none, or it was made for other bytes or another origin.
    Unsupported, ///< The file system has no extended attributes.
};

/// `bytes` are the file's. `origin` may name what they were made from. Failing leaves the file with no stamp.
void stampFile(const QString& path, std::string_view bytes, const QString& origin = {});

FileStamp checkStamp(const QString& path, std::string_view bytes, const QString& origin = {});

} // namespace gridwright
