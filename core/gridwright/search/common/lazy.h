// Data that is built from a SearchMap when a search first needs it. Any number of threads may ask for it at once.
#pragma once

#include <gridwright/search/common/sliced_task.h>

#include <memory>
#include <mutex>

namespace gridwright {

class SearchMap;

/// `T(map)` must be cheap, and the SlicedTask that `T::build(map)` returns fills it in.
template <typename T>
class Lazy {
public:
    /// Null until it is built.
    std::shared_ptr<T> peek() const {
        const std::lock_guard lock(valueMutex_);
        return value_;
    }

    /// Finishes building it, or waits for the thread that is doing so. Null if cancelled.
    std::shared_ptr<T> get(const SearchMap& map, Progress& progress) const {
        const std::lock_guard lock(buildMutex_);
        return build(map, [&](SlicedTask& task) { return task.finish(progress); });
    }

    /// Builds one more slice, unless another thread is building. Null until it is finished.
    std::shared_ptr<T> advance(const SearchMap& map) const {
        const std::unique_lock lock(buildMutex_, std::try_to_lock);
        return lock ? build(map, [](SlicedTask& task) { return task.advance(); }) : peek();
    }

    void drop() {
        value_.reset();
        unfinished_.reset();
    }

private:
    struct Unfinished {
        explicit Unfinished(const SearchMap& map) : value(new std::remove_const_t<T>(map)), task(value->build(map)) {}

        std::shared_ptr<std::remove_const_t<T>> value;
        SlicedTask task;
    };

    template <typename Run>
    std::shared_ptr<T> build(const SearchMap& map, Run run) const {
        if (auto value = peek()) return value;
        // Moved to a local variable, so that it is dropped if the task throws, as it does when memory runs out.
        auto unfinished = unfinished_ ? std::move(unfinished_) : std::make_shared<Unfinished>(map);
        if (!run(unfinished->task)) {
            unfinished_ = std::move(unfinished);
            return nullptr;
        }
        const std::lock_guard lock(valueMutex_);
        return value_ = std::move(unfinished->value);
    }

    mutable std::mutex buildMutex_;
    mutable std::mutex valueMutex_;
    mutable std::shared_ptr<Unfinished> unfinished_;
    mutable std::shared_ptr<T> value_;
};

} // namespace gridwright
