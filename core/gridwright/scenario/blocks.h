// Block programs: behaviour that is put together from blocks, and not typed.
#pragma once

#include <gridwright/base/id.h>
#include <gridwright/scenario/field.h>
#include <gridwright/time/duration.h>

#include <span>
#include <vector>

namespace gridwright {

enum class BlockKind : std::uint8_t {
    // Actions.
    Move,
    Turn,
    GoTo,
    Wait,
    Say,
    Set,
    // These hold other blocks.
    Repeat,
    While,
    If,
    // Operands.
    Number,
    Text,
    Variable,
    Calculate,
    Compare,
    Logic,
    Not,
    Wall,
    OnTerrain,
};

inline constexpr std::array<std::string_view, 18> blockNames{
    "move",   "turn", "go-to",    "wait",      "say",     "set",   "repeat", "while", "if",
    "number", "text", "variable", "calculate", "compare", "logic", "not",    "wall",  "on-terrain"};

constexpr bool isOperand(BlockKind kind) {
    return kind >= BlockKind::Number;
}
constexpr bool isNesting(BlockKind kind) {
    return kind >= BlockKind::Repeat && kind <= BlockKind::If;
}

/// What a palette and an editor need to know of a kind.
struct BlockInfo {
    std::string_view label; ///< "%1" and "%2" stand for its operands, and "%t" for its text.
    std::string_view job;
    std::size_t operands = 0;
    std::string_view text;                 ///< What a new block's text is.
    std::vector<std::string_view> choices; ///< If there are any, the text must be one of them.
};

const BlockInfo& blockInfo(BlockKind kind);

/// A block with all that it holds.
struct CodeBlock {
    BlockKind kind = BlockKind::Move;
    std::string text;                 ///< A number, a name, a phrase, or one of the kind's choices.
    std::vector<CodeBlock> operands;  ///< As many as the kind takes.
    std::vector<CodeBlock> body;      ///< Of a nesting block.
    std::vector<CodeBlock> otherwise; ///< Of an If.

    bool operator==(const CodeBlock&) const = default;
};

/// Makes a block with its default text and default operands, so that every program is complete.
CodeBlock makeBlock(BlockKind kind);

/// A brain. Each agent that has it runs it from the top, with variables of its own.
struct BlockProgram {
    static constexpr std::string_view kind = "block program";
    static constexpr std::size_t limit = 1000;
    static constexpr int maxDepth = 40;

    Id<BlockProgram> id;
    std::string name;
    Duration delay = oneSecond / 5;
    std::vector<CodeBlock> blocks;

    bool operator==(const BlockProgram&) const = default;
};

constexpr void describeFields(Of<BlockProgram>, auto field) {
    describeIdAndName<BlockProgram>(field);
    field(&BlockProgram::delay, "delay", "Delay", "After each action. With none, it runs one a tick",
          Field::AlwaysSaved);
    field(&BlockProgram::blocks, "blocks", "Blocks", Field::AlwaysSaved);
}

/// The lists of blocks that a block holds. A program's own list is a `Body`.
enum class BlockList : std::uint8_t { Body, Otherwise, Operands };

template <typename Block>
auto& blocksIn(Block& block, BlockList list) {
    return list == BlockList::Body ? block.body : list == BlockList::Otherwise ? block.otherwise : block.operands;
}

/// A block's place in its parent, or in the program.
struct BlockPlace {
    std::size_t index = 0;
    BlockList list = BlockList::Body;

    bool operator==(const BlockPlace&) const = default;
};

/// From the outermost block inwards. The last index may be the size of its list, for the gap after the last block.
using BlockPath = std::vector<BlockPlace>;

/// The block at each depth of the path. The list ends early where the path leads to no block.
std::vector<const CodeBlock*> blocksAlong(const BlockProgram& program, const BlockPath& path);

/// Gives the first fault: a missing operand, a block in the wrong place, a bad text, or nesting that is too deep.
Status checkBlocks(const BlockProgram& program);

} // namespace gridwright
