// Reading and writing whole files. Errors name the file.
#pragma once

#include "app/files/decoding.h"

#include <QString>

namespace gridwright {

/// Above the largest map, even saved as UTF-16.
inline constexpr qint64 maxFileBytes = qint64{512} << 20;

/// `error` with the file's name and the place in its message.
Error inFile(const QString& path, const Error& error);

Result<QByteArray> readFile(const QString& path);

using Decode = Result<std::string> (*)(QByteArrayView);

/// The file's text as UTF-8.
Result<std::string> readText(const QString& path, Decode decode = decodeText);

/// Replaces the file in one step, so a failure or a crash leaves the old one whole.
Status writeFile(const QString& path, std::string_view bytes);

/// Reads the file and parses its text with `parse`, which returns a Result.
template <typename Parse>
auto parseFile(const QString& path, Parse parse, Decode decode = decodeText) -> decltype(parse(std::string_view())) {
    const auto text = readText(path, decode);
    if (!text) return text.error();
    auto parsed = parse(*text);
    if (!parsed) return inFile(path, parsed.error());
    return parsed;
}

} // namespace gridwright
