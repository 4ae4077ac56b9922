#include <gridwright/io/gzip.h>

#include <gridwright/base/text.h>

#include <algorithm>

#define ZLIB_CONST
#include <zlib.h>

namespace gridwright {
namespace {

constexpr int withGzipHeader = MAX_WBITS + 16;
constexpr int withEitherHeader = MAX_WBITS + 32;

z_stream streamOver(std::string_view bytes) {
    return {.next_in = reinterpret_cast<const Bytef*>(bytes.data()), .avail_in = static_cast<uInt>(bytes.size())};
}

} // namespace

Inflater::Inflater(std::string_view bytes, Container container)
    : stream_(std::make_unique<z_stream>(streamOver(bytes))) {
    if (inflateInit2(stream_.get(), container == Container::Gzip ? withGzipHeader : withEitherHeader) != Z_OK)
        throw std::bad_alloc();
}

Inflater::~Inflater() {
    inflateEnd(stream_.get());
}

Result<std::size_t> Inflater::read(void* buffer, std::size_t size) {
    stream_->next_out = static_cast<Bytef*>(buffer);
    stream_->avail_out = static_cast<uInt>(size);
    const int status = inflate(stream_.get(), Z_NO_FLUSH);
    if (status == Z_STREAM_END || (status == Z_OK && stream_->avail_out == 0)) return size - stream_->avail_out;
    return Error{stream_->msg ? stream_->msg : "it ends too soon"};
}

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
    Inflater inflater(bytes.substr(0, mostBytes), Inflater::Container::Gzip);
    std::string text;
    std::size_t filled = 0;
    while (filled == text.size()) {
        if (filled > mostBytes) return Error{concat("it unpacks to more than ", mostBytes >> 20, " MiB")};
        text.resize(std::min(std::max(2 * filled, firstSize), mostBytes + 1));
        const Result<std::size_t> added = inflater.read(text.data() + filled, text.size() - filled);
        if (!added) return added.error();
        filled += *added;
    }
    text.resize(filled);
    return text;
}

} // namespace gridwright
