// The commands that describe and convert files.
#pragma once

#include "app/cli/command.h"

namespace gridwright::cli {

Command infoCommand();
Command convertCommand();

} // namespace gridwright::cli
