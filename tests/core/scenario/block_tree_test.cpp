// Adding, moving and removing the blocks of a program.
#include "support/test_main.h"

#include <gridwright/scenario/block_tree.h>

namespace block_tree_test {

using namespace gridwright;
using enum BlockList;

namespace {

/// Such as "say if(move|turn)".
std::string outline(const std::vector<CodeBlock>& blocks) {
    std::string text;
    for (const CodeBlock& block : blocks) {
        text.append(text.empty() ? "" : " ").append(blockNames[static_cast<std::size_t>(block.kind)]);
        if (isNesting(block.kind)) text += '(' + outline(block.body) + '|' + outline(block.otherwise) + ')';
    }
    return text;
}

} // namespace

class BlockTreeTest : public QObject {
    Q_OBJECT

private slots:
    void newBlocksFollowTheSelectedOne() {
        BlockProgram program;
        const auto add = [&](const BlockPath& selected, BlockKind kind) {
            putBlock(program, placeAfter(program, selected), makeBlock(kind));
        };
        add({}, BlockKind::If);
        add({}, BlockKind::Say);
        add({{0}}, BlockKind::Move);
        add({{0}, {0}}, BlockKind::Turn);
        add({{0}, {0, Operands}}, BlockKind::Wait);
        QCOMPARE(outline(program.blocks), "if(move turn|) wait say");
    }

    void aMoveAllowsForTheGapThatItLeaves() {
        BlockProgram program{
            .blocks = {makeBlock(BlockKind::Say), makeBlock(BlockKind::If), makeBlock(BlockKind::Turn)}};
        QCOMPARE(moveBlock(program, {{0}}, {{1}, {0, Otherwise}}), (BlockPath{{0}, {0, Otherwise}}));
        QCOMPARE(outline(program.blocks), "if(|say) turn");
        QCOMPARE(moveBlock(program, {{0}}, {{2}}), (BlockPath{{1}}));
        QCOMPARE(outline(program.blocks), "turn if(|say)");
    }

    void aSocketIsNeverEmpty() {
        const BlockProgram first{.blocks = {makeBlock(BlockKind::Say)}};
        BlockProgram program = first;
        const BlockPath socket{{0}, {0, Operands}};
        putBlock(program, socket, makeBlock(BlockKind::Calculate));
        QVERIFY(checkBlocks(program));
        QCOMPARE(takeBlock(program, socket).kind, BlockKind::Calculate);
        QCOMPARE(program, first);
    }
};

GRIDWRIGHT_TEST("block_tree_test", BlockTreeTest)

} // namespace block_tree_test

#include "block_tree_test.moc"
