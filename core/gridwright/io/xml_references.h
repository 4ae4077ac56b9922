// Checks XML's character references, which pugixml does not. A bad one would silently change the text.
#pragma once

#include <gridwright/base/result.h>

#include <string_view>

namespace gridwright {

/// Refuses a reference to no character: pugixml ends a value at "&#0;", and makes invalid UTF-8 of "&#xD83D;".
Status checkCharacterReferences(std::string_view xml);

} // namespace gridwright
