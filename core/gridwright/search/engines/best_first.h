// The one step that all best-first searches share. They differ only by policy.
#pragma once

#include <gridwright/search/engines/engine.h>

namespace gridwright {

/// `Policy` supplies `takeBest()`, which is empty when nothing is open, `cellOf`, `isGoal` and `expand`.
template <typename Policy>
class BestFirst : public Policy {
public:
    using Policy::Policy;

    template <typename Observer>
    Outcome step(Observer observer, std::int64_t& expanded) {
        const auto node = this->takeBest();
        if (!node) return Outcome::Unreachable;
        ++expanded;
        if constexpr (Observer::watching) {
            observer.step(this->cellOf(*node));
            observer.close(this->cellOf(*node));
        }
        if (this->isGoal(*node)) return Outcome::Found;
        this->expand(*node, observer);
        return Outcome::Running;
    }
};

template <typename Policy, typename... Arguments>
std::unique_ptr<Engine> makeBestFirst(Arguments&&... arguments) {
    return std::make_unique<EngineOf<BestFirst<Policy>>>(std::forward<Arguments>(arguments)...);
}

} // namespace gridwright
