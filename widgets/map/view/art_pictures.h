// Decodes the pictures that a level's art is drawn from.
#pragma once

#include <gridwright/io/levels/art.h>

#include <QImage>

#include <functional>

namespace gridwright {

/// Gives a file's bytes, as `readFile` does.
using ReadPictureFile = std::function<Result<QByteArray>(const QString& path)>;

/// For all the pictures of one level, at four bytes a pixel. The picture of the largest map fits.
inline constexpr qint64 maxArtBytes = qint64{512} << 20;

/// Premultiplied, and without its transparent colour. It is refused if it needs more than `room` bytes. Errors name
/// the file.
Result<QImage> loadArtPicture(const levels::Picture& picture, const ReadPictureFile& read, qint64 room);

} // namespace gridwright
