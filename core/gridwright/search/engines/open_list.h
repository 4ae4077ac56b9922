// An exact priority queue that is fast when keys rise slowly, as they do in a search.
#pragma once

#include <gridwright/search/search_map.h>

#include <utility>

namespace gridwright {

/// A ring of narrow, unsorted buckets covers the keys just ahead. Only the bucket in hand is put in order, and keys
/// beyond the ring wait in a heap. Among equal keys the newest comes first, which sends A* straight for its goal.
class OpenList {
public:
    struct Entry {
        Distance key;
        std::int32_t node;
        std::uint32_t sequence;
    };

    /// `bucketWidth` affects only the speed.
    explicit OpenList(Distance bucketWidth)
        : shift_(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(bucketWidth) / 2))) {}

    /// Empties the queue for keys from about `firstKey`.
    void reset(Distance firstKey) {
        occupied_ = {};
        occupiedWords_ = 0;
        links_.clear();
        freeLink_ = none;
        near_.clear();
        far_.clear();
        bucket_ = firstKey >> shift_;
        sequence_ = 0;
    }

    void push(Distance key, std::int32_t node) {
        const Entry entry{key, node, ++sequence_};
        const Distance ahead = (key >> shift_) - bucket_;
        if (ahead <= 0)
            pushHeap(near_, entry);
        else if (ahead < ringSize)
            pushRing(entry);
        else
            pushHeap(far_, entry);
    }

    /// The entry with the lowest key, or null.
    const Entry* top() { return !near_.empty() || refill() ? near_.data() : nullptr; }

    /// Only after `top()` has given an entry.
    void pop() { popHeap(near_); }

private:
    static constexpr int ringSize = 64 * 64;
    static constexpr std::int32_t none = -1;

    struct Link {
        Entry entry;
        std::int32_t next;
    };

    static constexpr auto after = [](const Entry& a, const Entry& b) {
        return a.key + (a.sequence < b.sequence) > b.key;
    };

    static void pushHeap(std::vector<Entry>& heap, const Entry& entry) {
        heap.push_back(entry);
        if (heap.size() > 1) std::push_heap(heap.begin(), heap.end(), after);
    }

    static void popHeap(std::vector<Entry>& heap) {
        std::pop_heap(heap.begin(), heap.end(), after);
        heap.pop_back();
    }

    void pushRing(const Entry& entry) {
        const auto slot = static_cast<unsigned>(entry.key >> shift_) % ringSize;
        if (freeLink_ == none) {
            freeLink_ = static_cast<std::int32_t>(links_.size());
            links_.push_back({{}, none});
        }
        const std::int32_t link = std::exchange(freeLink_, links_[freeLink_].next);
        const std::uint64_t wasOccupied = (occupied_[slot / 64] >> slot % 64) & 1;
        links_[link] = {entry, heads_[slot] | static_cast<std::int32_t>(wasOccupied - 1)};
        heads_[slot] = link;
        occupied_[slot / 64] |= std::uint64_t{1} << slot % 64;
        occupiedWords_ |= std::uint64_t{1} << slot / 64;
    }

    /// The first occupied slot from `slot` on, round the ring, which is not empty.
    unsigned nextOccupied(unsigned slot) const {
        if (const std::uint64_t rest = occupied_[slot / 64] >> slot % 64) return slot + std::countr_zero(rest);
        const unsigned from = (slot / 64 + 1) % 64;
        const unsigned word = (from + std::countr_zero(std::rotr(occupiedWords_, static_cast<int>(from)))) % 64;
        return word * 64 + std::countr_zero(occupied_[word]);
    }

    bool refill() {
        const Distance farBucket = far_.empty() ? INT64_MAX : far_.front().key >> shift_;
        Distance ringBucket = INT64_MAX;
        unsigned slot = 0;
        if (occupiedWords_ != 0) {
            const auto here = static_cast<unsigned>(bucket_) % ringSize;
            slot = nextOccupied(here);
            ringBucket = bucket_ + (slot - here) % ringSize;
        } else if (far_.empty()) {
            return false;
        }
        bucket_ = std::min(ringBucket, farBucket);
        if (ringBucket == bucket_) {
            for (std::int32_t link = heads_[slot]; link != none;) {
                pushHeap(near_, links_[link].entry);
                link = std::exchange(links_[link].next, std::exchange(freeLink_, link));
            }
            occupied_[slot / 64] &= ~(std::uint64_t{1} << slot % 64);
            occupiedWords_ &= ~(std::uint64_t{occupied_[slot / 64] == 0} << slot / 64);
        }
        for (; !far_.empty() && far_.front().key >> shift_ == bucket_; popHeap(far_))
            pushHeap(near_, far_.front());
        return true;
    }

    int shift_;
    Distance bucket_ = 0;
    std::uint32_t sequence_ = 0;
    std::int32_t freeLink_ = none;
    std::uint64_t occupiedWords_ = 0;
    std::vector<Entry> near_;
    std::vector<Entry> far_;
    std::vector<Link> links_;
    std::array<std::uint64_t, ringSize / 64> occupied_{};
    std::array<std::int32_t, ringSize> heads_{};
};

} // namespace gridwright
