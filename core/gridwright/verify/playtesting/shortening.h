// Takes inputs and time out of a way to the goal, for as long as it still gets there.
#pragma once

#include <gridwright/base/progress.h>
#include <gridwright/verify/playtesting/player.h>

namespace gridwright {

/// Unless it is cancelled, the result does not reach the goal by its end without any one of its presses.
Attempt shorten(Attempt way, Player& player, const Progress& progress);

} // namespace gridwright
