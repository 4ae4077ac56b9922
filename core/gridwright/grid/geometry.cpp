#include <gridwright/grid/geometry.h>

#include <gridwright/base/text.h>

namespace gridwright {

Rect Rect::intersected(Rect other) const {
    const int left = std::max(x, other.x);
    const int top = std::max(y, other.y);
    const Rect common{left, top, std::min(right(), other.right()) - left, std::min(bottom(), other.bottom()) - top};
    return common.empty() ? Rect{} : common;
}

Rect Rect::united(Rect other) const {
    if (empty()) return other;
    if (other.empty()) return *this;
    const int left = std::min(x, other.x);
    const int top = std::min(y, other.y);
    return {left, top, std::max(right(), other.right()) - left, std::max(bottom(), other.bottom()) - top};
}

Status checkMapSize(std::int64_t width, std::int64_t height) {
    const std::string map = concat("a map of ", width, " x ", height);
    if (width < 1 || height < 1) return Error{map + " has no cells"};
    if (width > maxMapSide || height > maxMapSide || width * height > maxMapCells)
        return Error{concat(map, " is too large: the limits are ", maxMapSide, " a side and ", maxMapCells / 1'000'000,
                            " million cells")};
    return {};
}

std::string toString(Cell cell) {
    return concat(cell.x, ',', cell.y);
}

std::optional<Cell> parseCell(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    const auto x = parseNumber<int>(trimmed(text.substr(0, comma)));
    const auto y = parseNumber<int>(trimmed(text.substr(comma + 1)));
    if (!x || !y) return std::nullopt;
    return Cell{*x, *y};
}

std::string toString(Size size) {
    return concat(size.width, " x ", size.height);
}

} // namespace gridwright
