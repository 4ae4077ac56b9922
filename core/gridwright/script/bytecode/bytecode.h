// The instruction set of the stack machine, and the layout of a compiled program.
#pragma once

#include <gridwright/base/item_ref.h>
#include <gridwright/script/program.h>
#include <gridwright/script/text/unicode.h>
#include <gridwright/script/value.h>

#include <array>

namespace gridwright::script {

/// What an instruction's `argument` means. With Count, it also pops that many values, on top of its listed effect.
enum class Operand : std::uint8_t { None, Constant, Name, Slot, Capture, Count, Depth, Offset, Function };

// Each row: the operation, its name in listings, its operand, and how it changes the height of the stack.
// docs/scripts.md says what each does.
#define GRIDWRIGHT_SCRIPT_OPS(OP)                                                                                      \
    OP(Push, "push", Constant, 1)                                                                                      \
    OP(PushString, "push_string", Name, 1)                                                                             \
    OP(PushThis, "push_this", None, 1)                                                                                 \
    OP(PushCallee, "push_callee", None, 1)                                                                             \
    OP(Pop, "pop", None, -1)                                                                                           \
    OP(Copy, "copy", Depth, 1)                                                                                         \
    OP(Sink, "sink", Depth, 0)                                                                                         \
    OP(GetLocal, "get_local", Slot, 1)                                                                                 \
    OP(SetLocal, "set_local", Slot, -1)                                                                                \
    OP(Box, "box", Slot, 0)                                                                                            \
    OP(GetBoxed, "get_boxed", Slot, 1)                                                                                 \
    OP(SetBoxed, "set_boxed", Slot, -1)                                                                                \
    OP(GetCaptured, "get_captured", Capture, 1)                                                                        \
    OP(SetCaptured, "set_captured", Capture, -1)                                                                       \
    OP(CheckDeclared, "check_declared", Name, 0)                                                                       \
    OP(RefuseAssignment, "refuse_assignment", Name, -1)                                                                \
    OP(GetGlobal, "get_global", Name, 1)                                                                               \
    OP(FindGlobal, "find_global", Name, 1)                                                                             \
    OP(SetGlobal, "set_global", Name, -1)                                                                              \
    OP(DeclareVar, "declare_var", Name, 0)                                                                             \
    OP(DefineGlobal, "define_global", Name, -1)                                                                        \
    OP(DefineConst, "define_const", Name, -1)                                                                          \
    OP(GetProperty, "get_property", Name, 0)                                                                           \
    OP(GetLength, "get_length", Name, 0)                                                                               \
    OP(GetMethod, "get_method", Name, 1)                                                                               \
    OP(SetProperty, "set_property", Name, -2)                                                                          \
    OP(GetElement, "get_element", None, -1)                                                                            \
    OP(SetElement, "set_element", None, -3)                                                                            \
    OP(Delete, "delete", None, -1)                                                                                     \
    OP(MakeArray, "make_array", Count, 1)                                                                              \
    OP(Append, "append", None, -1)                                                                                     \
    OP(AppendAll, "append_all", None, -1)                                                                              \
    OP(MakeObject, "make_object", None, 1)                                                                             \
    OP(AddProperty, "add_property", Name, -1)                                                                          \
    OP(AddElement, "add_element", None, -2)                                                                            \
    OP(AddAll, "add_all", None, -1)                                                                                    \
    OP(AddMethod, "add_method", None, -2)                                                                              \
    OP(AddGetter, "add_getter", None, -2)                                                                              \
    OP(AddSetter, "add_setter", None, -2)                                                                              \
    OP(MakeClass, "make_class", None, 0)                                                                               \
    OP(MakeInstance, "make_instance", None, 2)                                                                         \
    OP(ChooseInstance, "choose_instance", None, -1)                                                                    \
    OP(MakeFunction, "make_function", Function, 1)                                                                     \
    OP(Call, "call", Count, 0)                                                                                         \
    OP(CallMethod, "call_method", Count, -1)                                                                           \
    OP(Apply, "apply", None, -2)                                                                                       \
    OP(Return, "return", None, -1)                                                                                     \
    OP(Throw, "throw", None, -1)                                                                                       \
    OP(Rethrow, "rethrow", None, -2)                                                                                   \
    OP(Jump, "jump", Offset, 0)                                                                                        \
    OP(JumpIfFalse, "jump_if_false", Offset, -1)                                                                       \
    OP(JumpIfTrue, "jump_if_true", Offset, -1)                                                                         \
    OP(IsNullish, "is_nullish", None, 0)                                                                               \
    OP(EnterFinally, "enter_finally", Offset, 0)                                                                       \
    OP(LeaveFinally, "leave_finally", Slot, 0)                                                                         \
    OP(ToItems, "to_items", None, 0)                                                                                   \
    OP(ToKeys, "to_keys", None, 0)                                                                                     \
    OP(NextItem, "next_item", Offset, 0)                                                                               \
    OP(NextKey, "next_key", Offset, 0)                                                                                 \
    OP(Add, "add", None, -1)                                                                                           \
    OP(Subtract, "subtract", None, -1)                                                                                 \
    OP(Multiply, "multiply", None, -1)                                                                                 \
    OP(Divide, "divide", None, -1)                                                                                     \
    OP(Modulo, "modulo", None, -1)                                                                                     \
    OP(Power, "power", None, -1)                                                                                       \
    OP(BitAnd, "bit_and", None, -1)                                                                                    \
    OP(BitOr, "bit_or", None, -1)                                                                                      \
    OP(BitXor, "bit_xor", None, -1)                                                                                    \
    OP(ShiftLeft, "shift_left", None, -1)                                                                              \
    OP(ShiftRight, "shift_right", None, -1)                                                                            \
    OP(ShiftUnsigned, "shift_unsigned", None, -1)                                                                      \
    OP(Less, "less", None, -1)                                                                                         \
    OP(LessOrEqual, "less_or_equal", None, -1)                                                                         \
    OP(Greater, "greater", None, -1)                                                                                   \
    OP(GreaterOrEqual, "greater_or_equal", None, -1)                                                                   \
    OP(Equal, "equal", None, -1)                                                                                       \
    OP(NotEqual, "not_equal", None, -1)                                                                                \
    OP(LooseEqual, "loose_equal", None, -1)                                                                            \
    OP(LooseNotEqual, "loose_not_equal", None, -1)                                                                     \
    OP(In, "in", None, -1)                                                                                             \
    OP(InstanceOf, "instance_of", None, -1)                                                                            \
    OP(Increment, "increment", None, 0)                                                                                \
    OP(Decrement, "decrement", None, 0)                                                                                \
    OP(Negate, "negate", None, 0)                                                                                      \
    OP(BitNot, "bit_not", None, 0)                                                                                     \
    OP(ToNumber, "to_number", None, 0)                                                                                 \
    OP(Not, "not", None, 0)                                                                                            \
    OP(TypeOf, "type_of", None, 0)

enum class Op : std::uint8_t {
#define GRIDWRIGHT_SCRIPT_OP(op, name, operand, effect) op,
    GRIDWRIGHT_SCRIPT_OPS(GRIDWRIGHT_SCRIPT_OP)
#undef GRIDWRIGHT_SCRIPT_OP
};

struct OpInfo {
    std::string_view name;
    Operand operand;
    int effect;
};

inline constexpr std::array opInfos{
#define GRIDWRIGHT_SCRIPT_OP(op, name, operand, effect) OpInfo{name, Operand::operand, effect},
    GRIDWRIGHT_SCRIPT_OPS(GRIDWRIGHT_SCRIPT_OP)
#undef GRIDWRIGHT_SCRIPT_OP
};

constexpr const OpInfo& infoOf(Op op) {
    return opInfos[static_cast<std::size_t>(op)];
}

struct Instruction {
    Op op = Op::Pop;
    /// What runs when no debugger watches: `op`, or a fusion of it with those that follow (see fusion.h).
    std::uint8_t handler = 0;
    /// A jump's slot, if it needs one. For GetMethod, 1 + the index of the string method of that name.
    /// Otherwise, one of the flags below.
    std::uint16_t extra = 0;
    std::int32_t argument = 0;
    /// What Push pushes. For GetMethod, the array method of that name. For calls, see Program::calleeName.
    /// For NextItem, true if the loop takes each item apart and so cannot keep it.
    Value constant;

