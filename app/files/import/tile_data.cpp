#include "app/files/import/tile_data.h"

#include <gridwright/base/text.h>

#include <QScopeGuard>
#include <QtEndian>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace gridwright {
namespace {

/// Small enough to stay in the cache between being decompressed and being looked up.
using Batch = std::array<std::uint32_t, 8192>;

/// Fills the buffer unless the data ends first, and gives the number of bytes.
using Produce = std::function<Result<std::size_t>(void* buffer, std::size_t size)>;

Status drain(const Produce& produce, Palette& palette, Block& block) {
    Batch batch;
    while (true) {
        const auto bytes = produce(batch.data(), sizeof batch);
        if (!bytes) return bytes.error();
        const std::span values = std::span(batch).first(*bytes / 4);
        for (std::uint32_t& value : values)
            value = qFromLittleEndian(value);
        if (auto appended = palette.append(values, block); !appended) return appended;
        if (*bytes < sizeof batch) return {};
    }
}

Status copyTiles(QByteArrayView bytes, Palette& palette, Block& block) {
    const auto copy = [&](void* buffer, std::size_t size) {
        size = std::min<std::size_t>(size, bytes.size());
        std::copy_n(bytes.data(), size, static_cast<char*>(buffer));
        bytes = bytes.sliced(static_cast<qsizetype>(size));
        return size;
    };
    return drain(copy, palette, block);
}

Status inflateTiles(QByteArrayView bytes, Palette& palette, Block& block) {
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size())};
    if (inflateInit2(&stream, zlibOrGzip) != Z_OK) throw std::bad_alloc();
    const auto end = qScopeGuard([&] { inflateEnd(&stream); });
    const auto expand = [&](void* buffer, std::size_t size) -> Result<std::size_t> {
        stream.next_out = static_cast<Bytef*>(buffer);
        stream.avail_out = static_cast<uInt>(size);
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_STREAM_END || (status == Z_OK && stream.avail_out == 0)) return size - stream.avail_out;
        return Error{concat("its compressed data is damaged: ", stream.msg ? stream.msg : "it ends too soon")};
    };
    return drain(expand, palette, block);
}

Status unzstdTiles(QByteArrayView bytes, Palette& palette, Block& block) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_inBuffer in{bytes.data(), static_cast<std::size_t>(bytes.size()), 0};
    const auto expand = [&](void* buffer, std::size_t size) -> Result<std::size_t> {
        ZSTD_outBuffer out{buffer, size, 0};
        const std::size_t status = ZSTD_decompressStream(context.get(), &out, &in);
        if (!ZSTD_isError(status)) return out.pos;
        return Error{concat("its compressed data is damaged: ", ZSTD_getErrorName(status))};
    };
    return drain(expand, palette, block);
}

Status parseTiles(std::string_view text, Palette& palette, Block& block) {
    const auto isGap = [](char c) { return c == ',' || c == ' ' || c == '\n' || c == '\r' || c == '\t'; };
    const char* next = text.begin();
    const auto parse = [&](void* buffer, std::size_t size) -> Result<std::size_t> {
        std::size_t count = 0;
        while (count < size / 4 && (next = std::find_if_not(next, text.end(), isGap)) != text.end()) {
            std::uint32_t value = 0;
            const auto [end, problem] = std::from_chars(next, text.end(), value);
            if (problem != std::errc{} || (end != text.end() && !isGap(*end)))
                return Error{concat('"', std::string_view(next, std::find_if(next, text.end(), isGap)).substr(0, 20),
                                    "\" is not a tile's number")};
            static_cast<std::uint32_t*>(buffer)[count++] = qToLittleEndian(value);
            next = end;
        }
        return count * 4;
    };
    return drain(parse, palette, block);
}

} // namespace

Status decodeTiles(std::string_view text, std::string_view encoding, std::string_view compression, Palette& palette,
                   Block& block) {
    if (equalIgnoringCase(encoding, "csv")) return parseTiles(text, palette, block);
    if (!equalIgnoringCase(encoding, "base64"))
        return Error{concat("the encoding is \"", encoding, "\", not csv or base64")};
    const QByteArray bytes = QByteArray::fromBase64(QByteArray::fromRawData(text.data(), std::ssize(text)));
    if (compression.empty()) return copyTiles(bytes, palette, block);
    if (equalIgnoringCase(compression, "zlib") || equalIgnoringCase(compression, "gzip"))
        return inflateTiles(bytes, palette, block);
    if (equalIgnoringCase(compression, "zstd")) return unzstdTiles(bytes, palette, block);
    return Error{concat("the compression is \"", compression, "\", not zlib, gzip or zstd")};
}

std::string withListsAsText(std::string_view json, std::string_view name) {
    const std::string key = concat('"', name, '"');
    const auto isOfList = [](char c) {
        return (c >= '0' && c <= '9') || c == ',' || c == ' ' || c == '\n' || c == '\r' || c == '\t';
    };
    std::string text(json);
    for (std::size_t at = 0; (at = text.find(key, at)) != std::string::npos;) {
        at = text.find_first_not_of(": \t\r\n", at + key.size());
        if (at == std::string::npos || text[at] != '[') continue;
        const auto open = text.begin() + static_cast<std::ptrdiff_t>(at);
        const auto close = std::find_if_not(open + 1, text.end(), isOfList);
        if (close == text.end() || *close != ']') continue;
        // The line ends move to after the list, so that an error still names the right line.
        const auto lineEnds = std::count(open, close, '\n');
        std::replace_if(
            open, close, [](char c) { return c == '\r' || c == '\t'; }, ' ');
        const auto end = std::remove(open, close, '\n');
        *open = *end = '"';
        std::fill_n(end + 1, lineEnds, '\n');
    }
    return text;
}

std::string encodeTiles(const Grid& grid, const PerTerrain<std::uint32_t>& tiles) {
    constexpr int level = 3;      // Higher levels are much slower on tiles.
    constexpr int sizePrefix = 4; // qCompress puts this before the zlib stream.
    std::vector<std::uint32_t> values;
    values.reserve(grid.size().area());
    std::vector<TerrainId> row(grid.size().width);
    for (int y = 0; y < grid.size().height; ++y) {
        grid.readRow({0, y}, row);
        for (const TerrainId terrain : row)
            values.push_back(qToLittleEndian(tiles[terrain]));
    }
    const QByteArray packed = qCompress(reinterpret_cast<const uchar*>(values.data()), std::ssize(values) * 4, level);
    return packed.sliced(sizePrefix).toBase64().toStdString();
}

} // namespace gridwright
