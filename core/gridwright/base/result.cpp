#include <gridwright/base/result.h>

namespace gridwright {

std::string Error::describe(std::string source) const {
    if (line > 0) {
        source += source.empty() ? "line " : ":";
        source += std::to_string(line);
        if (column > 0) source.append(":").append(std::to_string(column));
    }
    return source.empty() ? message : source + ": " + message;
}

} // namespace gridwright
