// Holds timers so that finding those that are due costs nothing for those that still wait.
#pragma once

#include <gridwright/base/compiler.h>
#include <gridwright/time/duration.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <vector>

namespace gridwright {

/// Makes room for one more element. It grows by a quarter, since a table of a million timers should not double.
template <typename T>
void reserveOneMore(std::vector<T>& table) {
    if (table.size() == table.capacity()) table.reserve(table.size() + table.size() / 4 + 4);
}

/// A ring of buckets of 6 ms covers the next 18 seconds or more. Later timers wait in buckets of 6 seconds, each of
/// which is spread over the ring once. A bucket is a chain of chunks from one pool, so a copy is a few memcpys.
class TimingWheel {
public:
    struct Entry {
        Duration due;
        std::uint32_t slot; ///< The wheel only stores this and the stamp.
        std::uint32_t stamp;
    };

    void insert(Entry entry) {
        const std::int64_t index = std::max(entry.due.count() >> bucketBits, cursor_);
        append(index < ringEnd_ ? ring_[index & (ringSize - 1)] : distantBucket(index), entry);
    }

    /// Moves the entries due by `now` to the end of `due`, in no order. `now` never goes back.
    void takeDue(Duration now, std::vector<Entry>& due);

    /// Empties the wheel.
    std::vector<Entry> takeAll();

    std::size_t size() const { return size_; }
    std::size_t memoryBytes() const;

private:
    static constexpr int bucketBits = 22;
    static constexpr int epochBits = 10;
    static constexpr std::int64_t ringSize = 4 << epochBits;
    static constexpr std::uint32_t chunkSize = 16;
    static constexpr std::uint32_t noChunk = ~0U;

    struct alignas(64) Chunk : std::array<Entry, chunkSize> {};

    /// Only the chunk at the head may be partly filled.
    struct Bucket {
        std::uint32_t head = noChunk;
        std::uint32_t filled = chunkSize;
    };

    void append(Bucket& bucket, Entry entry) {
        if (bucket.filled == chunkSize) addChunk(bucket);
        chunks_[bucket.head][bucket.filled++] = entry;
        GRIDWRIGHT_PREFETCH(chunks_[bucket.head].data() + bucket.filled);
        ++size_;
    }

    Bucket& distantBucket(std::int64_t index);
    void addChunk(Bucket& bucket);
    void drain(Bucket& bucket, std::vector<Entry>& entries);

    std::vector<Bucket> ring_;
    std::map<std::int64_t, Bucket> distant_;
    std::vector<Chunk> chunks_;
    std::vector<std::uint32_t> nextChunk_; ///< Kept outside the chunks, so that a chain can be prefetched.
    std::uint32_t freeChunk_ = noChunk;
    std::int64_t cursor_ = 0;  ///< The bucket that holds the present, and whatever is overdue.
    std::int64_t ringEnd_ = 0; ///< The first bucket past the ring. It is 0 until the ring is first needed.
    std::size_t size_ = 0;
};

} // namespace gridwright
