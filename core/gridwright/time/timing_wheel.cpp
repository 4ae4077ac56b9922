#include <gridwright/time/timing_wheel.h>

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
            GRIDWRIGHT_PREFETCH(&chunks_[chunk][i]);
    while (bucket.head != noChunk) {
        const std::uint32_t chunk = bucket.head;
        entries.insert(entries.end(), chunks_[chunk].begin(), chunks_[chunk].begin() + bucket.filled);
        size_ -= bucket.filled;
        bucket = {std::exchange(nextChunk_[chunk], freeChunk_), chunkSize};
        freeChunk_ = chunk;
    }
}

TimingWheel::Bucket& TimingWheel::distantBucket(std::int64_t index) {
    return distant_[index >> epochBits];
}

void TimingWheel::takeDue(Duration now, std::vector<Entry>& due) {
    if (ring_.empty() && distant_.empty()) return;
    ring_.resize(ringSize);
    const std::int64_t target = now.count() >> bucketBits;
    for (std::int64_t index = cursor_; index < std::min(target, ringEnd_); ++index)
        drain(ring_[index % ringSize], due);

    // The current bucket, and the distant ones that the ring now reaches, also hold entries that are not yet due.
    std::size_t dueEnd = due.size();
    drain(ring_[target % ringSize], due);
    cursor_ = target;
    ringEnd_ = (target >> epochBits << epochBits) + ringSize;
    while (!distant_.empty() && distant_.begin()->first << epochBits < ringEnd_) {
        drain(distant_.begin()->second, due);
        distant_.erase(distant_.begin());
    }
    // A partition without a branch, since no processor could predict this one.
    for (std::size_t i = dueEnd; i < due.size(); ++i) {
        const Entry entry = due[i];
        due[i] = std::exchange(due[dueEnd], entry);
        dueEnd += entry.due <= now ? 1 : 0;
    }
    for (std::size_t i = dueEnd; i < due.size(); ++i)
        insert(due[i]);
    due.resize(dueEnd);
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
