// Long work that can be done a little at a time, so that no caller has to wait for all of it.
#pragma once

#include <gridwright/base/progress.h>

#include <coroutine>
#include <cstdint>
#include <utility>

namespace gridwright {

/// What the work reports with `co_yield`, as often as it likes.
struct Effort {
    std::int64_t cells = 0; ///< What it has done since it last reported, counted as visits to a cell.
    float fraction = 0;     ///< How far it is, from 0 to 1.
};

/// The coroutine's type. It starts at the first `advance`, so what it refers to must outlive it.
class Instalments {
public:
    /// The effort of one, which takes about a tenth of a millisecond.
    static constexpr std::int64_t size = 16'384;

    // NOLINTBEGIN(readability-identifier-naming): the language's names.
    struct promise_type {
        struct Pause : std::suspend_always {
            bool due;
            bool await_ready() const noexcept { return !due; }
        };

        Instalments get_return_object() { return Instalments(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() const noexcept { return {}; }
        std::suspend_always final_suspend() const noexcept { return {}; }
        void return_void() const {}
        void unhandled_exception() const { throw; }
        Pause yield_value(Effort effort) {
            spent = {spent.cells + effort.cells, effort.fraction};
            return {{}, spent.cells >= size};
        }

        Effort spent;
    };
    // NOLINTEND(readability-identifier-naming)

    Instalments(Instalments&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    ~Instalments() {
        if (handle_) handle_.destroy();
    }

    /// Does one more. True if it was the last.
    bool advance() {
        handle_.promise().spent.cells = 0;
        handle_.resume();
        return handle_.done();
    }

    /// Does the rest. False if it was cancelled first.
    bool finish(Progress& progress) {
        while (progress.report(fraction(), 1))
            if (advance()) return true;
        return false;
    }

    float fraction() const { return handle_.promise().spent.fraction; }

private:
    using Handle = std::coroutine_handle<promise_type>;

    explicit Instalments(Handle handle) : handle_(handle) {}

    Handle handle_;
};

} // namespace gridwright
