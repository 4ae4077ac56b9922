// Superinstructions: common runs that the VM executes as one. The instructions stay as they are: the first of a run
// only names another handler. So listings show a plain stack machine, a jump may land inside a run, and a handler
// that meets anything but numbers just leaves the work to the single instructions.
#pragma once

#include <gridwright/script/bytecode/bytecode.h>

#include <span>

namespace gridwright::script {

enum class Source : std::uint8_t { Stack, Local, Constant, Global };
enum class Target : std::uint8_t { Stack, Local, Global, JumpIfFalse, JumpIfTrue };

struct Fusion {
    enum class Shape : std::uint8_t {
        Binary, ///< [get left] [get right] op [put target]
        Update, ///< get left, increment or decrement, put target
        Loop,   ///< An Update that increments a local, then a Binary that jumps back
        Pair,   ///< `op`, then `second`, on any values
    };

    Shape shape = Shape::Binary;
    Op op = Op::Add;
    Source left = Source::Stack;
    Source right = Source::Stack;
    Target target = Target::Stack;
    Op second = Op::Pop;
};

struct FusionTable {
    static constexpr std::size_t firstHandler = opInfos.size();

    std::array<Fusion, 256 - firstHandler> entries{};
    std::size_t size = 0;

    constexpr void add(const Fusion& fusion) { entries[size++] = fusion; }
};

/// A handler below `firstHandler` is an Op; the rest are these.
inline constexpr FusionTable fusions = [] {
    using enum Source;
    using Shape = Fusion::Shape;
    FusionTable table;
    for (const Op op : {Op::Less, Op::LessOrEqual})
        for (const Source right : {Local, Constant})
            table.add({Shape::Loop, op, Local, right, Target::JumpIfTrue});
    for (const Op op : {Op::Increment, Op::Decrement}) {
        table.add({Shape::Update, op, Local, Stack, Target::Local});
        table.add({Shape::Update, op, Global, Stack, Target::Global});
    }
    constexpr std::array<std::array<Source, 2>, 6> operands{
        {{Local, Local}, {Local, Constant}, {Global, Constant}, {Stack, Local}, {Stack, Constant}, {Stack, Stack}}};
    for (const auto& [left, right] : operands) {
        for (const Op op : {Op::Less, Op::LessOrEqual, Op::Greater, Op::GreaterOrEqual, Op::Equal, Op::NotEqual})
            for (const Target target : {Target::JumpIfFalse, Target::JumpIfTrue})
                table.add({Shape::Binary, op, left, right, target});
        for (const Op op : {Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Modulo}) {
            table.add({Shape::Binary, op, left, right, left == Global ? Target::Global : Target::Local});
            if (right != Stack) table.add({Shape::Binary, op, left, right, Target::Stack});
        }
    }
    constexpr std::array<std::array<Op, 2>, 18> pairs{{{Op::Push, Op::Return},
                                                       {Op::GetLocal, Op::Return},
                                                       {Op::Add, Op::Return},
                                                       {Op::Add, Op::SetGlobal},
                                                       {Op::GetLocal, Op::GetLocal},
                                                       {Op::GetLocal, Op::SetLocal},
                                                       {Op::GetLocal, Op::GetProperty},
                                                       {Op::GetLocal, Op::GetLength},
                                                       {Op::GetLocal, Op::GetElement},
                                                       {Op::GetLocal, Op::Call},
                                                       {Op::GetLocal, Op::GetMethod},
                                                       {Op::GetLocal, Op::SetElement},
                                                       {Op::GetLocal, Op::SetProperty},
                                                       {Op::Copy, Op::GetProperty},
                                                       {Op::Copy, Op::Push},
                                                       {Op::GetElement, Op::SetLocal},
                                                       {Op::PushThis, Op::SetLocal},
                                                       {Op::GetCaptured, Op::CheckDeclared}}};
    for (const auto& [first, second] : pairs)
        table.add({.shape = Shape::Pair, .op = first, .second = second});
    return table;
}();

/// Sets the handler of each of a function's instructions.
void fuse(std::span<Instruction> code);

} // namespace gridwright::script
