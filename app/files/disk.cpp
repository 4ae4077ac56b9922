#include "app/files/disk.h"

#include <gridwright/base/text.h>

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>

namespace gridwright {
namespace {

/// Errors do not name the file.
Result<QByteArray> loadBytes(const QString& path) {
    QFile file(path);
    if (const Status opened = openToRead(file); !opened) return opened.error();
    if (file.size() > maxFileBytes)
        return Error{concat("too large: it has ", file.size() >> 20, " MiB, and the limit is ", maxFileBytes >> 20)};
    QByteArray bytes = file.readAll();
    if (file.error() != QFile::NoError) return Error{"cannot read it: " + file.errorString().toStdString()};
    return bytes;
}

} // namespace

Error inFile(const QString& path, const Error& error) {
    return {error.describe(path.toStdString())};
}

Status openToRead(QFile& file) {
    if (const QFileInfo info(file); info.exists() && !info.isFile()) return Error{"not a regular file"};
    if (!file.open(QIODevice::ReadOnly)) return Error{"cannot read it: " + file.errorString().toStdString()};
    return {};
}

Result<QByteArray> readFile(const QString& path) {
    return inFile(path, loadBytes(path));
}

Result<std::string> readText(const QString& path, Decode decode) {
    const auto bytes = readFile(path);
    return bytes ? inFile(path, decode(*bytes)) : bytes.error();
}

Result<std::string> readLevelPart(const std::string& path) {
    const auto bytes = loadBytes(QString::fromStdString(path));
    return bytes ? decodeXml(*bytes) : bytes.error();
}

QJsonObject readJsonObject(const QString& path) {
    const auto bytes = readFile(path);
    return bytes ? QJsonDocument::fromJson(*bytes).object() : QJsonObject();
}

Status writeFile(const QString& path, std::string_view bytes) {
    QSaveFile file(path);
    const auto size = static_cast<qint64>(bytes.size());
    // Qt 6.4's commit() misses an error in the last buffered write, so that is flushed and checked first.
    if (file.open(QIODevice::WriteOnly) && file.write(bytes.data(), size) == size && file.flush() && file.commit())
        return {};
    return inFile(path, {"cannot write it: " + file.errorString().toStdString()});
}

Status writeJsonObject(const QString& path, const QJsonObject& object) {
    return writeFile(path, QJsonDocument(object).toJson().toStdString());
}

} // namespace gridwright
