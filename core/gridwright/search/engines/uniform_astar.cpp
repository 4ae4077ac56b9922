// A* where all cells cost the same, which needs no heap, and only one word a cell.
//
// A step raises f by one of six amounts. Nodes leave in order of f, so the nodes that one amount raised arrive
// already sorted: a stack for the amount 0 and five queues are an exact priority queue. Of two nodes with one f, the
// one that rose less is the newer, and it leaves first.
//
// Only the costs of neighbours are ever compared, and those differ by a few steps at most. So g and f are kept modulo
// 2^16, however long the path is. A cell's mark is its g, the query's stamp and the direction of arrival.
#include <gridwright/base/compiler.h>
#include <gridwright/base/zeroed_array.h>
#include <gridwright/search/engines/best_first.h>

#include <span>

namespace gridwright {
namespace {

struct Entry {
    std::int16_t x; ///< From the goal.
    std::int16_t y;
    std::uint16_t g;
    std::uint16_t f;
};

class Queue {
public:
    Queue() { restart(0); }

    bool empty() const { return head_ == tail_; }

    /// Safe to read when the queue is empty, though it means nothing then.
    const Entry& front() const { return *head_; }
    Entry popFront() { return *head_++; }
    Entry popBack() { return *--tail_; }
    void clear() { head_ = tail_ = entries_.data(); }

    /// Takes a condition, so that the caller need not branch on one that cannot be predicted.
    void push(Entry entry, bool wanted = true) {
        *tail_ = entry;
        tail_ += wanted;
        if (tail_ == end_) [[unlikely]]
            makeRoom();
    }

private:
    GRIDWRIGHT_NOINLINE void makeRoom() {
        const std::size_t count = tail_ - head_;
        if (head_ != entries_.data()) std::copy(head_, tail_, entries_.data());
        restart(count);
    }

    void restart(std::size_t count) {
        entries_.resize(std::max({entries_.size(), 4 * count, std::size_t{512}}));
        head_ = entries_.data();
        tail_ = head_ + count;
        end_ = head_ + entries_.size();
    }

    Entry* head_ = nullptr;
    Entry* tail_ = nullptr;
    Entry* end_ = nullptr;
    std::vector<Entry> entries_;
};

constexpr std::array<int, 6> rises{0,
                                   2 * straightLength - diagonalLength,
                                   2 * (diagonalLength - straightLength),
                                   diagonalLength,
                                   2 * straightLength,
                                   2 * diagonalLength};

/// The rise depends only on the signs of the offset from the goal, and on how near that is to a diagonal.
constexpr int bearings = 3 * 3 * 5;
int bearingOf(int x, int y) {
    return 15 * std::clamp(x, -1, 1) + 5 * std::clamp(y, -1, 1) + std::clamp(std::abs(x) - std::abs(y), -2, 2) +
           bearings / 2;
}

class UniformAStar {
public:
    explicit UniformAStar(const SearchMap& map) : map_(map), stride_(map.padded().width), marks_(map.padded().area()) {
        for (int y = -3; y <= 3; ++y)
            for (int x = -3; x <= 3; ++x)
                for (int direction = 0; direction < 8; ++direction) {
                    const Cell step = steps[direction];
                    const int rise = stepLength(direction) + h(Cell{x, y} + step) - h({x, y});
                    if (isDiagonal(direction) && map.rules().diagonal == Diagonal::Never) continue;
                    moves_[bearingOf(x, y)][direction] = {
                        {static_cast<std::int16_t>(step.x), static_cast<std::int16_t>(step.y),
                         static_cast<std::uint16_t>(stepLength(direction)), static_cast<std::uint16_t>(rise)},
                        map.offset(direction),
                        static_cast<std::uint32_t>(std::ranges::find(rises, rise) - rises.begin())};
                }
    }

    SearchRanking ranking() const { return {.unit = lengthUnit(map_)}; }

    template <typename Observer>
    void begin(Cell start, Cell goal, Observer observer) {
        stamp_ += stampStep;
        if (stamp_ > stampBits) clearMarks();
        for (Queue& queue : queues_)
            queue.clear();
        start_ = start;
        goal_ = goal;
        goalIndex_ = map_.indexOf(goal);
        const Cell offset = start - goal;
        f_ = h(offset);
        marks_[map_.indexOf(start)] = mark(0);
        queues_[0].push({static_cast<std::int16_t>(offset.x), static_cast<std::int16_t>(offset.y), 0,
                         static_cast<std::uint16_t>(f_)});
        observer.open({start, start, 0, f_}, false);
    }

    std::optional<Entry> takeBest() {
        while (queues_[0].empty())
            if (!raiseF()) return std::nullopt;
        return queues_[0].popBack();
    }

    Cell cellOf(Entry entry) const { return goal_ + Cell{entry.x, entry.y}; }
    static bool isGoal(Entry entry) { return (entry.x | entry.y) == 0; }

