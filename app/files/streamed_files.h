// Writing files that are too large, or too many, to be made in memory first.
#pragma once

#include <gridwright/base/result.h>

#include <QStringList>

#include <functional>

class QIODevice;

namespace gridwright {

/// Calls `fill` for each of the files in turn, which are all in one folder. It replaces no file unless all of the calls
/// succeed. Errors name the file.
Status writeFiles(const QStringList& paths, const std::function<Status(QIODevice&)>& fill);

} // namespace gridwright
