// Finds, moves and removes the blocks of a program. Every socket keeps an operand, so the program stays complete.
#pragma once

#include <gridwright/scenario/blocks.h>

namespace gridwright {

struct BlockStep {
    enum class List : std::uint8_t { Body, Otherwise, Operands };

    List list = List::Body;
    std::size_t index = 0;

    bool operator==(const BlockStep&) const = default;
};

/// As a BlockPath, but it also reaches operands, and the gap after a list's last block.
using BlockAddress = std::vector<BlockStep>;

BlockAddress addressOf(const BlockPath& path);
bool isWithin(const BlockAddress& address, const BlockAddress& outer);

/// The block must exist.
CodeBlock& blockAt(BlockProgram& program, const BlockAddress& address);

/// An operand replaces the one that is there, and any other block goes before it.
void putBlock(BlockProgram& program, const BlockAddress& address, CodeBlock block);
/// An operand leaves the socket's usual one behind.
CodeBlock takeBlock(BlockProgram& program, const BlockAddress& address);
/// `to` must not lie within `from`. Returns where the block ends up.
BlockAddress moveBlock(BlockProgram& program, const BlockAddress& from, BlockAddress to);

} // namespace gridwright
