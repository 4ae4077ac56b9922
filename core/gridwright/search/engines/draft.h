// How a SearchMap's derived data is made. Only the code that makes some needs this.
#pragma once

#include <gridwright/search/engines/instalments.h>
#include <gridwright/search/search_map.h>

namespace gridwright {

/// `T(map)` is empty and cheap, and its `build(map)` fills it.
template <typename T>
struct Derived<T>::Draft {
    explicit Draft(const SearchMap& map) : value(new std::remove_const_t<T>(map)), work(value->build(map)) {}

    std::shared_ptr<std::remove_const_t<T>> value;
    Instalments work;
};

template <typename T>
std::shared_ptr<T> Derived<T>::get(const SearchMap& map, Progress& progress) const {
    const std::lock_guard making(draftMutex_);
    return workOn(map, [&](Instalments& work) { return work.finish(progress); });
}

template <typename T>
std::shared_ptr<T> Derived<T>::advance(const SearchMap& map) const {
    const std::unique_lock making(draftMutex_, std::try_to_lock);
    return making ? workOn(map, [](Instalments& work) { return work.advance(); }) : peek();
}

template <typename T>
template <typename Work>
std::shared_ptr<T> Derived<T>::workOn(const SearchMap& map, Work work) const {
    if (auto value = peek()) return value;
    // Taken out meanwhile, so that one which runs out of memory is dropped.
    auto draft = draft_ ? std::move(draft_) : std::make_shared<Draft>(map);
    if (!work(draft->work)) {
        draft_ = std::move(draft);
        return nullptr;
    }
    const std::lock_guard lock(valueMutex_);
    return value_ = std::move(draft->value);
}

} // namespace gridwright
