// Compiles a block program to the scripts' bytecode, by way of their language.
#pragma once

#include <gridwright/scenario/blocks.h>
#include <gridwright/script/program.h>

namespace gridwright {

/// Keeps a program's variables apart from the names of the language and the API.
inline constexpr char blockVariablePrefix = '$';

struct BlockSource {
    std::string text;             ///< A script that does the same, with one block on a line.
    std::vector<BlockPath> lines; ///< For each line, the block that it belongs to. Empty for none.
};

/// The program must pass `checkBlocks`.
BlockSource translateBlocks(const BlockProgram& program);

} // namespace gridwright
