// Finds the items that a reference can mean, so that it can be read, written and chosen by name.
#pragma once

#include <gridwright/scenario/scenario.h>

namespace gridwright {

struct ReferenceScope {
    explicit ReferenceScope(const Scenario& whole) : scenario(whole) {}
    /// For the references among the members of `owner`. A state is one of the chart that `owner` also refers to.
    ReferenceScope(const Scenario& whole, const auto& owner) : scenario(whole) {
        if constexpr (requires { owner.chart; }) chart = owner.chart;
    }

    template <typename Item>
    std::span<const Item> items() const {
        if constexpr (std::same_as<Item, Chart>) {
            return scenario.charts;
        } else if constexpr (std::same_as<Item, ChartState>) {
            const Chart* found = findById(scenario.charts, chart);
            return found ? std::span(found->states) : std::span<const Item>();
        } else if constexpr (HasListOf<World, Item>) {
            return itemsOf<Item>(scenario.world);
        } else if constexpr (HasListOf<Schedule, Item>) {
            return itemsOf<Item>(scenario.schedule);
        } else if constexpr (HasListOf<Testing, Item>) {
            return itemsOf<Item>(scenario.testing);
        } else {
            return itemsOf<Item>(scenario.paths);
        }
    }

    const Scenario& scenario;
    Id<Chart> chart;
};

/// What messages call an item of this kind.
template <typename Item>
inline constexpr std::string_view kindName = Item::kind;
template <>
inline constexpr std::string_view kindName<ChartState> = "state";
template <>
inline constexpr std::string_view kindName<Profile> = "profile";
template <>
inline constexpr std::string_view kindName<Query> = "query";

} // namespace gridwright
