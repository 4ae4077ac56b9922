// The names that a scenario's code may give in quotes, for checking and for completing them.
#pragma once

#include <gridwright/scenario/scenario.h>

namespace gridwright {

/// By the name of the script API's parameter that takes them, such as "place", "door" or "event". Each list is sorted.
/// Of the events it has only those that the simulation sends to brains, apart from keys.
using QuotedNames = std::map<std::string, std::vector<std::string>, std::less<>>;

QuotedNames quotedNamesOf(const Scenario& scenario);

} // namespace gridwright
