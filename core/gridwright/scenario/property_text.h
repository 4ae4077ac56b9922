// A property's value as one line of text, for people to read and type.
#pragma once

#include <gridwright/scenario/level_objects.h>

namespace gridwright {

/// `12`, `true`, the cell `3,4`, the reference `@gate`, the list `[1; 2]`, or else text. Text and names may be in
/// double quotes, with \", \\, \n, \r and \t inside.
Result<Property> parseProperty(std::string_view text);

/// What `parseProperty` reads as the same value. It has quotes only where they are needed.
std::string formatProperty(const Property& property);

} // namespace gridwright
