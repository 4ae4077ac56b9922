// The command that drives one statechart with a list of events and waits.
#pragma once

#include "app/cli/command.h"

namespace gridwright::cli {

Command chartCommand();

} // namespace gridwright::cli
