#include <gridwright/io/gzip.h>

#include <gridwright/base/text.h>

#include <algorithm>
#include <memory>

#define ZLIB_CONST
#include <zlib.h>

namespace gridwright {
namespace {

constexpr int withGzipHeader = MAX_WBITS + 16;

z_stream streamOver(std::string_view bytes) {
    return {.next_in = reinterpret_cast<const Bytef*>(bytes.data()), .avail_in = static_cast<uInt>(bytes.size())};
}

} // namespace

std::string gzip(std::string_view text) {
    constexpr int memoryLevel = 8;
    z_stream stream = streamOver(text);
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, withGzipHeader, memoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> cleanUp(&stream, deflateEnd);
    std::string bytes(deflateBound(&stream, stream.avail_in), '\0');
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    deflate(&stream, Z_FINISH);
    bytes.resize(stream.total_out);
    return bytes;
}

Result<std::string> gunzip(std::string_view bytes, std::size_t mostBytes) {
    constexpr std::size_t firstSize = std::size_t{64} << 10;
    z_stream stream = streamOver(bytes.substr(0, mostBytes));
    if (inflateInit2(&stream, withGzipHeader) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> cleanUp(&stream, inflateEnd);
    std::string text;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        if (text.size() > mostBytes) return Error{concat("it unpacks to more than ", mostBytes >> 20, " MiB")};
        text.resize(std::min(std::max(2 * text.size(), firstSize), mostBytes + 1));
        stream.next_out = reinterpret_cast<Bytef*>(text.data() + stream.total_out);
        stream.avail_out = static_cast<uInt>(text.size() - stream.total_out);
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_STREAM_END && (status != Z_OK || stream.avail_out > 0))
            return Error{stream.msg ? stream.msg : "it ends too soon"};
    }
    text.resize(stream.total_out);
    return text;
}

} // namespace gridwright
