// Every change to a scenario is one of these values.
#pragma once

#include <gridwright/scenario/item_edits.h>
#include <gridwright/scenario/map_edits.h>

#include <any>

namespace gridwright {

struct Batch;
Result<Change> exchange(Scenario& scenario, Batch& batch);

/// A plain struct that has an `exchange(scenario, edit)`. That validates the edit, swaps what the edit holds with what
/// the scenario holds, and so leaves the edit as its own inverse.
template <typename Kind>
concept EditKind = requires(Scenario& scenario, Kind& edit) { gridwright::exchange(scenario, edit); };

/// Holds an edit of any kind. A std::variant of them all would be slow to compile in every file that submits one.
class Edit {
public:
    /// An edit that changes nothing.
    Edit();
    template <EditKind Kind>
    Edit(Kind edit) : value_(std::move(edit)), exchange_(exchangeAs<Kind>) {}

    /// Null if it is of another kind.
    template <EditKind Kind>
    const Kind* as() const {
        return std::any_cast<Kind>(&value_);
    }

    /// Calls the held edit's `exchange`. Other code should call `applyEdit`.
    Result<Change> exchangeWith(Scenario& scenario) { return exchange_(scenario, value_); }

private:
    template <typename Kind>
    static Result<Change> exchangeAs(Scenario& scenario, std::any& edit) {
        return gridwright::exchange(scenario, *std::any_cast<Kind>(&edit));
    }

    std::any value_;
    Result<Change> (*exchange_)(Scenario&, std::any&);
};

/// Several edits that succeed or fail as one.
struct Batch {
    std::vector<Edit> edits;
};

/// Applies `edit` and turns it into its inverse, so applying it again undoes it. On an error neither is changed.
Result<Change> applyEdit(Scenario& scenario, Edit& edit);

} // namespace gridwright
