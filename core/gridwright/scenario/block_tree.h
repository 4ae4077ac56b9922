// Finds, moves and removes the blocks of a program. Every socket keeps an operand, so the program stays complete.
#pragma once

#include <gridwright/scenario/blocks.h>

namespace gridwright {

/// Whether the path leads to an operand.
bool isSocket(const BlockPath& path);
/// Whether `path` is `outer`, or leads into it.
bool isWithin(const BlockPath& path, const BlockPath& outer);

/// The block must exist.
CodeBlock& blockAt(BlockProgram& program, const BlockPath& path);

/// Where a new statement block goes: after the selected block, or inside it if its body is empty. With nothing
/// selected, it goes at the end of the program.
BlockPath placeAfter(const BlockProgram& program, BlockPath selected);

/// An operand replaces the one at `path`. Any other block is inserted there.
void putBlock(BlockProgram& program, const BlockPath& path, CodeBlock block);
/// Removes a block. A socket gets its default operand back.
CodeBlock takeBlock(BlockProgram& program, const BlockPath& path);
/// `to` must not lie within `from`. Returns where the block ends up.
BlockPath moveBlock(BlockProgram& program, const BlockPath& from, BlockPath to);

} // namespace gridwright