    static constexpr std::uint16_t constructs = 1; ///< A call that is made by `new` or `super`.
    static constexpr std::uint16_t inTemplate = 1; ///< An Add that tries an object's toString before its valueOf.
    static constexpr std::uint16_t inClass = 1;    ///< An AddMethod, AddGetter or AddSetter whose member is hidden.
    static constexpr std::uint16_t forLoop = 1;    ///< A ToItems that may give an iterator. Others give an array.
};

/// The key of a private member such as `#hp`: its name, a space, a mark that is unique to its class, and U+FFFF.
inline Text privateName(TextView name, TextView owner) {
    return Text(name) + u' ' + Text(owner) + u'\uffff';
}

inline bool isPrivateName(TextView key) {
    return key.ends_with(u'\uffff') && key.starts_with(u'#');
}

/// A key as the source spells it.
inline TextView spellingOf(TextView key) {
    return isPrivateName(key) ? key.substr(0, key.find(u' ')) : key;
}

struct Place {
    int line = 0;
    int column = 0;
};

struct InstructionSource {
    Place place;
    int startsLine = 0; ///< Unless zero, breakpoints on this line and line steps stop here.
};

/// Addresses, here and below, count from the function's first instruction; `to` is past the end.
struct LocalInfo {
    std::string name;
    int slot = 0;
    int from = 0;
    int to = 0;
    int setFrom = 0; ///< From here on it has a value.
};

struct Capture {
    std::string name;
    bool fromLocal = false; ///< `index` is a slot of the enclosing function, or else one of its captures.
    int index = 0;
};

/// A throw in the range jumps to `target` and pushes the thrown value. For a `finally`, it also pushes the throw's
/// site.
struct Handler {
    int from = 0;
    int to = 0;
    int target = 0;
    bool isFinally = false;
};

inline constexpr std::string_view anonymous = "(anonymous)";

struct Function {
    const Instruction* code = nullptr;
    int parameterCount = 0; ///< With the rest parameter.
    int slotCount = 0;      ///< Parameters, then other locals.
    int frameSize = 0;      ///< Slots, and the most operands.
    int argumentsSlot = -1; ///< Of `arguments`, if it uses that.
    bool hasRest = false;
    bool quickToEnter = true;   ///< A call needs no array and no check, and clearing its few slots is free.
    bool constructible = false; ///< Arrows and methods are not.
    bool isClass = false;

