#include <gridwright/chart/model/arrow_bend.h>

#include <gridwright/base/text.h>

namespace gridwright {
namespace {

constexpr std::string_view bendAttribute = "gridwright:bend";

} // namespace

std::optional<ChartPoint> bendOf(const ChartTransition& transition) {
    const std::vector<std::string> words = splitWords(transition.attributes[bendAttribute]);
    if (words.size() != 2) return std::nullopt;
    const auto x = parseNumber<int>(words[0]);
    const auto y = parseNumber<int>(words[1]);
    const auto usable = [](const auto& number) {
        return number && *number >= -maxChartCoordinate && *number <= maxChartCoordinate;
    };
    return usable(x) && usable(y) ? std::optional(ChartPoint{*x, *y}) : std::nullopt;
}

void setBend(ChartTransition& transition, std::optional<ChartPoint> bend) {
    if (bend)
        transition.attributes.set(bendAttribute, concat(bend->x, ' ', bend->y));
    else
        transition.attributes.take(bendAttribute);
}

std::optional<ChartPoint> bendInScene(const ChartTransition& transition, ChartRect source) {
    const auto bend = bendOf(transition);
    return bend ? std::optional(source.topLeft() + *bend) : std::nullopt;
}

} // namespace gridwright
