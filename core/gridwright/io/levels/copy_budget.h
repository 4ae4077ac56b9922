// Bounds the memory and the time that inheritance in a Tiled level can take.
#pragma once

#include <gridwright/base/text.h>
#include <gridwright/io/levels/tiled_document.h>

namespace gridwright::levels {

/// Every heir gets a copy of what a template, a class, a tile or a layer passes on, so a small file can multiply into
/// more than any memory holds.
class CopyBudget {
public:
    /// Call before copying, with a rough size. Throws a TiledError past the limit.
    void spend(std::size_t bytes) {
        spent_ += bytes;
        if (spent_ > maxMegabytes * 1'000'000)
            throw TiledError{{},
                             concat("too large: what its objects, tiles and layers inherit or repeat takes over ",
                                    maxMegabytes, " MB")};
    }

private:
    static constexpr std::uint64_t maxMegabytes = 500;
    std::uint64_t spent_ = 0;
};

} // namespace gridwright::levels
