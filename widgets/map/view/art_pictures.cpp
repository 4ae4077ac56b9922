#include "widgets/map/view/art_pictures.h"

#include <gridwright/base/text.h>

#include <QBuffer>
#include <QImageReader>

#include <span>

namespace gridwright {
namespace {

Result<QImage> decodeArtPicture(QByteArray bytes, qint64 room) {
    // Naming the formats keeps other plugins, such as the one for SVG, away from the file.
    for (const char* format : {"png", "jpeg", "bmp", "gif", "pgm"}) {
        QBuffer buffer(&bytes);
        QImageReader reader(&buffer, format);
        reader.setAutoDetectImageFormat(false);
        reader.setAutoTransform(true);
        if (!reader.canRead()) continue;
        if (const QSize size = reader.size(); qint64{size.width()} * size.height() > room / 4)
            return Error{concat("the level's pictures need more than ", maxArtBytes >> 20, " MiB")};
        QImageReader::setAllocationLimit(std::max<int>(QImageReader::allocationLimit(), 2 * maxArtBytes >> 20));
        if (QImage image = reader.read(); !image.isNull()) return image;
        return Error{"the picture is damaged"};
    }
    return Error{"not a PNG, JPEG, BMP, GIF, PGM, PBM or PPM picture"};
}

} // namespace

Result<QImage> loadArtPicture(const levels::Picture& picture, const ReadPictureFile& read, qint64 room) {
    const bool embedded = picture.path.empty();
    auto bytes = embedded ? QByteArray::fromStdString(picture.embedded) : read(QString::fromStdString(picture.path));
    if (!bytes) return bytes.error();
    auto image = decodeArtPicture(*std::move(bytes), room);
    if (!image) return Error{image.error().describe(embedded ? "an embedded picture" : picture.path)};
    if (picture.transparent) {
        image->convertTo(QImage::Format_ARGB32);
        const std::span pixels(reinterpret_cast<QRgb*>(image->bits()), image->sizeInBytes() / sizeof(QRgb));
        std::ranges::replace(pixels, 0xff000000 | *picture.transparent, QRgb{0});
    }
    image->convertTo(QImage::Format_ARGB32_Premultiplied);
    return image;
}

} // namespace gridwright
