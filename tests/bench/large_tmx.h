// The 4096 x 4096 Tiled map that the benchmarks of importing and of art open.
#pragma once

#include <gridwright/base/random.h>

#include <QFile>
#include <QImage>

#include <vector>

namespace gridwright::testing {

/// In the top layer, three cells in ten hold one of `kinds` tiles, at random, which compresses worse than any real
/// level. Any layers below it are full. Gives the map's path.
inline QString writeLargeTmx(const QString& folder, int kinds, int layers, const QString& orientation = "orthogonal") {
    constexpr int side = 4096;
    Random random(1);
    QImage tileset(256, 256, QImage::Format_RGB32);
    for (int y = 0; y < tileset.height(); ++y)
        for (int x = 0; x < tileset.width(); ++x)
            tileset.setPixel(x, y, qRgb(x, y, random.below(256)));
    QFile file(folder + "/a.tmx");
    if (!tileset.save(folder + "/t.png") || !file.open(QIODevice::WriteOnly))
        qFatal("Cannot write in %s", qPrintable(folder));
    file.write(QString(R"(<map version="1.8" orientation="%2" width="%1" height="%1" tilewidth="16" tileheight="16"
hexsidelength="8" staggeraxis="y" staggerindex="odd">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png" width="256" height="256"/></tileset>)")
                   .arg(side)
                   .arg(orientation)
                   .toUtf8());
    for (int layer = 1; layer <= layers; ++layer) {
        std::vector<std::uint32_t> tiles(std::size_t{side} * side);
        for (std::uint32_t& tile : tiles)
            tile = layer < layers || random.chance(0.3) ? random.between(1, kinds) : 0;
        const QByteArray data =
            qCompress(reinterpret_cast<const uchar*>(tiles.data()), std::ssize(tiles) * 4, 3).mid(4);
        file.write(QString(R"(<layer name="%2" width="%1" height="%1"><data encoding="base64" compression="zlib">)")
                       .arg(side)
                       .arg(layer < layers ? "Ground" : "Collision")
                       .toUtf8());
        file.write(data.toBase64() + "</data></layer>");
    }
    file.write("</map>");
    return file.fileName();
}

} // namespace gridwright::testing