    const Program* program = nullptr;
    int entry = 0; ///< Where `code` is in the program's.
    int size = 0;
    std::string name;
    TextView text;
    std::vector<Capture> captures;
    std::vector<LocalInfo> locals;
    std::vector<Handler> handlers; ///< Inner ones first.
};

/// Its functions hold pointers into it, so never copy or move one.
struct Program {
    std::string name;
    ItemRef item;
    SourceKind kind = SourceKind::Script;
    std::vector<std::string> parameters;
    std::string source;
    Text text;
    std::uint64_t digest = 0;
    std::vector<Instruction> code;
    std::vector<InstructionSource> sources; ///< One for each instruction.
    std::vector<Function> functions;        ///< The first is the top level.
    std::vector<Text> names;                ///< Strings, and the names of globals and properties.
    std::vector<std::string> calleeNames;   ///< Not in `names`, because every VM interns those.
    std::vector<std::string> globalsRead;

    const InstructionSource& sourceOf(const Instruction* instruction) const {
        return sources[instruction - code.data()];
    }

    /// The callee as the source spells it, such as "hero.attack", for error messages.
    std::string calleeName(const Instruction& call) const {
        return call.constant.isString() ? calleeNames[call.constant.index()] : std::string();
    }
};

} // namespace gridwright::script
