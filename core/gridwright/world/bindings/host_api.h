// The functions that the scenario declares and the game provides.
#pragma once

#include <gridwright/world/bindings/call.h>

namespace gridwright::api {

/// Gives the game's answer, or a recorded one. With neither, the function's stand-in takes the call over.
Value callHost(Call& call, std::size_t function);

} // namespace gridwright::api
