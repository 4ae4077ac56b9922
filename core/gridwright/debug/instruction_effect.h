// Says what the next instruction of a paused script will do, in words and as a change to its operand stack.
#pragma once

#include <gridwright/script/vm.h>

#include <string>
#include <vector>

namespace gridwright {

struct InstructionEffect {
    /// Stands for a value that cannot be known yet, such as a call's.
    static constexpr const char* unknown = "the result";

    std::string operation;           ///< Such as "add".
    std::string sentence;            ///< Such as "add pops 11 and 7, and pushes 18."
    std::size_t popped = 0;          ///< How many values it takes off the top.
    std::vector<std::string> pushed; ///< What it puts in their place, the lowest first.
};

/// The results come from running the instruction on a copy, which is not made of a VM that holds more than this.
inline constexpr std::size_t maxPreviewBytes = std::size_t{4} << 20;

/// The debugger must have paused `fiber`.
InstructionEffect previewInstruction(const script::Vm& vm, script::FiberId fiber);

} // namespace gridwright
