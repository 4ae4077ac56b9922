#include <gridwright/script/bytecode/stack_heights.h>

namespace gridwright::script {

std::vector<int> stackHeights(const Function& function) {
    std::vector<int> heights(function.size, -1);
    std::vector<int> pending;
    const auto reach = [&](int address, int height) {
        if (address >= function.size || heights[address] >= 0) return;
        heights[address] = height;
        pending.push_back(address);
    };
    reach(0, 0);
    for (const Handler& handler : function.handlers)
        reach(handler.target, handler.isFinally ? 2 : 1);
    while (!pending.empty()) {
        const int address = pending.back();
        pending.pop_back();
        const auto [op, handler, extra, argument, constant] = function.code[address];
        const OpInfo& info = infoOf(op);
        const int after = heights[address] + info.effect - (info.operand == Operand::Count ? argument : 0);
        // A loop's jump takes the next item along.
        if (info.operand == Operand::Offset)
            reach(address + argument, after + (op == Op::NextItem || op == Op::NextKey));
        if (op != Op::Jump && op != Op::Return && op != Op::Throw && op != Op::Rethrow && op != Op::LeaveFinally)
            reach(address + 1, after);
    }
    return heights;
}

} // namespace gridwright::script
