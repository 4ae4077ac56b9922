// Compiles a block program to the scripts' bytecode, by way of their language.
#pragma once

#include <gridwright/scenario/blocks.h>

namespace gridwright {

/// A brain's variable as its author wrote it. A block program's are kept apart from the names of the language.
std::string variableName(const std::string& global);

/// A script that does the same. The program must pass `checkBlocks`. Blocks other than operands are numbered from 1 as
/// they are read, and each has the line of its number.
std::string translateBlocks(const BlockProgram& program);

/// Empty if there is no block of that number.
BlockPath blockAtLine(const BlockProgram& program, int line);

} // namespace gridwright
