// The names in a chart, of states and of events: which are allowed, which are free, and changing one everywhere.
#pragma once

#include <gridwright/base/result.h>
#include <gridwright/chart/model/chart.h>

#include <map>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace gridwright {

/// Whether the text has only letters, digits, "_", "-", "." and those in `extra`. Anything beyond ASCII counts as a
/// letter.
bool hasOnlyNameCharacters(std::string_view text, std::string_view extra = {});

/// Fails unless SCXML allows the name as a state's id, and no state of the chart has it.
Status checkStateName(const Chart& chart, const std::string& name);

/// Makes names that no state has.
class StateNamer {
public:
    explicit StateNamer(const Chart& chart) { avoid(chart); }

    void avoid(const Chart& chart);
    /// Replaces any number at the end of `like` with the lowest free one: "Door7" may give "Door1".
    std::string next(std::string like);

private:
    std::unordered_set<std::string> taken_;
    std::map<std::string, int> lastNumbers_;
};

using StateRenames = std::map<std::string, std::string, std::less<>>;

/// Rewrites targets, `initial`, `In('name')` and `done.state.name`, but not the states' own names.
void renameReferences(Chart& chart, const StateRenames& renames);
/// Also rewrites the references to it. It changes nothing if it fails.
Status renameState(Chart& chart, StateId state, const std::string& name);

/// Rewrites descriptors, `raise` and `send`. Renaming "door" also renames "door.open", so what matched still does.
Status renameEvent(Chart& chart, const std::string& from, const std::string& to);
/// Every event that the chart names, sorted.
std::vector<std::string> eventNames(const Chart& chart);

} // namespace gridwright
