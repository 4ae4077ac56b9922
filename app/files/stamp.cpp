#include "app/files/stamp.h"

#include "app/files/disk.h"

#include <QCryptographicHash>
#include <QFile>

#include <cerrno>

#ifdef __linux__
#include <sys/xattr.h>
#endif

namespace gridwright {

#ifdef __linux__
namespace {

constexpr const char* stampAttribute = "user.gridwright.written";

QByteArray checksumOf(std::string_view bytes, const QString& origin) {
    QCryptographicHash hash(QCryptographicHash::Md5);
    hash.addData(bytes);
    hash.addData(origin.toUtf8());
    return hash.result().toHex();
}

} // namespace

Status writeStamped(const QString& path, std::string_view bytes, const QString& origin) {
    if (Status written = writeFile(path, bytes); !written) return written;
    const QByteArray checksum = checksumOf(bytes, origin);
    setxattr(QFile::encodeName(path).constData(), stampAttribute, checksum.constData(), checksum.size(), 0);
    return {};
}

FileStamp checkStamp(const QString& path, std::string_view bytes, const QString& origin) {
    const QByteArray expected = checksumOf(bytes, origin);
    QByteArray found(expected.size(), '\0');
    if (getxattr(QFile::encodeName(path).constData(), stampAttribute, found.data(), found.size()) < 0)
        return errno == ENOTSUP ? FileStamp::Unsupported : FileStamp::Missing;
    return found == expected ? FileStamp::Fits : FileStamp::Stale;
}
#else
Status writeStamped(const QString& path, std::string_view bytes, const QString& /*origin*/) {
    return writeFile(path, bytes);
}

FileStamp checkStamp(const QString& /*path*/, std::string_view /*bytes*/, const QString& /*origin*/) {
    return FileStamp::Unsupported;
}
#endif

} // namespace gridwright
