// The editor of block programs, driven with the mouse and the keys.
#include "support/editor/world_editor.h"
#include "support/test_main.h"

#include "widgets/world/blocks/block_canvas.h"

#include <gridwright/base/random.h>

#include <QLineEdit>
#include <QMenu>

namespace block_editing_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

/// The kinds of the blocks, with those that each holds in brackets.
QString outline(const std::vector<CodeBlock>& blocks) {
    QStringList names;
    for (const CodeBlock& block : blocks) {
        names << QString::fromStdString(std::string(blockNames[static_cast<std::size_t>(block.kind)]));
        if (isNesting(block.kind)) names.back() += '[' + outline(block.body) + ']';
        if (!block.otherwise.empty()) names.back() += "else[" + outline(block.otherwise) + ']';
    }
    return names.join(' ');
}

} // namespace

class BlockEditingTest : public QObject {
    Q_OBJECT

    Home home_;

private slots:
    void blocksAreDraggedNestedAndRun() {
        using enum BlockKind;
        using enum BlockList;
        WorldEditor editor(home_);
        editor.raiseDock("blocks");
        auto* canvas = editor.part<BlockCanvas>();
        const auto drag = [&](QRect from, QPoint to) {
            dragThrough(canvas->viewport(), {from.topLeft() + QPoint(3, 9), to});
        };
        const auto blocks = [&] { return editor.world().programs.at(0).blocks; };
        const QPoint below(60, canvas->height() - 30);
        drag(canvas->paletteRect(Repeat), below);
        drag(canvas->paletteRect(Move), canvas->rectOf({{}}).bottomLeft() + QPoint(30, 3));
        drag(canvas->paletteRect(Turn), canvas->rectOf({{}}).topLeft() + QPoint(30, 0));
        drag(canvas->paletteRect(Say), below);
        QCOMPARE(outline(blocks()), "turn repeat[move] say");
        drag(canvas->rectOf({{0, Body}}), canvas->rectOf({{1, Body}, {}}).bottomLeft());
        QCOMPARE(outline(blocks()), "repeat[move turn] say");
        drag(canvas->rectOf({{}}), canvas->rectOf({{}, {}}).bottomLeft()); // Not into itself.
        drag(canvas->rectOf({{1, Body}}), canvas->paletteRect(Wait).center());
        QCOMPARE(outline(blocks()), "repeat[move turn]");

        drag(canvas->paletteRect(Calculate), canvas->rectOf({{}, {0, Operands}}).center());
        QTest::mouseClick(canvas->viewport(), Qt::LeftButton, {},
                          canvas->rectOf({{}, {0, Operands}, {1, Operands}}).center());
        QTest::keyClicks(canvas->findChild<QLineEdit*>(), "2");
        QTest::keyClick(canvas->findChild<QLineEdit*>(), Qt::Key_Return);
        QCOMPARE(blocks()[0].operands[0].operands.at(1).text, "2");
        editor.type("Delay", "0.5\n");
        QCOMPARE(editor.world().programs[0].delay, oneSecond / 2);

        editor.trigger("Place Agents");
        editor.drag({{10, 10}});
        editor.raiseDock("cast");
        editor.set("Properties", "Brain", "block program 'block program 1'");
        editor.raiseDock("blocks");
        editor.runTo(10);
        QCOMPARE(canvas->running(), (BlockPath{{0, Body}, {0, Body}}));
        editor.runTo(65);
        QCOMPARE(canvas->running(), (BlockPath{{0, Body}, {1, Body}}));
        editor.runTo(600);
        QCOMPARE(toString(cellAt(editor.agent("agent 1").position)), "10,9"); // Three sides of a square.
    }

    void blocksArePutTogetherByKeyboard() {
        WorldEditor editor(home_);
        editor.raiseDock("blocks");
        auto* canvas = editor.part<BlockCanvas>();
        const auto insert = [&](int entry) {
            QTest::keyClick(canvas, Qt::Key_Insert);
            QWidget* menu = canvas->findChildren<QMenu*>().back();
            for (int i = 0; i <= entry; ++i)
                QTest::keyClick(menu, Qt::Key_Down);
            QTest::keyClick(menu, Qt::Key_Return);
        };
        const auto after = [&](Qt::Key key) {
            QTest::keyClick(canvas, key, Qt::ControlModifier);
            return outline(editor.world().programs.at(0).blocks);
        };
        for (const BlockKind kind : {BlockKind::Repeat, BlockKind::Move, BlockKind::Turn})
            insert(static_cast<int>(kind));
        QCOMPARE(after(Qt::Key_Down), "repeat[move] turn");
        QCOMPARE(after(Qt::Key_Down), "repeat[move] turn");
        QCOMPARE(after(Qt::Key_Up), "repeat[move turn]");
        QCOMPARE(after(Qt::Key_Up), "repeat[turn move]");
        QCOMPARE(after(Qt::Key_Up), "turn repeat[move]");
        canvas->selectNumber(3);
        QTest::keyClick(canvas, Qt::Key_Down);
        insert(2);
        QCOMPARE(editor.world().programs[0].blocks[1].body[0].operands[0].kind, BlockKind::Variable);
    }

    void movingBlocksLosesNone() {
        Random random(7);
        BlockProgram program;
        for (const BlockKind kind : {BlockKind::If, BlockKind::Move, BlockKind::While, BlockKind::If, BlockKind::Say})
            program.blocks.push_back(makeBlock(kind));
        const auto any = [&](const auto& items) {
            return items[static_cast<std::size_t>(random.unit() * items.size())].path;
        };
        const QFontMetrics metrics((QFont()));
        const std::size_t count = BlockLayout(program.blocks, metrics, {}).shapes().size();
        for (int round = 0; round < 300; ++round) {
            const BlockLayout layout(program.blocks, metrics, {});
            QCOMPARE(layout.shapes().size(), count);
            const BlockPath from = any(layout.shapes());
            const BlockPath to = any(layout.gaps());
            if (isSocket(from) || isWithin(to, from)) continue;
            const CodeBlock moved = blockAt(program, from);
            QVERIFY(blockAt(program, moveBlock(program, from, to)) == moved);
        }
    }
};

GRIDWRIGHT_TEST("block_editing_test", BlockEditingTest)

} // namespace block_editing_test

#include "block_editing_test.moc"
