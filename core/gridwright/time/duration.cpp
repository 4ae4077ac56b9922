#include <gridwright/time/duration.h>

#include <gridwright/base/text.h>

#include <cmath>
#include <utility>

namespace gridwright {

std::optional<Duration> fromSeconds(double seconds) {
    if (std::isnan(seconds) || seconds < 0 || seconds > toSeconds(maxDuration)) return std::nullopt;
    return Duration(std::llround(seconds * static_cast<double>(oneSecond.count())));
}

Result<Duration> parseDuration(std::string_view text) {
    static constexpr std::array<std::pair<std::string_view, double>, 4> units{
        {{"ms", 0.001}, {"s", 1}, {"min", 60}, {"h", 3600}}};
    text = trimmed(text);
    const std::size_t unitStart = text.find_last_of("0123456789.") + 1;
    const auto number = parseNumber<double>(text.substr(0, unitStart));
    for (const auto& [unit, seconds] : units) {
        if (!number || !equalIgnoringCase(trimmed(text.substr(unitStart)), unit)) continue;
        if (const auto duration = fromSeconds(*number * seconds)) return *duration;
        return Error{concat("the duration '", text, "' must be from 0s to ", formatDuration(maxDuration))};
    }
    return Error{concat("'", text, "' is not a duration: write a number and a unit, as in 250ms or 2.5s")};
}

std::string formatDuration(Duration duration) {
    std::array<char, 32> digits{};
    const double seconds = std::round(toSeconds(duration) * 1e6) / 1e6;
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(), seconds, std::chars_format::fixed).ptr;
    return std::string(digits.data(), end) + 's';
}

} // namespace gridwright
