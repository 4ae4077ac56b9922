#include <gridwright/time/timing_wheel.h>

#include <algorithm>
#include <utility>

namespace gridwright {

void TimingWheel::addChunk(Bucket& bucket) {
    std::uint32_t chunk = freeChunk_;
    if (chunk == noChunk) {
        chunk = static_cast<std::uint32_t>(chunks_.size());
        reserveOneMore(chunks_);
        chunks_.emplace_back();
        nextChunk_.push_back(noChunk);
    }
    freeChunk_ = std::exchange(nextChunk_[chunk], bucket.head);
    bucket = {chunk, 0};
}

void TimingWheel::drain(Bucket& bucket, std::vector<Entry>& entries) {
    for (std::uint32_t chunk = bucket.head; chunk != noChunk; chunk = nextChunk_[chunk])
        for (std::uint32_t i = 0; i < chunkSize; i += 4)
            __builtin_prefetch(&chunks_[chunk][i]);
    while (bucket.head != noChunk) {
        const std::uint32_t chunk = bucket.head;
        entries.insert(entries.end(), chunks_[chunk].begin(), chunks_[chunk].begin() + bucket.filled);
        size_ -= bucket.filled;
        bucket = {std::exchange(nextChunk_[chunk], freeChunk_), chunkSize};
        freeChunk_ = chunk;
    }
}

void TimingWheel::takeDue(Duration now, std::vector<Entry>& due) {
    const std::int64_t target = now.count() >> bucketBits;
    const std::size_t first = due.size();
    if (size_ > 0)
        for (std::int64_t index = cursor_; index <= std::min(target, ringEnd() - 1); ++index)
            drain(ring_[index % ringSize], due);
    cursor_ = target;
    while (!distant_.empty() && distant_.begin()->first << epochBits < ringEnd()) {
        drain(distant_.begin()->second, due);
        distant_.erase(distant_.begin());
    }

    // The last bucket straddles the present, and the distant ones have only come nearer.
    const auto early = std::partition(due.begin() + static_cast<std::ptrdiff_t>(first), due.end(),
                                      [now](const Entry& entry) { return entry.due <= now; });
    std::for_each(early, due.end(), [this](const Entry& entry) { insert(entry); });
    due.erase(early, due.end());
}

std::vector<TimingWheel::Entry> TimingWheel::takeAll() {
    std::vector<Entry> entries;
    for (Bucket& bucket : ring_)
        drain(bucket, entries);
    for (auto& [epoch, bucket] : distant_)
        drain(bucket, entries);
    distant_.clear();
    return entries;
}

std::size_t TimingWheel::memoryBytes() const {
    constexpr std::size_t mapNodeBytes = 64;
    return ring_.capacity() * sizeof(Bucket) + distant_.size() * mapNodeBytes + chunks_.capacity() * sizeof(Chunk) +
           nextChunk_.capacity() * sizeof(std::uint32_t);
}

} // namespace gridwright
