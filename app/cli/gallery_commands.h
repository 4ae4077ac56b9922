// The commands that list the pattern gallery and run its experiments.
#pragma once

#include "app/cli/command.h"

namespace gridwright::cli {

Command patternsCommand();
Command experimentCommand();

} // namespace gridwright::cli
