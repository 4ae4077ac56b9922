// Finds the strings that source gives to the API as places, as in moveTo('home').
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gridwright {

struct PlaceName {
    std::string function;
    std::string name;
    int line = 0;
    int column = 0;
};

struct PlaceNames {
    std::vector<PlaceName> uses; ///< Only where the string is the whole argument.
    /// The functions that take a place and that the source may declare itself, so that a call may not be the API's.
    std::set<std::string> redefined;
};

/// `source` must compile.
PlaceNames findPlaceNames(std::string_view source);

} // namespace gridwright
