// The two priority queues of the best-first searches. In both the newest of equal keys comes first, which sends A*
// straight for its goal.
#pragma once

#include <gridwright/base/compiler.h>
#include <gridwright/search/common/search_map.h>

#include <utility>

namespace gridwright {

struct OpenEntry {
    Distance key;
    std::int32_t node;
};

struct HeapEntry {
    Distance key;
    std::int32_t node;
    std::uint32_t sequence; ///< Counts the pushes, to break ties.
};

/// In exact order, whatever the keys.
class HeapList {
public:
    static Distance bucketWidth() { return 1; }

    void reset(Distance /*firstKey*/) {
        heap_.clear();
        sequence_ = 0;
    }

    void push(OpenEntry entry) {
        heap_.push_back({entry.key, entry.node, ++sequence_});
        std::push_heap(heap_.begin(), heap_.end(), after);
    }

    bool empty() const { return heap_.empty(); }
    OpenEntry top() const { return {heap_.front().key, heap_.front().node}; }

    /// Gives nothing if every key is at least `bound`.
    std::optional<OpenEntry> pop(Distance bound = INT64_MAX) {
        if (empty() || top().key >= bound) return std::nullopt;
        const OpenEntry entry = top();
        std::pop_heap(heap_.begin(), heap_.end(), after);
        heap_.pop_back();
        return entry;
    }

private:
    static constexpr auto after = [](const HeapEntry& a, const HeapEntry& b) {
        return a.key + (a.sequence < b.sequence) > b.key;
    };

    std::vector<HeapEntry> heap_;
    std::uint32_t sequence_ = 0;
};

/// A bucket queue. It makes no comparisons, but it does not order the keys within a bucket, and no key may be lower
/// than the last one popped. A ring of buckets covers the next keys, and the few beyond the ring wait in a heap.
class BucketList {
public:
    /// The buckets are at most this wide.
    explicit BucketList(Distance width)
        : shift_(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(width) / 2))) {}

    Distance bucketWidth() const { return Distance{1} << shift_; }

    void reset(Distance firstKey) {
        for (; occupiedWords_ != 0; occupiedWords_ &= occupiedWords_ - 1)
            occupied_[std::countr_zero(occupiedWords_)] = 0;
        usedLinks_ = 0;
        freeLink_ = none;
        far_.clear();
        farCount_ = 0;
        bucket_ = firstKey >> shift_;
    }

    void push(OpenEntry entry) {
        if ((entry.key >> shift_) - bucket_ >= ringSize) [[unlikely]]
            return pushFar(entry);
        if (usedLinks_ == std::ssize(links_)) [[unlikely]]
            links_.resize(2 * links_.size());
        // Selections, not branches: whether a link is free, or a bucket in use, cannot be predicted.
        const bool reuses = freeLink_ != none;
        const std::int32_t link = reuses ? freeLink_ : usedLinks_;
        const std::int32_t nextFree = links_[link].next;
        freeLink_ = reuses ? nextFree : none;
        usedLinks_ += !reuses;

        const auto slot = static_cast<unsigned>(entry.key >> shift_) % ringSize;
        const auto wasOccupied = static_cast<std::int32_t>((occupied_[slot / 64] >> slot % 64) & 1);
        links_[link] = {entry.key, entry.node, heads_[slot] | (wasOccupied - 1)};
        heads_[slot] = link;
        occupied_[slot / 64] |= std::uint64_t{1} << slot % 64;
        occupiedWords_ |= std::uint64_t{1} << slot / 64;
    }

    /// Gives nothing if every key is at least `bound`.
    std::optional<OpenEntry> pop(Distance bound) {
        if (occupiedWords_ == 0) [[unlikely]] {
            if (far_.empty()) return std::nullopt;
            bucket_ = far_.front().key >> shift_;
            admitFar();
        }
        const auto here = static_cast<unsigned>(bucket_) % ringSize;
        const unsigned slot = nextOccupied(here);
        bucket_ += (slot - here) % ringSize;
        if (!far_.empty()) [[unlikely]]
            admitFar();
        if (bucket_ << shift_ >= bound) return std::nullopt;

        Link& link = links_[heads_[slot]];
        const std::int32_t next = link.next;
        link.next = std::exchange(freeLink_, std::exchange(heads_[slot], next));
        occupied_[slot / 64] &= ~(std::uint64_t{next == none} << slot % 64);
        occupiedWords_ &= ~(std::uint64_t{occupied_[slot / 64] == 0} << slot / 64);
        return OpenEntry{link.key, link.node};
    }

    /// Pops the whole first bucket, and appends it to `entries`, the newest first. False if the list is empty.
    bool popBucket(std::vector<OpenEntry>& entries) {
        const auto first = pop(INT64_MAX);
        if (!first) return false;
        entries.push_back(*first);
        const auto slot = static_cast<unsigned>(bucket_) % ringSize;
        for (std::int32_t link = heads_[slot]; link != none;) {
            entries.push_back({links_[link].key, links_[link].node});
            link = std::exchange(links_[link].next, std::exchange(freeLink_, link));
        }
        occupied_[slot / 64] &= ~(std::uint64_t{1} << slot % 64);
        occupiedWords_ &= ~(std::uint64_t{occupied_[slot / 64] == 0} << slot / 64);
        return true;
    }

private:
    static constexpr int ringSize = 64 * 64;
    static constexpr std::int32_t none = -1;

    struct Link {
        Distance key;
        std::int32_t node;
        std::int32_t next;
    };

    /// Within a bucket the oldest leaves the heap first, so that the newest ends on top, as in any other bucket.
    auto farOrder() const {
        return [shift = shift_](const HeapEntry& a, const HeapEntry& b) {
            return (a.key >> shift) + (a.sequence > b.sequence) > (b.key >> shift);
        };
    }

    /// The first occupied slot from `slot` on, round the ring, which is not empty.
    unsigned nextOccupied(unsigned slot) const {
        if (const std::uint64_t rest = occupied_[slot / 64] >> slot % 64) return slot + std::countr_zero(rest);
        const unsigned from = (slot / 64 + 1) % 64;
        const unsigned word = (from + std::countr_zero(std::rotr(occupiedWords_, static_cast<int>(from)))) % 64;
        return word * 64 + std::countr_zero(occupied_[word]);
    }

    GRIDWRIGHT_NOINLINE void pushFar(OpenEntry entry) {
        far_.push_back({entry.key, entry.node, ++farCount_});
        std::push_heap(far_.begin(), far_.end(), farOrder());
    }

    /// Moves the heap's entries that the ring now covers into the ring, before newer ones are pushed there.
    GRIDWRIGHT_NOINLINE void admitFar() {
        while (!far_.empty() && (far_.front().key >> shift_) - bucket_ < ringSize) {
            push({far_.front().key, far_.front().node});
            std::pop_heap(far_.begin(), far_.end(), farOrder());
            far_.pop_back();
        }
    }

    int shift_;
    Distance bucket_ = 0;
    std::int32_t freeLink_ = none;
    std::int32_t usedLinks_ = 0;
    std::uint64_t occupiedWords_ = 0;
    std::vector<Link> links_{256};
    std::vector<HeapEntry> far_;
    std::uint32_t farCount_ = 0;
    std::array<std::uint64_t, ringSize / 64> occupied_{};
    std::array<std::int32_t, ringSize> heads_{};
};

/// For a search of single steps. A bucket is narrower than any step.
inline BucketList bucketsFor(const SearchMap& map) {
    return BucketList(std::min(map.commonestWeight() * straightLength / 128, map.lowestWeight() * straightLength));
}

} // namespace gridwright
