// Search traces in the format of Posthoc, the Shortest Path Lab's visualiser: a list of events about nodes.
#pragma once

#include <gridwright/search/trace.h>

#include <span>

namespace gridwright {

/// Version 1.4.0, as JSON. `path` is empty when none was found.
std::string writePosthoc(const Trace& trace, Cell start, Cell goal, std::span<const Cell> path);

struct PosthocEvent {
    std::string type;
    std::string id;
    std::string parentId; ///< Empty for none.
    std::optional<double> x;
    std::optional<double> y;
    std::optional<double> g;
    std::optional<double> h;
    std::optional<double> f;
};

Result<std::vector<PosthocEvent>> readPosthocJson(std::string_view text);

struct ImportedTrace {
    std::unique_ptr<Trace> trace;
    Cell start;
    std::optional<Cell> goal;
    std::vector<Cell> path; ///< By the parents of the goal. Empty if it was not reached.
};

/// Every node must be a cell of the map, with its x and y in its first event.
Result<ImportedTrace> traceFromEvents(std::span<const PosthocEvent> events, Size mapSize, std::size_t byteLimit);

} // namespace gridwright
