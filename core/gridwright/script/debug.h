// What an editor and a debugger need: tokens, breakpoints, stepping, listings and views of a stopped fiber.
#pragma once

#include <gridwright/script/program.h>

#include <climits>
#include <set>

namespace gridwright::script {

enum class Step {
    None,        ///< Run to a breakpoint.
    Instruction, ///< Pause before the next instruction.
    Into,        ///< Pause at the next line, wherever it is.
    Over,        ///< Pause at the next line of this function or a caller.
    Out,         ///< Pause once this function has returned.
};

struct Breakpoint {
    ItemRef program; ///< Its `CompileOptions::item`.
    int line = 0;

    auto operator<=>(const Breakpoint&) const = default;
};

/// Lives outside the VM's state, and the VM only reads it. Pausing changes no result.
struct Debugger {
    std::set<Breakpoint> breakpoints;
    /// A paused fiber steps from where it is. Any other fiber pauses as soon as it runs, so stepping past the end of
    /// one fiber stops in the next. Over and Out do not stop in a fiber that a host function runs.
    Step step = Step::None;
};

struct Variable {
    std::string name;
    std::string value; ///< As Vm::display gives it.

    bool operator==(const Variable&) const = default;
};

struct FrameView {
    ProgramPtr program;
    std::string function;
    int address = 0; ///< An index in disassemble(): the next instruction, or in an outer frame the call in progress.
    int line = 0;
    int column = 0;
    std::vector<Variable> locals;
    std::vector<Variable> captured;
    std::vector<std::string> operands; ///< The bottom of the stack first.
};

struct FiberView {
    std::vector<FrameView> frames; ///< The innermost first. Empty if there is no such fiber.
    std::vector<Variable> globals;
};

struct ListedInstruction {
    std::string function;
    int line = 0;
    std::string operation; ///< Such as "get_global".
    std::string operand;   ///< Such as "health", or the address that a jump goes to.
};

/// All of the program's functions, one after another, or `count` instructions of that from the address `first`. In the
/// whole listing, an instruction's address is its index.
std::vector<ListedInstruction> disassemble(const Program& program, int first = 0, int count = INT_MAX);
int instructionCount(const Program& program);

/// The lines on which a breakpoint can stop, in order.
std::vector<int> breakableLines(const Program& program);

enum class Style { Keyword, Builtin, Name, Number, String, Comment, Punctuation, Invalid };

/// Offsets count UTF-16 units, as QString does.
struct StyledSpan {
    int start = 0;
    int length = 0;
    Style style = Style::Name;

    bool operator==(const StyledSpan&) const = default;
};

/// The tokens of a whole text, which need not compile. Comments and templates may span lines.
std::vector<StyledSpan> highlight(std::string_view source);

} // namespace gridwright::script
