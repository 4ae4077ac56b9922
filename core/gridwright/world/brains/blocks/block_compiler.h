// Compiles a block program to the scripts' bytecode, by way of their language.
#pragma once

#include <gridwright/scenario/blocks.h>

namespace gridwright {

/// A variable's name as its author wrote it. Block programs prefix their variables, to avoid the language's own names.
std::string variableName(const std::string& global);

/// Translates the program, which must pass `checkBlocks`, to a script. The nth statement block in reading order is on
/// line n.
std::string translateBlocks(const BlockProgram& program);

/// Empty if there is no block of that number.
BlockPath blockAtLine(const BlockProgram& program, int line);

} // namespace gridwright
