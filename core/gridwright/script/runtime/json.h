// JSON as JavaScript reads and writes it, straight from and to the heap.
#pragma once

#include <gridwright/script/runtime/converter.h>

namespace gridwright::script {

/// Gives nothing for undefined and functions. With no `indent`, all is on one line.
std::optional<Text> writeJson(Converter& convert, Value value, TextView indent);
Value readJson(Heap& heap, Converter& convert, TextView json);

/// As a JSON string.
Text quoted(TextView text);

} // namespace gridwright::script
