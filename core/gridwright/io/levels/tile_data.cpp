#include <gridwright/io/levels/tile_data.h>

#include <gridwright/base/text.h>
#include <gridwright/io/gzip.h>

#include <bit>
#include <memory>

#include <zstd.h>

namespace gridwright::levels {
namespace {

static_assert(std::endian::native == std::endian::little, "Tiled's bytes are read as numbers with no swap");

/// Small enough to stay in the cache between being decompressed and being looked up.
using Batch = std::array<std::uint32_t, 8192>;

/// Fills the buffer unless the data ends first, and gives the number of bytes.
using Produce = std::function<Result<std::size_t>(void* buffer, std::size_t size)>;

Status drain(const Produce& produce, Palette& palette, Block& block) {
    Batch batch;
    while (true) {
        const auto bytes = produce(batch.data(), sizeof batch);
        if (!bytes) return bytes.error();
        if (auto appended = palette.append(std::span(batch).first(*bytes / 4), block); !appended) return appended;
        if (*bytes < sizeof batch) return {};
    }
}

Status copyTiles(std::string_view bytes, Palette& palette, Block& block) {
    const auto copy = [&](void* buffer, std::size_t size) {
        size = std::min(size, bytes.size());
        std::copy_n(bytes.data(), size, static_cast<char*>(buffer));
        bytes.remove_prefix(size);
        return size;
    };
    return drain(copy, palette, block);
}

Status inflateTiles(std::string_view bytes, Palette& palette, Block& block) {
    Inflater inflater(bytes, Inflater::Container::GzipOrZlib);
    const auto expand = [&](void* buffer, std::size_t size) {
        const Result<std::size_t> filled = inflater.read(buffer, size);
        return filled ? filled : Error{"its compressed data is damaged: " + filled.error().message};
    };
    return drain(expand, palette, block);
}

Status unzstdTiles(std::string_view bytes, Palette& palette, Block& block) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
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
    const char* next = text.data();
    const char* const last = next + text.size();
    const auto parse = [&](void* buffer, std::size_t size) -> Result<std::size_t> {
        std::size_t count = 0;
        while (count < size / 4 && (next = std::find_if_not(next, last, isGap)) != last) {
            std::uint32_t value = 0;
            const auto [end, problem] = std::from_chars(next, last, value);
            if (problem != std::errc{} || (end != last && !isGap(*end)))
                return Error{concat('"', std::string_view(next, std::find_if(next, last, isGap)).substr(0, 20),
                                    "\" is not a tile's number")};
            static_cast<std::uint32_t*>(buffer)[count++] = value;
            next = end;
        }
        return count * 4;
    };
    return drain(parse, palette, block);
}

} // namespace

std::string fromBase64(std::string_view text) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> digits;
    digits.fill(-1);
    for (int digit = 0; const unsigned char c : alphabet)
        digits[c] = digit++;
    std::string bytes(text.size() * 3 / 4, '\0');
    char* next = bytes.data();
    std::uint32_t bits = 0;
    for (int count = 0; const unsigned char c : text) {
        if (digits[c] < 0) continue;
        bits = bits << 6 | digits[c];
        count += 6;
        if (count < 8) continue;
        count -= 8;
        *next++ = static_cast<char>(bits >> count);
    }
    bytes.resize(next - bytes.data());
    return bytes;
}

Status decodeTiles(std::string_view text, std::string_view encoding, std::string_view compression, Palette& palette,
                   Block& block) {
    if (equalIgnoringCase(encoding, "csv")) return parseTiles(text, palette, block);
    if (!equalIgnoringCase(encoding, "base64"))
        return Error{concat("the encoding is \"", encoding, "\", not csv or base64")};
    const std::string bytes = fromBase64(text);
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

} // namespace gridwright::levels
