#include <gridwright/chart/model/chart.h>

#include <gridwright/base/text.h>

#include <cmath>

namespace gridwright {

ChartRect ChartRect::united(const ChartRect& other) const {
    const int left = std::min(x, other.x);
    const int top = std::min(y, other.y);
    return {left, top, std::max(right(), other.right()) - left, std::max(bottom(), other.bottom()) - top};
}

bool ChartRect::overlaps(const ChartRect& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
}

constexpr std::string_view bendAttribute = "gridwright:bend";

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

const ChartState* Chart::stateNamed(std::string_view stateName) const {
    const auto found = std::ranges::find(states, stateName, &ChartState::name);
    return found == states.end() || stateName.empty() ? nullptr : &*found;
}

const ChartFile* Chart::file(std::string_view path) const {
    const auto found = std::ranges::find(files, path, &ChartFile::path);
    return found == files.end() ? nullptr : &*found;
}

std::optional<std::chrono::milliseconds> parseDelay(std::string_view text) {
    constexpr double longest = 1e12; // Over thirty years.
    text = trimmed(text);
    const std::size_t unitStart = text.find_last_of("0123456789.") + 1;
    const std::string_view unit = trimmed(text.substr(unitStart));
    const auto number = parseNumber<double>(text.substr(0, unitStart));
    const bool seconds = equalIgnoringCase(unit, "s");
    if (!number || (!seconds && !equalIgnoringCase(unit, "ms") && (!unit.empty() || *number != 0))) return std::nullopt;
    const double count = *number * (seconds ? 1000 : 1);
    if (count < 0 || count > longest) return std::nullopt;
    return std::chrono::milliseconds(std::llround(count));
}

std::string_view descriptorStem(std::string_view descriptor) {
    if (descriptor == "*" || descriptor.ends_with(".*")) descriptor.remove_suffix(1);
    if (descriptor.ends_with('.')) descriptor.remove_suffix(1);
    return descriptor;
}

bool matchesEvent(std::string_view descriptor, std::string_view event) {
    const std::string_view stem = descriptorStem(descriptor);
    return stem.empty() || (event.starts_with(stem) && (event.size() == stem.size() || event[stem.size()] == '.'));
}

std::optional<std::string> resolveSource(std::string_view src, std::string_view from) {
    src = trimmed(src);
    if (src.starts_with("file:")) src.remove_prefix(5);
    if (src.find(':') != std::string_view::npos || src.starts_with('/') || src.starts_with('\\')) return std::nullopt;
    const std::string path = concat(from.substr(0, from.rfind('/') + 1), src);
    std::vector<std::string> parts;
    for (std::size_t start = 0; start < path.size();) {
        const std::size_t end = std::min(path.find_first_of("/\\", start), path.size());
        std::string part = path.substr(start, end - start);
        start = end + 1;
        if (part == "..") {
            if (parts.empty()) return std::nullopt;
            parts.pop_back();
        } else if (!part.empty() && part != ".") {
            parts.push_back(std::move(part));
        }
    }
    if (parts.empty()) return std::nullopt;
    return joinWords(parts, "/");
}

bool canContain(StateKind parent, StateKind child) {
    if (child == StateKind::Root) return false;
    if (parent == StateKind::Root) return !isPseudoState(child);
    if (parent == StateKind::Parallel) return child != StateKind::Initial && child != StateKind::Final;
    return parent == StateKind::State;
}

} // namespace gridwright
