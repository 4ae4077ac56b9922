// Finds the strings that source gives to the API as places, as in moveTo('home').
#pragma once

#include <gridwright/script/program.h>

namespace gridwright {

struct PlaceName {
    std::string function;
    std::string name;
    int line = 0;
    int column = 0;
};

/// Only where the string is the whole argument, and the function is a global. The caller must see whether some code
/// declares a global of that name, in place of the API's.
std::vector<PlaceName> findPlaceNames(const script::Program& program);

} // namespace gridwright
