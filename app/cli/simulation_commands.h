// The commands that run and check scripts and scenarios.
#pragma once

#include "app/cli/command.h"

namespace gridwright::cli {

Command scriptCommand();
Command runCommand();
Command checkCommand();

} // namespace gridwright::cli
