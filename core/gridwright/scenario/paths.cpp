#include <gridwright/scenario/paths.h>

#include <gridwright/base/text.h>

#include <set>

namespace gridwright {

Status checkPaths(const Paths& paths, Rect bounds) {
    if (paths.queries.empty()) return Error{"a scenario needs at least one query"};
    std::set<Id<Query>> ids;
    for (const Query& query : paths.queries) {
        if (!query.id || !ids.insert(query.id).second)
            return Error{concat("query \"", query.name, "\" needs an id of its own")};
        for (const auto& cell : {query.start, query.goal})
            if (cell && !bounds.contains(*cell))
                return Error{concat("query \"", query.name, "\" has the cell ", toString(*cell), " outside the ",
                                    toString(bounds.size()), " map")};
    }
    return {};
}

Paths reframed(Paths paths, Rect area) {
    for (Query& query : paths.queries)
        for (auto* cell : {&query.start, &query.goal})
            if (*cell) *cell = area.clamp(**cell) - area.origin();
    return paths;
}

} // namespace gridwright
