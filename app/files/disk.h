// Reading and writing whole files. Errors name the file.
#pragma once

#include "app/files/decoding.h"

#include <QString>

class QFile;
class QJsonObject;

namespace gridwright {

/// Above the largest map, even saved as UTF-16.
inline constexpr qint64 maxFileBytes = qint64{512} << 20;

/// `error` with the file's name and the place in its message.
Error inFile(const QString& path, const Error& error);

template <typename T>
Result<T> inFile(const QString& path, Result<T> result) {
    if (!result) return inFile(path, result.error());
    return result;
}

/// Refuses a pipe or a device, which might never end. Its errors do not name the file.
Status openToRead(QFile& file);

Result<QByteArray> readFile(const QString& path);

using Decode = Result<std::string> (*)(QByteArrayView);

/// The file's text as UTF-8.
Result<std::string> readText(const QString& path, Decode decode = decodeText);

/// The FileReader for the files that a level names, so its errors do not name the file.
Result<std::string> readLevelPart(const std::string& path);

/// Empty if the file is missing or damaged.
QJsonObject readJsonObject(const QString& path);

/// Replaces the file in one step, so a failure or a crash leaves the old one whole.
Status writeFile(const QString& path, std::string_view bytes);
Status writeJsonObject(const QString& path, const QJsonObject& object);

/// Reads the file and parses its text with `parse`, which returns a Result.
template <typename Parse>
auto parseFile(const QString& path, Parse parse, Decode decode = decodeText) -> decltype(parse(std::string_view())) {
    const auto text = readText(path, decode);
    return text ? inFile(path, parse(*text)) : text.error();
}

} // namespace gridwright
