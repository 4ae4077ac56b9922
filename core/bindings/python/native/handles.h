// The library's handles as Python capsules, which destroy them when the last reference goes.
#pragma once

#include "objects.h"

#include <string>
#include <thread>

namespace gridwright::python {

/// The name of its capsules, and how to destroy it.
template <typename T>
struct Kind;
template <>
struct Kind<gw_map> {
    static constexpr const char* name = "map";
    static constexpr auto destroy = gw_map_destroy;
};
template <>
struct Kind<gw_pathfinder> {
    static constexpr const char* name = "pathfinder";
    static constexpr auto destroy = gw_pathfinder_destroy;
};
template <>
struct Kind<gw_chart> {
    static constexpr const char* name = "chart";
    static constexpr auto destroy = gw_chart_destroy;
};
template <>
struct Kind<gw_simulation> {
    static constexpr const char* name = "simulation";
    static constexpr auto destroy = gw_simulation_destroy;
};

template <typename T>
concept Handle = requires { Kind<T>::name; };

/// What a capsule holds.
template <Handle T>
struct Held {
    T handle;
    std::thread::id user;
    int claims = 0;
    std::string recorded; ///< The bytes of a simulation's recording that Python has yet to write.
};

template <Handle T>
Object capsuleOf(T handle) {
    const auto destroy = [](PyObject* capsule) {
        const std::unique_ptr<Held<T>> held(static_cast<Held<T>*>(PyCapsule_GetPointer(capsule, Kind<T>::name)));
        Kind<T>::destroy(held->handle);
    };
    return own(PyCapsule_New(new Held<T>{handle}, Kind<T>::name, destroy));
}

/// Keeps other threads off a handle. The library does so during a call, but its results are read after that, and the
/// next call frees them.
template <Handle T>
class Claim {
public:
    explicit Claim(PyObject* capsule) : held_(static_cast<Held<T>*>(PyCapsule_GetPointer(capsule, Kind<T>::name))) {
        if (!held_) throw Raised();
        if (held_->claims > 0 && held_->user != std::this_thread::get_id())
            fail(GW_BUSY, (std::string("another thread is using this ") + Kind<T>::name).c_str());
        held_->user = std::this_thread::get_id();
        ++held_->claims;
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() { --held_->claims; }

    operator T() const { return held_->handle; }
    Held<T>* operator->() const { return held_; }

private:
    Held<T>* held_;
};

} // namespace gridwright::python
