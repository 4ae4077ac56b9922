// A coroutine that does long work one slice at a time, so that no caller has to wait for all of it.
#pragma once

#include <gridwright/base/progress.h>

#include <coroutine>
#include <cstdint>
#include <utility>

namespace gridwright {

/// What the coroutine passes to `co_yield`, as often as it likes. It is suspended once a slice is full.
struct WorkDone {
    std::int64_t cells = 0; ///< Since the last `co_yield`, counted as visits to a cell.
    float fraction = 0;     ///< Of the whole task, from 0 to 1.
};

/// It starts at the first `advance`, so the coroutine's arguments must outlive it.
class SlicedTask {
public:
    /// The cell visits in one slice, which take about a tenth of a millisecond.
    static constexpr std::int64_t sliceSize = 16'384;

    // NOLINTBEGIN(readability-identifier-naming): the language's names.
    struct promise_type {
        struct Pause : std::suspend_always {
            bool due;
            bool await_ready() const noexcept { return !due; }
        };

        SlicedTask get_return_object() { return SlicedTask(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() const noexcept { return {}; }
        std::suspend_always final_suspend() const noexcept { return {}; }
        void return_void() const {}
        void unhandled_exception() const { throw; }
        Pause yield_value(WorkDone work) {
            spent = {spent.cells + work.cells, work.fraction};
            return {{}, spent.cells >= sliceSize};
        }

        WorkDone spent;
    };
    // NOLINTEND(readability-identifier-naming)

    SlicedTask(SlicedTask&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    ~SlicedTask() {
        if (handle_) handle_.destroy();
    }

    /// Runs one more slice. True if it was the last.
    bool advance() {
        handle_.promise().spent.cells = 0;
        handle_.resume();
        return handle_.done();
    }

    /// Runs all the remaining slices. False if it was cancelled first.
    bool finish(Progress& progress) {
        while (progress.report(fraction(), 1))
            if (advance()) return true;
        return false;
    }

    float fraction() const { return handle_.promise().spent.fraction; }

private:
    using Handle = std::coroutine_handle<promise_type>;

    explicit SlicedTask(Handle handle) : handle_(handle) {}

    Handle handle_;
};

} // namespace gridwright
