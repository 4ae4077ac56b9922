#include <gridwright/script/bytecode/fusion.h>

#include <algorithm>

namespace gridwright::script {
namespace {

struct Run {
    std::vector<Op> ops;
    std::uint8_t handler = 0;
    bool onNumbers = false;
};

std::vector<Op> opsOf(const Fusion& fusion) {
    if (fusion.shape == Fusion::Shape::Pair) return {fusion.op, fusion.second};
    constexpr std::array gets{Op::GetLocal, Op::Push, Op::GetGlobal};
    constexpr std::array puts{Op::SetLocal, Op::SetGlobal, Op::JumpIfFalse, Op::JumpIfTrue};
    std::vector<Op> ops;
    if (fusion.shape == Fusion::Shape::Loop) ops = std::vector{Op::GetLocal, Op::Increment, Op::SetLocal};
    for (const Source source : {fusion.left, fusion.right})
        if (source != Source::Stack) ops.push_back(gets[static_cast<int>(source) - 1]);
    ops.push_back(fusion.op);
    if (fusion.target != Target::Stack) ops.push_back(puts[static_cast<int>(fusion.target) - 1]);
    return ops;
}

const std::vector<Run>& runsStartingWith(Op op) {
    static const auto runs = [] {
        std::array<std::vector<Run>, opInfos.size()> byOp;
        for (std::size_t i = 0; i < fusions.size; ++i) {
            const Fusion& fusion = fusions.entries[i];
            const std::vector<Op> ops = opsOf(fusion);
            byOp[static_cast<int>(ops.front())].push_back(
                {ops, static_cast<std::uint8_t>(FusionTable::firstHandler + i), fusion.shape != Fusion::Shape::Pair});
        }
        return byOp;
    }();
    return runs[static_cast<int>(op)];
}

bool matches(const Run& run, std::span<const Instruction> code) {
    const auto fits = [&run](Op op, const Instruction& instruction) {
        if (instruction.op == Op::Push && run.onNumbers && !instruction.constant.isNumber()) return false;
        // On numbers, loose and strict equality are the same.
        return op == instruction.op || (op == Op::Equal && instruction.op == Op::LooseEqual) ||
               (op == Op::NotEqual && instruction.op == Op::LooseNotEqual);
    };
    return code.size() >= run.ops.size() && std::equal(run.ops.begin(), run.ops.end(), code.begin(), fits);
}

} // namespace

void fuse(std::span<Instruction> code) {
    // Working backwards finds the fewest dispatches from each instruction to the end, where taking the first match
    // could split a longer run that starts one instruction later.
    std::vector<int> dispatches(code.size() + 1);
    for (std::size_t i = code.size(); i-- > 0;) {
        code[i].handler = static_cast<std::uint8_t>(code[i].op);
        dispatches[i] = dispatches[i + 1] + 1;
        for (const Run& run : runsStartingWith(code[i].op)) {
            if (!matches(run, code.subspan(i)) || dispatches[i + run.ops.size()] + 1 >= dispatches[i]) continue;
            code[i].handler = run.handler;
            dispatches[i] = dispatches[i + run.ops.size()] + 1;
        }
    }
}

} // namespace gridwright::script