    template <typename Observer>
    void expand(Entry entry, Observer observer) {
        const Index index = indexOf(entry);
        std::uint32_t* const marks = &marks_[index];
        const std::uint32_t here = mark(entry.g) + arrivalBits; // So that no subtraction borrows from the stamp.
        Moves better = 0;
        GRIDWRIGHT_UNROLL(8)
        for (int direction = 7; direction >= 0; --direction) {
            // Not zero if the stamps differ, or if the new g is lower.
            const std::uint32_t old = marks[steps[direction].y * stride_ + steps[direction].x];
            better = 2 * better + (((here + (stepLength(direction) << 16) - old) & (0x80000000 | stampBits)) != 0);
        }
        const auto& moves = moves_[bearingOf(entry.x, entry.y)];
        for (better &= map_.moves(index); better != 0;) {
            const int direction = takeFirst(better);
            const Move& move = moves[direction];
            const Entry next{static_cast<std::int16_t>(entry.x + move.change.x),
                             static_cast<std::int16_t>(entry.y + move.change.y),
                             static_cast<std::uint16_t>(entry.g + move.change.g),
                             static_cast<std::uint16_t>(entry.f + move.change.f)};
            if constexpr (Observer::watching) {
                const int nextH = h({next.x, next.y});
                observer.open({cellOf(next), cellOf(entry), f_ + move.change.f - nextH, nextH},
                              (marks[move.offset] & stampBits) == stamp_);
            }
            marks[move.offset] = mark(next.g) + direction;
            queues_[move.queue].push(next);
        }
    }

    void readPathBack(std::vector<Cell>& waypoints) const {
        Index index = goalIndex_;
        for (Cell cell = goal_; cell != start_;) {
            waypoints.push_back(cell);
            const auto arrival = static_cast<int>(marks_[index] & arrivalBits);
            cell = cell - steps[arrival];
            index -= map_.offset(arrival);
        }
        waypoints.push_back(start_);
    }

private:
    static constexpr std::uint32_t arrivalBits = 7;
    static constexpr std::uint32_t stampStep = arrivalBits + 1;
    static constexpr std::uint32_t stampBits = 0xffff - arrivalBits;

    struct Move {
        Entry change;
        Index offset;
        std::uint32_t queue;
    };

    int h(Cell offset) const { return openDistance(offset, map_.openDiagonal()); }
    std::ptrdiff_t indexOf(Entry entry) const { return goalIndex_ + entry.y * stride_ + entry.x; }

    /// g in the high half and the query's stamp in the low half, so that nothing is cleared between queries.
    std::uint32_t mark(std::uint16_t g) const { return std::uint32_t{g} << 16 | stamp_; }

    /// This runs every 8,191 queries, which is too often to allocate a large array again. It writes only to blocks that
    /// a query has written, so the untouched pages still take no memory.
    GRIDWRIGHT_NOINLINE void clearMarks() {
        static constexpr std::array<std::uint32_t, 256> blank{};
        for (std::int64_t first = 0, all = map_.padded().area(); first < all; first += std::ssize(blank)) {
            const std::span block(&marks_[first], std::min<std::size_t>(blank.size(), all - first));
            if (!std::equal(block.data(), block.data() + block.size(), blank.data())) std::ranges::fill(block, 0);
        }
        stamp_ = stampStep;
    }

    /// Moves the entries of the next lowest f to the stack, except stale ones. False if there are none.
    bool raiseF() {
        std::uint32_t lowest = UINT32_MAX;
        GRIDWRIGHT_UNROLL(5)
        for (std::uint32_t i = 1; i < rises.size(); ++i) {
            const std::uint32_t rise = static_cast<std::uint16_t>(queues_[i].front().f - f_);
            lowest = std::min(lowest, (rise * 8 + i) | -std::uint32_t{queues_[i].empty()});
        }
        if (lowest == UINT32_MAX) return false;
        f_ += lowest / 8;
        Queue& queue = queues_[lowest % 8];
        do {
            const Entry entry = queue.popFront();
            queues_[0].push(entry, marks_[indexOf(entry)] >> 16 == entry.g);
        } while (!queue.empty() && queue.front().f == static_cast<std::uint16_t>(f_));
        return true;
    }

    const SearchMap& map_;
    std::ptrdiff_t stride_;
    ZeroedArray<std::uint32_t> marks_;
    std::uint32_t stamp_ = 0;
    Cell start_;
    Cell goal_;
    Index goalIndex_ = 0;
    Distance f_ = 0;
    std::array<Queue, rises.size()> queues_;
    std::array<std::array<Move, 8>, bearings> moves_{};
};

} // namespace

std::unique_ptr<Engine> makeUniformAStar(const EngineSetup& setup) {
    return makeBestFirst<UniformAStar>(setup.map);
}

} // namespace gridwright
