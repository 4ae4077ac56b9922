// Compiles a block program to the scripts' bytecode, by way of their language.
#pragma once

#include <gridwright/scenario/blocks.h>
#include <gridwright/script/program.h>

namespace gridwright {

/// A brain's variable as its author wrote it. A block program's are kept apart from the names of the language.
std::string variableName(const std::string& global);

/// Whether the lines of the program with that title are the numbers of blocks.
inline bool isBlockProgram(std::string_view title) {
    return title.starts_with(BlockProgram::kind);
}

/// Blocks other than operands are numbered from 1 as they are read, and each has the line of that number.
struct BlockSource {
    std::string text;             ///< A script that does the same.
    std::vector<BlockPath> lines; ///< For each line, its block.
};

/// The program must pass `checkBlocks`.
BlockSource translateBlocks(const BlockProgram& program);

} // namespace gridwright
