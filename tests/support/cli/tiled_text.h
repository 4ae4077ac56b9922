// Pieces of Tiled's XML, from which tests put small maps together.
#pragma once

#include <QByteArray>

namespace gridwright::testing::tiled {

/// Its tiles are 10 pixels a side.
inline QByteArray tmx(const QByteArray& body, const QByteArray& header = "width='3' height='2'") {
    return "<map tilewidth='10' tileheight='10' " + header + ">\n" + body + "</map>";
}

/// By default it has the tiles 1,0,0 / 0,2,0, with the second flipped.
inline QByteArray layer(const QByteArray& name, const QByteArray& tiles = "1,0,0,\n0,2684354562,0",
                        const QByteArray& coding = "encoding='csv'") {
    return "<layer name='" + name + "'><data " + coding + ">" + tiles + "</data></layer>";
}

inline QByteArray flag(const QByteArray& name, const QByteArray& value = "true") {
    return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}

inline QByteArray tile(int id, const QByteArray& name, const QByteArray& value = "true") {
    return "<tile id='" + QByteArray::number(id) + "'>" + flag(name, value) + "</tile>";
}

/// JSON, written with single quotes.
inline QByteArray json(QByteArray text) {
    return text.replace('\'', '"');
}

} // namespace gridwright::testing::tiled
