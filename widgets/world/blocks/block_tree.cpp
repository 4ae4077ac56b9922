#include "widgets/world/blocks/block_tree.h"

#include <utility>

namespace gridwright {
namespace {

using List = BlockStep::List;

std::vector<CodeBlock>& listAt(BlockProgram& program, const BlockAddress& address) {
    std::vector<CodeBlock>* list = &program.blocks;
    for (std::size_t depth = 1; depth < address.size(); ++depth) {
        CodeBlock& parent = (*list)[address[depth - 1].index];
        const List inner = address[depth].list;
        list = inner == List::Body ? &parent.body : inner == List::Otherwise ? &parent.otherwise : &parent.operands;
    }
    return *list;
}

} // namespace

BlockAddress addressOf(const BlockPath& path) {
    BlockAddress address;
    for (const BlockPlace place : path)
        address.push_back({place.otherwise ? List::Otherwise : List::Body, place.index});
    return address;
}

bool isWithin(const BlockAddress& address, const BlockAddress& outer) {
    return address.size() >= outer.size() && std::equal(outer.begin(), outer.end(), address.begin());
}

CodeBlock& blockAt(BlockProgram& program, const BlockAddress& address) {
    return listAt(program, address)[address.back().index];
}

void putBlock(BlockProgram& program, const BlockAddress& address, CodeBlock block) {
    std::vector<CodeBlock>& list = listAt(program, address);
    if (address.back().list == List::Operands)
        list[address.back().index] = std::move(block);
    else
        list.insert(list.begin() + static_cast<std::ptrdiff_t>(address.back().index), std::move(block));
}

CodeBlock takeBlock(BlockProgram& program, const BlockAddress& address) {
    std::vector<CodeBlock>& list = listAt(program, address);
    const std::size_t index = address.back().index;
    if (address.back().list == List::Operands) {
        const CodeBlock usual = makeBlock(blockAt(program, {address.begin(), address.end() - 1}).kind);
        return std::exchange(list[index], usual.operands[index]);
    }
    CodeBlock taken = std::move(list[index]);
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
    return taken;
}

BlockAddress moveBlock(BlockProgram& program, const BlockAddress& from, BlockAddress to) {
    // Taking a block out moves up those after it, and the target may be among them or inside one.
    const std::size_t depth = from.size() - 1;
    if (from.back().list != List::Operands && to.size() > depth && isWithin(to, {from.begin(), from.end() - 1}) &&
        to[depth].list == from.back().list && to[depth].index > from.back().index)
        --to[depth].index;
    putBlock(program, to, takeBlock(program, from));
    return to;
}

} // namespace gridwright
