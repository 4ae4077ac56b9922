// The gzip container, whose checksum tells a damaged file from a whole one.
#pragma once

#include <gridwright/base/result.h>

#include <memory>
#include <string_view>

struct z_stream_s;

namespace gridwright {

/// Unpacks a piece at a time. `bytes` must outlive it.
class Inflater {
public:
    enum class Container : std::uint8_t { Gzip, GzipOrZlib };

    Inflater(std::string_view bytes, Container container);
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater();

    /// Fills the buffer unless the data ends first, and gives the number of bytes.
    Result<std::size_t> read(void* buffer, std::size_t size);

private:
    std::unique_ptr<z_stream_s> stream_;
};

/// `text` is under 4 GiB.
std::string gzip(std::string_view text);
Result<std::string> gunzip(std::string_view bytes, std::size_t mostBytes);

} // namespace gridwright
