// How many operands lie on the stack at each instruction.
#pragma once

#include <gridwright/script/bytecode/bytecode.h>

namespace gridwright::script {

/// By address, before the instruction runs. It is -1 where no path leads.
std::vector<int> stackHeights(const Function& function);

} // namespace gridwright::script
