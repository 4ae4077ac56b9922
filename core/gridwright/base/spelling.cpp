#include <gridwright/base/spelling.h>

#include <gridwright/base/text.h>

namespace gridwright {

std::size_t editDistance(std::string_view a, std::string_view b, std::size_t limit) {
    const auto same = [&](std::size_t i, std::size_t j) { return equalIgnoringCase(a.substr(i, 1), b.substr(j, 1)); };
    if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > limit) return limit + 1;
    while (!a.empty() && !b.empty() && same(0, 0)) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    if (a.empty() || b.empty()) return std::max(a.size(), b.size());
    if (limit == 0) return 1;

    // `limit` is small, so trying each kind of edit at the first difference is quicker than filling a table.
    const auto after = [&](std::size_t i, std::size_t j) { return editDistance(a.substr(i), b.substr(j), limit - 1); };
    const bool swapped = a.size() > 1 && b.size() > 1 && same(0, 1) && same(1, 0);
    return 1 + std::min({after(1, 1), after(1, 0), after(0, 1), swapped ? after(2, 2) : limit});
}

} // namespace gridwright
