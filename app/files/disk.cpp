#include "app/files/disk.h"

#include <gridwright/base/text.h>

#include <QFileInfo>
#include <QSaveFile>

namespace gridwright {

Error inFile(const QString& path, const Error& error) {
    return {error.describe(path.toStdString())};
}

Result<QByteArray> readFile(const QString& path) {
    QFile file(path);
    if (const QFileInfo info(path); info.exists() && !info.isFile()) return inFile(path, {"not a regular file"});
    if (!file.open(QIODevice::ReadOnly)) return inFile(path, {"cannot read it: " + file.errorString().toStdString()});
    if (file.size() > maxFileBytes)
        return inFile(path,
                      {concat("too large: it has ", file.size() >> 20, " MiB, and the limit is ", maxFileBytes >> 20)});
    QByteArray bytes = file.readAll();
    if (file.error() != QFile::NoError) return inFile(path, {"cannot read it: " + file.errorString().toStdString()});
    return bytes;
}

Result<std::string> readText(const QString& path, Decode decode) {
    const auto bytes = readFile(path);
    if (!bytes) return bytes.error();
    auto text = decode(*bytes);
    if (!text) return inFile(path, text.error());
    return text;
}

Status writeFile(const QString& path, std::string_view bytes) {
    QSaveFile file(path);
    const auto size = static_cast<qint64>(bytes.size());
    // Qt 6.4's commit() misses an error in the last buffered write, so that is flushed and checked first.
    if (file.open(QIODevice::WriteOnly) && file.write(bytes.data(), size) == size && file.flush() && file.commit())
        return {};
    return inFile(path, {"cannot write it: " + file.errorString().toStdString()});
}

} // namespace gridwright
