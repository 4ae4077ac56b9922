#include "app/files/picture_ends.h"

#include <gridwright/base/text.h>

#include <QRegularExpression>

namespace gridwright {
namespace {

/// Zero past the end, so that a walk goes on to notice where it is.
std::size_t byteAt(std::string_view bytes, std::size_t at) {
    return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
}

std::size_t bigEndianAt(std::string_view bytes, std::size_t at, std::size_t length) {
    return length == 0 ? 0 : bigEndianAt(bytes, at, length - 1) << 8 | byteAt(bytes, at + length - 1);
}

std::size_t littleEndianAt(std::string_view bytes, std::size_t at, std::size_t length) {
    return length == 0 ? 0 : littleEndianAt(bytes, at + 1, length - 1) << 8 | byteAt(bytes, at);
}

/// Pairs of a count and a colour. After a count of 0 comes a row's end (0), the picture's end (1), a jump (2), or the
/// number of pixels that follow one by one.
bool reachesEndOfRuns(std::string_view bytes, std::size_t at, std::size_t bitsPerPixel) {
    for (; at + 2 <= bytes.size(); at += 2) {
        if (byteAt(bytes, at) != 0) continue;
        const std::size_t code = byteAt(bytes, at + 1);
        if (code == 1) return true;
        at += code == 2 ? 2 : (code * bitsPerPixel + 15) / 16 * 2;
    }
    return false;
}

} // namespace

bool isWholePng(std::string_view bytes) {
    constexpr std::size_t frame = 12; // A chunk's length, type and checksum.
    for (std::size_t at = 8; at + frame <= bytes.size(); at += frame + bigEndianAt(bytes, at, 4))
        if (bytes.substr(at + 4, 4) == "IEND") return true;
    return false;
}

/// The sizes that the header states are often wrong, so they are worked out.
bool isWholeBmp(std::string_view bytes) {
    const std::size_t headerSize = littleEndianAt(bytes, 14, 4);
    const bool os2 = headerSize == 12;
    const std::size_t field = os2 ? 2 : 4;
    const std::size_t width = littleEndianAt(bytes, 18, field);
    const std::int64_t height = static_cast<std::int32_t>(littleEndianAt(bytes, 18 + field, field));
    const std::size_t bitsPerPixel = littleEndianAt(bytes, 20 + 2 * field, 2);
    const std::size_t compression = os2 ? 0 : littleEndianAt(bytes, 30, 4);
    const std::size_t start = std::max(littleEndianAt(bytes, 10, 4), 14 + headerSize);
    if (compression == 1 || compression == 2) return reachesEndOfRuns(bytes, start, bitsPerPixel);
    const std::size_t rowBytes = (width * bitsPerPixel + 31) / 32 * 4;
    return start + rowBytes * std::abs(height) <= bytes.size();
}

/// Segments are stepped over by their lengths, since one may hold a thumbnail with an end marker of its own.
bool isWholeJpeg(std::string_view bytes) {
    constexpr std::size_t endMarker = 0xd9;
    for (std::size_t at = 0; (at = bytes.find('\xff', at)) != std::string_view::npos;) {
        const std::size_t marker = byteAt(bytes, ++at);
        if (marker == endMarker) return true;
        const bool hasLength = marker >= 0xc0 && marker != 0xff && (marker < 0xd0 || marker > endMarker);
        if (hasLength) at += 1 + bigEndianAt(bytes, at + 1, 2);
    }
    return false;
}

bool isWholeGif(std::string_view bytes) {
    const auto paletteBytes = [&](std::size_t flagsAt) -> std::size_t {
        const std::size_t flags = byteAt(bytes, flagsAt);
        return (flags & 0x80) != 0 ? 6U << (flags & 7) : 0;
    };
    for (std::size_t at = 13 + paletteBytes(10); at < bytes.size(); ++at) {
        if (bytes[at] == ';') return true;
        if (bytes[at] != ',' && bytes[at] != '!') continue;
        // The head of a frame or of an extension. Blocks follow, each after its length, up to an empty one.
        at += bytes[at] == ',' ? 11 + paletteBytes(at + 9) : 2;
        while (byteAt(bytes, at) != 0)
            at += 1 + byteAt(bytes, at);
    }
    return false;
}

bool isWholeNetpbm(std::string_view bytes) {
    // The third number is the highest value. The other kinds are binary, or have one digit a pixel.
    static const QRegularExpression header(R"(\AP[23](?:(?:\s|#[^\n]*+)++(\d++)){3})");
    constexpr std::size_t longestHeader = 1 << 16;
    const double highest = header.match(QString::fromLatin1(bytes.substr(0, longestHeader))).captured(1).toDouble();
    const double last = parseNumber<double>(bytes.substr(bytes.find_last_not_of("0123456789") + 1)).value_or(0);
    return last == 0 || last * 10 > highest;
}

} // namespace gridwright
