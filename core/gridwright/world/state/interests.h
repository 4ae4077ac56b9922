// The events that cost time to find, and so are looked for only on behalf of those who wait for them.
#pragma once

#include <gridwright/chart/model/chart.h>

namespace gridwright {

enum class Interest : std::uint8_t { Sight, Sound, Zones, Touch };

struct Interests {
    std::uint8_t bits = 0;

    /// What an event descriptor waits for, as in "seen", "entered.vault" or "*".
    static Interests of(std::string_view descriptor) {
        using enum Interest;
        constexpr std::array<std::pair<std::string_view, Interest>, 6> events{{{"seen", Sight},
                                                                               {"lost", Sight},
                                                                               {"heard", Sound},
                                                                               {"entered", Zones},
                                                                               {"left", Zones},
                                                                               {"touched", Touch}}};
        Interests found;
        for (const auto& [event, interest] : events)
            if (matchesEvent(descriptor, event) || matchesEvent(event, descriptor))
                found.bits |= 1 << static_cast<int>(interest);
        return found;
    }

    bool has(Interest interest) const { return (bits >> static_cast<int>(interest) & 1) != 0; }
    void add(Interests other) { bits |= other.bits; }
};

} // namespace gridwright
