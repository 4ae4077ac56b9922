// The double-buffered task scheduler. It is plain data: it says which task fires, and its owner runs the callback.
#pragma once

#include <gridwright/time/clocks.h>
#include <gridwright/time/timing_wheel.h>

#include <array>
#include <optional>
#include <vector>

namespace gridwright {

/// Names a task until it is swept. After that it names nothing, even when the slot is used again.
struct TaskHandle {
    std::uint32_t slot = 0;
    std::uint64_t serial = 0; ///< The order of creation, from 1.

    bool operator==(const TaskHandle&) const = default;
};

enum class TaskBuffer : std::uint8_t { Front, Back, Garbage };
enum class TaskState : std::uint8_t { Waiting, Paused, Finished, Cancelled };

struct TaskOptions {
    Duration delay{}; ///< From zero to `maxDuration`. A loop of zero fires at the end of every tick.
    ClockIndex clock = worldClock;
    bool loop = false;
    bool paused = false;
    std::uint32_t payload = 0; ///< The owner's own number for the task, which comes back in each Firing.
};

struct TaskInfo {
    TaskHandle handle;
    TaskBuffer buffer;
    TaskState state;
    ClockIndex clock;
    bool loop;
    Duration delay;
    Duration remaining; ///< On its own clock.
    std::uint32_t payload;
};

struct Firing {
    TaskHandle handle;
    std::uint32_t payload;
    ClockIndex clock;
    Duration due;
    bool skips = false; ///< This loop was due more often than one tick allows, so some firings are skipped.
};

/// A tick is `clocks().advance`, `merge`, `collectDue`, `fireNext` until it gives nothing, and `sweep`. Any task may be
/// added or changed between any two of these calls, and the scheduler may be copied there.
class Scheduler {
public:
    static constexpr std::size_t maxTasks = 1 << 21;

    /// A loop that has more firings than this due in one tick skips the oldest.
    static constexpr std::int64_t maxFiringsPerTick = 10'000;
    /// After this many repeat firings of all loops in one tick, each loop skips its other firings in that tick.
    static constexpr std::int64_t maxRepeatsPerTick = 1'000'000;

    Clocks& clocks() { return clocks_; }
    const Clocks& clocks() const { return clocks_; }

    /// The time from which a delay counts. While a task fires, that is its due time, so chains of timers do not drift.
    Duration now(ClockIndex clock) const;

    /// Puts a new task in the front buffer. There must be fewer than `maxTasks`.
    TaskHandle add(const TaskOptions& options);

    // Each of these returns false, and does nothing, if the task is gone or is in the wrong state.
    bool pause(TaskHandle task);
    /// Puts the task in the front buffer, with the time that remained when it was paused.
    bool resume(TaskHandle task);
    /// Restarts the delay. A paused task stays paused. Any other goes to the front buffer, even from the garbage.
    bool reset(TaskHandle task);
    /// Moves the task to the garbage.
    bool cancel(TaskHandle task);

    /// Moves the front buffer into the back buffer.
    void merge();
    /// Sorts the back buffer's due tasks by the moment in the tick at which each came due and then by creation.
    void collectDue();
    /// The next task to run, or null. By then a loop is rescheduled, and any other task is in the garbage.
    const Firing* fireNext();
    /// The payload of the task that will probably fire after that many others, for a caller that prefetches.
    std::optional<std::uint32_t> payloadAfter(std::size_t others) const {
        if (others >= due_.size()) return std::nullopt;
        return tasks_[due_[due_.size() - 1 - others].slot].payload;
    }
    /// Call this to end a tick's firing early. The tasks that are still due fire in the next tick, the oldest first.
    void putOffDue();
    /// Frees the garbage. Calls `release` with the payload of each task.
    template <typename Release>
    void sweep(Release&& release) {
        for (const std::uint32_t slot : garbage_)
            if (discard(slot)) release(tasks_[slot].payload);
        garbage_.clear();
    }

    /// A whole tick, which calls `fire` with each Firing.
    template <typename Fire>
    void tick(Duration step, Fire&& fire) {
        clocks_.advance(step);
        merge();
        collectDue();
        while (const Firing* firing = fireNext())
            fire(*firing);
        sweep([](std::uint32_t) {});
    }

    /// The number of tasks, including the garbage.
    std::size_t size() const { return tasks_.size() - free_.size(); }
    std::size_t size(TaskBuffer buffer) const { return sizes_[static_cast<std::size_t>(buffer)]; }
    /// Nothing once the task has been swept.
    std::optional<TaskInfo> find(TaskHandle task) const;
    std::optional<TaskInfo> atSlot(std::uint32_t slot) const;
    /// One pass over the tasks. They come in order of slot, so a task keeps its place among the others.
    std::vector<TaskInfo> list(TaskBuffer buffer) const;

    void hash(Hasher& hasher) const;
    std::size_t memoryBytes() const;

private:
    friend struct Persistence;

    struct alignas(32) Task {
        Duration due; ///< While the task waits, its clock's time when it fires. Otherwise the time that remains.
        Duration delay;
        std::uint64_t serial : 48; ///< Zero in a free slot.
        ClockIndex clock : 8;
        TaskBuffer buffer : 2;
        TaskState state : 2;
        bool loop : 1;
        bool postponed : 1; ///< It was due in an earlier tick, and has not fired since.
        std::uint32_t payload;
        std::uint32_t stamp; ///< Goes up when the task stops waiting, which makes its entry in the wheel stale.

        bool everyTick() const { return loop && delay == Duration{}; }
    };

    struct Due {
        double lateness; ///< As a share of its clock's step, which makes clocks comparable.
        std::uint64_t serial;
        std::uint32_t slot;
        std::uint32_t stamp;

        bool firesAfter(const Due& other) const {
            return lateness != other.lateness ? lateness < other.lateness : serial > other.serial;
        }
    };

    /// Buffers that keep their capacity from tick to tick. A copy of the scheduler starts with empty ones.
    struct Scratch {
        std::vector<TimingWheel::Entry> entries;
        std::vector<Due> unsorted;
        std::vector<std::uint32_t> binEnds;

        Scratch() = default;
        Scratch(const Scratch& /*other*/) {}
        Scratch& operator=(const Scratch& /*other*/) { return *this; }
    };

    Task* live(TaskHandle task);
    void moveTo(std::uint32_t slot, TaskBuffer buffer);
    void stopWaiting(Task& task, TaskState state);
    bool discard(std::uint32_t slot);
    void dropStaleEntries();
    Due dueOf(std::uint32_t slot) const;
    void sortDue();
    void fireAgain(std::uint32_t slot);

    Clocks clocks_;
    std::vector<Task> tasks_;
    std::vector<std::uint32_t> free_;
    std::vector<std::uint32_t> front_; ///< This and `garbage_` may list tasks that have since left the buffer.
    std::vector<TimingWheel> wheels_;  ///< The back buffer: one wheel for each clock.
    std::vector<std::uint32_t> garbage_;
    std::array<std::size_t, 3> sizes_{};
    std::uint64_t created_ = 0;

    std::vector<Due> due_;      ///< The next to fire is last.
    std::vector<Due> dueAgain_; ///< A heap of the loops that fire more than once in this tick.
    std::int64_t repeats_ = 0;
    Firing firing_{};
    Scratch scratch_;
};

} // namespace gridwright
