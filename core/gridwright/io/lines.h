// Walks a text line by line, counting the lines for error messages.
#pragma once

#include <gridwright/base/result.h>

#include <optional>
#include <string_view>
#include <vector>

namespace gridwright {

class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {}

    /// The next line without its end, which may be LF, CRLF or CR.
    std::optional<std::string_view> next();

    /// The number of the line that `next` gave last.
    int number() const { return number_; }

    Error error(std::string message, int column = 0) const { return {std::move(message), number_, column}; }

private:
    std::string_view rest_;
    int number_ = 0;
};

/// An error at the line and column of the byte at `offset`.
Error errorAt(std::string_view text, std::size_t offset, std::string message);

/// The trimmed, non-empty pieces of `line` between any of the `separators`.
std::vector<std::string_view> splitFields(std::string_view line, std::string_view separators);

/// Changes only the letters A to Z.
std::string lowerAscii(std::string_view text);

} // namespace gridwright
