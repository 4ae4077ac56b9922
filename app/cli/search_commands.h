// The commands that find paths.
#pragma once

#include "app/cli/command.h"

namespace gridwright::cli {

Command pathCommand();
Command benchCommand();

} // namespace gridwright::cli
