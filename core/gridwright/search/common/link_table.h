// The links that one mover can use, filed by one of their ends.
#pragma once

#include <gridwright/search/common/directions.h>

#include <span>
#include <vector>

namespace gridwright {

/// One direction of a link. Its cells are indices in a `SearchMap`.
struct LinkEnd {
    std::int32_t cell;
    std::int32_t other;
    Distance distance;
    double cost;
};

class LinkTable {
public:
    LinkTable() = default;

    /// `ends` are sorted by cell, and then by the other end. `cells` is more than any index.
    LinkTable(std::vector<LinkEnd> ends, std::size_t cells) : ends_(std::move(ends)) {
        if (!ends_.empty()) present_.resize(cells / 64 + 1);
        for (const LinkEnd& end : ends_)
            present_[end.cell / 64] |= std::uint64_t{1} << end.cell % 64;
    }

    std::span<const LinkEnd> all() const { return ends_; }

    bool has(std::uint32_t cell) const { return !present_.empty() && (present_[cell / 64] >> cell % 64 & 1) != 0; }

    std::span<const LinkEnd> at(std::int32_t cell) const {
        if (!has(cell)) return {};
        return std::ranges::equal_range(ends_, cell, {}, &LinkEnd::cell);
    }

    const LinkEnd* find(std::int32_t cell, std::int32_t other) const {
        const std::span<const LinkEnd> ends = at(cell);
        const auto found = std::ranges::lower_bound(ends, other, {}, &LinkEnd::other);
        return found != ends.end() && found->other == other ? &*found : nullptr;
    }

private:
    std::vector<LinkEnd> ends_;
    std::vector<std::uint64_t> present_; ///< A bit for each cell, since most have no link.
};

} // namespace gridwright
