// The objects behind handles. No id is used twice, even for another kind, so a stale or wrong handle finds nothing.
#pragma once

#include "faults.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>

namespace gridwright::c {

inline std::uint64_t newHandleId() {
    // Far from the small numbers that a mistake would pass, and still exact in a double.
    static std::atomic<std::uint64_t> last = std::uint64_t{0x6777} << 32;
    return ++last;
}

/// The base of an object that serves one call at a time.
struct Exclusive {
    std::atomic<bool> inUse = false;
    std::atomic<std::thread::id> callingBack; ///< The thread whose callbacks may use it meanwhile.
};

/// What a call may do while the object is running a callback.
enum class InCallback : std::uint8_t { Refused, Allowed };

/// All objects of a type, which names itself in `Object::kind`.
template <typename Object>
class Handles {
public:
    static std::uint64_t add(std::shared_ptr<Object> object) {
        const std::uint64_t id = newHandleId();
        const std::lock_guard lock(table().mutex);
        table().objects.emplace(id, std::move(object));
        return id;
    }

    static void remove(std::uint64_t id) {
        std::shared_ptr<Object> object; // Freed after the lock is.
        const std::lock_guard lock(table().mutex);
        object = find(id);
        if constexpr (std::is_base_of_v<Exclusive, Object>)
            if (object->inUse) throw busy();
        table().objects.erase(id);
    }

    /// For an object that has locks of its own.
    static std::shared_ptr<Object> share(std::uint64_t id) {
        const std::lock_guard lock(table().mutex);
        return find(id);
    }

    /// The use of an `Exclusive` object for one call. It cannot be removed meanwhile.
    class Lease {
    public:
        explicit Lease(std::uint64_t id, InCallback inCallback = InCallback::Refused) {
            const std::lock_guard lock(table().mutex);
            object_ = find(id).get();
            nested_ = object_->inUse.exchange(true, std::memory_order_acquire);
            if (nested_ && (inCallback == InCallback::Refused || object_->callingBack != std::this_thread::get_id()))
                throw busy();
        }
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease() {
            if (!nested_) object_->inUse.store(false, std::memory_order_release);
        }

        Object& operator*() const { return *object_; }
        Object* operator->() const { return object_; }

    private:
        Object* object_;
        bool nested_;
    };

private:
    struct Table {
        std::mutex mutex;
        std::unordered_map<std::uint64_t, std::shared_ptr<Object>> objects;
    };

    /// Never destroyed, since a game may destroy its handles while the process exits.
    static Table& table() {
        static auto* const only = new Table;
        return *only;
    }

    static const std::shared_ptr<Object>& find(std::uint64_t id) {
        const auto found = table().objects.find(id);
        if (found == table().objects.end())
            throw Fault{GW_BAD_HANDLE, concat("that is no ", Object::kind, ", or it has been destroyed")};
        return found->second;
    }

    static Fault busy() {
        return {GW_BUSY, concat("the ", Object::kind, " is in use, on another thread or by the call that called back")};
    }
};

} // namespace gridwright::c
