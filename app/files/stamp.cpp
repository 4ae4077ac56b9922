#include "app/files/stamp.h"

#include <QCryptographicHash>
#include <QFile>

#include <cerrno>
#include <sys/xattr.h>

namespace gridwright {
namespace {

constexpr const char* stampAttribute = "user.gridwright.written";

QByteArray checksumOf(std::string_view bytes, const QString& origin) {
    QCryptographicHash hash(QCryptographicHash::Md5);
    hash.addData(bytes);
    hash.addData(origin.toUtf8());
    return hash.result().toHex();
}

} // namespace

void stampFile(const QString& path, std::string_view bytes, const QString& origin) {
    const QByteArray checksum = checksumOf(bytes, origin);
    setxattr(QFile::encodeName(path).constData(), stampAttribute, checksum.constData(), checksum.size(), 0);
}

FileStamp checkStamp(const QString& path, std::string_view bytes, const QString& origin) {
    const QByteArray expected = checksumOf(bytes, origin);
    QByteArray found(expected.size(), '\0');
    if (getxattr(QFile::encodeName(path).constData(), stampAttribute, found.data(), found.size()) < 0)
        return errno == ENOTSUP ? FileStamp::Unsupported : FileStamp::Missing;
    return found == expected ? FileStamp::Fits : FileStamp::Missing;
}

} // namespace gridwright
