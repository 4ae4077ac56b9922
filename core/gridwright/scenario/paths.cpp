#include <gridwright/scenario/paths.h>

#include <gridwright/base/text.h>

#include <unordered_set>

namespace gridwright {
namespace {

template <typename Thing>
Status checkIds(const std::vector<Thing>& things, std::string_view kind) {
    std::unordered_set<std::uint32_t> ids(things.size());
    for (const Thing& thing : things)
        if (!thing.id || !ids.insert(thing.id.value).second)
            return Error{concat(kind, " \"", thing.name, "\" needs an id of its own")};
    return {};
}

Status checkProfile(const Profile& profile) {
    if (profile.gap < 1 || profile.gap > maxGap)
        return Error{concat("the gap of \"", profile.name, "\" must be from 1 to ", maxGap)};
    for (const auto& [terrain, cost] : profile.costs)
        if (cost < 0 || cost > maxCost)
            return Error{concat("the costs of \"", profile.name, "\" must be from 0.01 to 1000, or blocked")};
    return {};
}

} // namespace

std::optional<PathRequest> Query::request() const {
    if (!start || !goal) return std::nullopt;
    return PathRequest{*start, *goal, via, partial};
}

Mover Paths::moverOf(const Query& query) const {
    const Profile* profile = findById(profiles, query.profile);
    return {profile ? *profile : Profile{}, query.agentSize};
}

Status checkQuery(Query query, const Paths& paths, Rect bounds) {
    std::string fault;
    query.forEachStop([&](Cell cell) {
        if (!bounds.contains(cell))
            fault = concat("has the cell ", toString(cell), " outside the ", toString(bounds.size()), " map");
    });
    if (query.agentSize < 1 || query.agentSize > maxAgentSize)
        fault = concat("needs an agent size from 1 to ", maxAgentSize);
    if (query.profile && !findById(paths.profiles, query.profile)) fault = "names a profile that does not exist";
    if (fault.empty()) return {};
    return Error{concat("query \"", query.name, "\" ", fault)};
}

Status checkPaths(const Paths& paths, Rect bounds) {
    if (paths.queries.empty()) return Error{"a scenario needs at least one query"};
    if (paths.searches.size() > maxSearches) return Error{concat("at most ", maxSearches, " searches can race")};
    for (const Status& checked : {checkIds(paths.queries, "query"), checkIds(paths.profiles, "profile")})
        if (!checked) return checked;
    for (const Query& query : paths.queries)
        if (auto checked = checkQuery(query, paths, bounds); !checked) return checked;
    for (const SearchOptions& search : paths.searches)
        if (auto checked = checkOptions(search); !checked) return checked;
    for (const Profile& profile : paths.profiles)
        if (auto checked = checkProfile(profile); !checked) return checked;
    return {};
}

Paths reframed(Paths paths, Rect area) {
    if (area.empty()) return paths; // No stop fits, and such a map is refused.
    for (Query& query : paths.queries)
        query.forEachStop([&](Cell& cell) { cell = area.clamp(cell) - area.origin(); });
    return paths;
}

} // namespace gridwright
