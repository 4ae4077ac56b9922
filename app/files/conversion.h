// Writes one file in another's format, where there is nobody to ask before a file is replaced.
#pragma once

#include "app/files/formats.h"

namespace gridwright {

/// Writes `opened`, which came from `in`, to `out`, and returns what the format could not hold. Unless `force` is set,
/// it refuses to replace a file that was read, or one that holds work which would be lost.
Result<std::vector<std::string>> convertFile(const OpenedFile& opened, const QString& in, const QString& out,
                                             bool force);

/// Whether the file, which holds `bytes`, is laid out exactly as an export to its format is.
bool hasExportedForm(const QString& path, std::string_view bytes);

} // namespace gridwright
