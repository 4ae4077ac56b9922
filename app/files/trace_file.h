// Opens a Posthoc search trace, in YAML or JSON.
#pragma once

#include <gridwright/io/posthoc.h>

#include <QString>

namespace gridwright {

Result<ImportedTrace> openTrace(const QString& path, Size mapSize, std::size_t byteLimit);

} // namespace gridwright
