// Turns a file's bytes into UTF-8. Bytes that stand for no character are an error with their line, and never replaced.
#pragma once

#include <gridwright/base/result.h>

#include <QByteArrayView>

namespace gridwright {

/// UTF-8, unless a byte order mark says UTF-16 or UTF-32.
Result<std::string> decodeText(QByteArrayView bytes);

/// The same, but an XML declaration may also say ISO-8859-1. Under any other name, only ASCII is read.
Result<std::string> decodeXml(QByteArrayView bytes);

} // namespace gridwright
