#include <gridwright/scenario/block_tree.h>

#include <utility>

namespace gridwright {
namespace {

std::vector<CodeBlock>& listAt(BlockProgram& program, const BlockPath& path) {
    std::vector<CodeBlock>* list = &program.blocks;
    for (std::size_t depth = 1; depth < path.size(); ++depth)
        list = &blocksIn((*list)[path[depth - 1].index], path[depth].list);
    return *list;
}

} // namespace

bool isSocket(const BlockPath& path) {
    return !path.empty() && path.back().list == BlockList::Operands;
}

bool isWithin(const BlockPath& path, const BlockPath& outer) {
    return path.size() >= outer.size() && std::equal(outer.begin(), outer.end(), path.begin());
}

CodeBlock& blockAt(BlockProgram& program, const BlockPath& path) {
    return listAt(program, path)[path.back().index];
}

BlockPath placeAfter(const BlockProgram& program, BlockPath selected) {
    while (isSocket(selected))
        selected.pop_back();
    if (selected.empty()) return {{program.blocks.size()}};
    if (const CodeBlock& block = *blocksAlong(program, selected).back(); isNesting(block.kind) && block.body.empty())
        selected.emplace_back();
    else
        ++selected.back().index;
    return selected;
}

void putBlock(BlockProgram& program, const BlockPath& path, CodeBlock block) {
    std::vector<CodeBlock>& list = listAt(program, path);
    if (isSocket(path))
        list[path.back().index] = std::move(block);
    else
        list.insert(list.begin() + static_cast<std::ptrdiff_t>(path.back().index), std::move(block));
}

CodeBlock takeBlock(BlockProgram& program, const BlockPath& path) {
    std::vector<CodeBlock>& list = listAt(program, path);
    const std::size_t index = path.back().index;
    if (isSocket(path)) {
        const CodeBlock usual = makeBlock(blockAt(program, {path.begin(), path.end() - 1}).kind);
        return std::exchange(list[index], usual.operands[index]);
    }
    CodeBlock taken = std::move(list[index]);
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
    return taken;
}

BlockPath moveBlock(BlockProgram& program, const BlockPath& from, BlockPath to) {
    // Removing a block shifts its later siblings up, and the target may be one of them or lie inside one.
    const std::size_t depth = from.size() - 1;
    if (!isSocket(from) && to.size() > depth && isWithin(to, {from.begin(), from.end() - 1}) &&
        to[depth].list == from.back().list && to[depth].index > from.back().index)
        --to[depth].index;
    putBlock(program, to, takeBlock(program, from));
    return to;
}

} // namespace gridwright
