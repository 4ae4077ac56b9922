#include <gridwright/scenario/blocks.h>

#include <gridwright/base/text.h>
#include <gridwright/script/program.h>

#include <cmath>

namespace gridwright {
namespace {

Status checkText(const CodeBlock& block) {
    const std::vector<std::string_view>& choices = blockInfo(block.kind).choices;
    if (!choices.empty() && std::ranges::count(choices, block.text) == 0)
        return Error{concat("expected ", listChoices(choices), ", not '", block.text, '\'')};
    if (block.kind == BlockKind::Number && !std::isfinite(parseNumber<double>(block.text).value_or(NAN)))
        return Error{concat('\'', block.text, "' is not a number such as 2 or 0.5")};
    const bool named = block.kind == BlockKind::Set || block.kind == BlockKind::Variable;
    if (named && (block.text.empty() || !script::isVariableName('$' + block.text)))
        return Error{concat('\'', block.text, "' cannot name a variable: use letters, digits and _")};
    return {};
}

Status checkList(const std::vector<CodeBlock>& blocks, bool operands, int depth) {
    for (const CodeBlock& block : blocks) {
        if (depth > BlockProgram::maxDepth)
            return Error{concat("blocks nest at most ", BlockProgram::maxDepth, " deep")};
        const auto refuse = [&](const std::string& cause) {
            return Error{concat("a '", blockNames[static_cast<std::size_t>(block.kind)], "' block: ", cause)};
        };
        const std::size_t sockets = blockInfo(block.kind).operands;
        if (isOperand(block.kind) != operands)
            return refuse(operands ? "it is not an operand" : "it is only an operand");
        if (block.operands.size() != sockets) return refuse(concat("it takes ", sockets, " operands"));
        if ((!block.body.empty() && !isNesting(block.kind)) ||
            (!block.otherwise.empty() && block.kind != BlockKind::If))
            return refuse("it cannot hold those blocks");
        if (const Status text = checkText(block); !text) return refuse(text.error().message);
        for (const std::vector<CodeBlock>* inner : {&block.operands, &block.body, &block.otherwise})
            if (auto status = checkList(*inner, inner == &block.operands, depth + 1); !status) return status;
    }
    return {};
}

} // namespace

const BlockInfo& blockInfo(BlockKind kind) {
    static const std::array<BlockInfo, blockNames.size()> kinds{{
        {"move %1 forward", "Walks that many cells ahead, or up to a wall", 1},
        {"turn %t", "Turns on the spot", 0, "left", {"left", "right", "around"}},
        {"go to %1 , %2", "Finds a path to the cell, and walks it", 2},
        {"wait %1 seconds", "Does nothing for a while", 1},
        {"say %1", "Shows a speech bubble", 1},
        {"set %t to %1", "Gives a variable a value. Each starts at 0", 1, "count"},
        {"repeat %1 times", "Runs its blocks that many times", 1},
        {"while %1", "Runs its blocks for as long as the condition holds", 1},
        {"if %1", "Runs its first blocks if the condition holds, or else the others", 1},
        {"%t", "A number", 0, "1"},
        {"\"%t\"", "A piece of text", 0, "Hello"},
        {"%t", "The value of a variable", 0, "count"},
        {"%1 %t %2", "Arithmetic. + also joins text", 2, "+", {"+", "-", "*", "/", "%"}},
        {"%1 %t %2", "Compares two values", 2, "<", {"<", "<=", "=", "!=", ">=", ">"}},
        {"%1 %t %2", "Joins two conditions", 2, "and", {"and", "or"}},
        {"not %1", "Holds when the condition does not", 1},
        {"wall %t", "Whether a step that way is barred", 0, "ahead", {"ahead", "left", "right", "behind"}},
        {"on %t", "Whether the agent stands on the terrain of that name", 0, "road"},
    }};
    return kinds[static_cast<std::size_t>(kind)];
}

CodeBlock makeBlock(BlockKind kind) {
    using enum BlockKind;
    CodeBlock block{kind, std::string(blockInfo(kind).text)};
    const bool tests = kind == While || kind == If || kind == Logic || kind == Not;
    while (block.operands.size() < blockInfo(kind).operands)
        block.operands.push_back(makeBlock(tests ? Wall : kind == Say ? Text : Number));
    return block;
}

std::vector<const CodeBlock*> blocksAlong(const BlockProgram& program, const BlockPath& path) {
    std::vector<const CodeBlock*> along;
    for (const auto [index, which] : path) {
        const auto& list = along.empty() ? program.blocks : blocksIn(*along.back(), which);
        if (index >= list.size()) break;
        along.push_back(&list[index]);
    }
    return along;
}

Status checkBlocks(const BlockProgram& program) {
    return checkList(program.blocks, false, 1);
}

} // namespace gridwright
