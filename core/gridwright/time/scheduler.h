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
    std::uint32_t payload = 0; ///< Tells the owner what to run.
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
    bool skips = false; ///< It is a loop that has more firings due than a tick may hold, and the rest are skipped.
};

/// A tick is `clocks().advance`, `merge`, `collectDue`, `fireNext` until it gives nothing, and `sweep`. Any task may be
/// added or changed between any two of these calls, and the scheduler may be copied there.
class Scheduler {
public:
    static constexpr std::size_t maxTasks = 1 << 21;

    /// A loop that has more firings than this due in one tick skips the oldest.
    static constexpr std::int64_t maxFiringsPerTick = 10'000;
    /// Once all loops together have fired again this often in one tick, each skips what else it has due in it.
    static constexpr std::int64_t maxRepeatsPerTick = 1'000'000;

    Clocks& clocks() { return clocks_; }
    const Clocks& clocks() const { return clocks_; }

    /// The time from which a delay counts. While a task fires, that is its due time, so chains of timers do not drift.
    Duration now(ClockIndex clock) const;

    /// Puts a new task in the front buffer. There must be fewer than `maxTasks`.
    TaskHandle add(const TaskOptions& options);

    // Each of these gives false, and does nothing, when the task is gone or is not in a state for it.
    bool pause(TaskHandle task);
    /// Goes on with the time that remained, by way of the front buffer.
    bool resume(TaskHandle task);
    /// Starts the delay again, by way of the front buffer. A paused task stays paused, and one in the garbage revives.
    bool reset(TaskHandle task);
    /// Moves the task to the garbage.
    bool cancel(TaskHandle task);

    /// Moves the front buffer into the back buffer.
    void merge();
    /// Lines up the back buffer's due tasks, by the moment in the tick at which each came due and then by creation.
    void collectDue();
    /// The next task to run, or null. A loop is already set for its next turn, and any other task is in the garbage.
    const Firing* fireNext();
    /// In place of the remaining calls of `fireNext`. What is still due fires in the next tick, the oldest first.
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

    /// With the garbage.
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
    struct alignas(32) Task {
        Duration due; ///< The time that remains, unless the task is waiting.
        Duration delay;
        std::uint64_t serial : 48; ///< Zero in a free slot.
        ClockIndex clock : 8;
        TaskBuffer buffer : 2;
        TaskState state : 2;
        bool loop : 1;
        bool putOff : 1; ///< It was due in an earlier tick, and has not fired since.
        std::uint32_t payload;
        std::uint32_t stamp; ///< An entry with another stamp is stale, so nothing is ever looked for in a wheel.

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

    /// Buffers that keep their room from tick to tick, but are no part of a copy.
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
    std::vector<std::uint32_t> front_; ///< May hold slots that have since moved on, as may the garbage.
    std::vector<TimingWheel> wheels_;  ///< The back buffer: a wheel a clock.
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
