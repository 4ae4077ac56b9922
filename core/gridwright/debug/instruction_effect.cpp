#include <gridwright/debug/instruction_effect.h>

#include <gridwright/base/text.h>
#include <gridwright/script/bytecode/bytecode.h>

namespace gridwright {
namespace {

using script::Op;

/// In `words`, {a} is the instruction's operand, {popped} and {pushed} list those values, and {1} is the top of the
/// stack, {2} the value below it, and so on.
struct Wording {
    int pops;
    std::string_view words;
};

Wording wordingOf(Op op, int argument) {
    using enum Op;
    switch (op) {
    case Push:
    case PushString: return {0, "puts {a} on the stack"};
    case PushThis: return {0, "pushes this call's object, {pushed}"};
    case PushCallee: return {0, "pushes the running function"};
    case Pop: return {1, "drops {1}"};
    case Copy: return {0, "pushes another {pushed}"};
    case Sink: return {argument + 1, "moves {1} down the stack by {a}"};
    case GetLocal:
    case GetBoxed:
    case GetCaptured:
    case GetGlobal:
    case FindGlobal: return {0, "reads {a}, and pushes {pushed}"};
    case SetLocal:
    case SetBoxed:
    case SetCaptured:
    case SetGlobal: return {1, "pops {1}, and stores it in {a}"};
    case Box: return {0, "moves {a} to the heap, where a function can capture it"};
    case CheckDeclared: return {0, "checks that {a} has been declared"};
    case RefuseAssignment: return {1, "refuses to store {1} in the constant {a}"};
    case DeclareVar: return {0, "creates the global {a}, with no value yet"};
    case DefineGlobal:
    case DefineConst: return {1, "pops {1}, and makes it the global {a}"};
    case GetProperty:
    case GetLength: return {1, "pops {1}, and pushes its {a}: {pushed}"};
    case GetMethod: return {0, "pushes the method {a} of {1}"};
    case SetProperty: return {2, "pops {popped}, and sets the object's {a} to {1}"};
    case GetElement: return {2, "pops {popped}, and pushes that element: {pushed}"};
    case SetElement: return {3, "pops {popped}, and sets that element to {1}"};
    case Delete: return {2, "pops {popped}, deletes that property, and pushes {pushed}"};
    case MakeArray:
        return {argument, argument == 0 ? "pushes an empty array" : "pops {popped}, and pushes the array {pushed}"};
    case Append: return {1, "pops {1}, and appends it to the array below"};
    case AppendAll: return {1, "pops {1}, and appends its items to the array below"};
    case MakeObject: return {0, "pushes an empty object"};
    case AddProperty: return {1, "pops {1}, and gives it to the object below as its {a}"};
    case AddAll: return {1, "pops {1}, and copies its properties to the object below"};
    case AddElement:
    case AddMethod:
    case AddGetter:
    case AddSetter: return {2, "pops {popped}, and gives the object below that member"};
    case MakeClass: return {1, "pops the parent class, {1}, and pushes the new class's prototype"};
    case MakeInstance: return {1, "pops {1}, and pushes a new object twice, and then the constructor"};
    case ChooseInstance: return {2, "pops the new object and what its constructor returned, and pushes {pushed}"};
    case MakeFunction: return {0, "pushes the function {a}"};
    case Call: return {argument + 1, "pops {popped}, runs the function, and pushes its result"};
    case CallMethod: return {argument + 2, "pops {popped}, runs the method on that object, and pushes its result"};
    case Apply: return {3, "pops {popped}, runs the function with those arguments, and pushes its result"};
    case Return: return {1, "pops {1}, and ends this call with that result"};
    case Throw: return {1, "pops {1}, and throws it"};
    case Rethrow: return {2, "throws {2} again, now that the finally block has run"};
    case Jump: return {0, "goes on at instruction {a}"};
    case JumpIfFalse: return {1, "pops {1}, and jumps to instruction {a} if that counts as false"};
    case JumpIfTrue: return {1, "pops {1}, and jumps to instruction {a} if that counts as true"};
    case EnterFinally: return {0, "runs the finally block at instruction {a}"};
    case LeaveFinally: return {0, "goes back to where the finally block was entered"};
    case ToItems: return {1, "pops {1}, and pushes its items"};
    case ToKeys: return {1, "pops {1}, and pushes its keys"};
    case NextItem: return {0, "pushes the loop's next item and jumps to instruction {a}, if there is one"};
    case NextKey: return {0, "pushes the loop's next key and jumps to instruction {a}, if there is one"};
    default: return {1 - infoOf(op).effect, "pops {popped}, and pushes {pushed}"}; // An operator.
    }
}

std::string abridge(const std::string& value) {
    std::size_t length = 24;
    if (value.size() <= length) return value;
    while ((value[length] & 0xc0) == 0x80) // Not inside a character.
        --length;
    return value.substr(0, length) + "…";
}

std::string listValues(std::span<const std::string> values) {
    if (values.size() > 4) return concat(values.size(), " values");
    std::string list;
    for (std::size_t i = 0; i < values.size(); ++i)
        list += concat(i == 0 ? "" : i + 1 == values.size() ? " and " : ", ", abridge(values[i]));
    return list;
}

std::string fillIn(std::string_view words, const std::string& operand, std::span<const std::string> stack,
                   const InstructionEffect& effect) {
    std::string text;
    for (std::size_t open = words.find('{'); open != std::string_view::npos; open = words.find('{')) {
        const std::size_t close = words.find('}');
        const std::string_view name = words.substr(open + 1, close - open - 1);
        text += words.substr(0, open);
        text += name == "a"        ? abridge(operand)
                : name == "popped" ? listValues(stack.last(effect.popped))
                : name == "pushed" ? listValues(effect.pushed)
                                   : abridge(stack.last(name[0] - '0').front());
        words.remove_prefix(close + 1);
    }
    return text.append(words);
}

/// Runs the instruction on `copy`, and fills in what it pushed. Gives a remark if it does not just go on to the next.
std::string tryInstruction(script::Vm copy, script::FiberId fiber, const script::FiberView& before, Op op,
                           InstructionEffect& effect) {
    const script::Debugger oneStep{{}, script::Step::Instruction};
    script::SealedHost host("it calls the simulation, which a preview cannot do");
    host.debugger = &oneStep;
    if (copy.resume(host, fiber).failed()) return concat(" Here it fails: ", copy.failure().message, '.');
    const script::FiberView after = copy.inspect(fiber, 0);
    if (after.frames.size() > before.frames.size()) return concat(" It first calls ", after.frames[0].function, '.');

    const script::FrameView& from = before.frames.front();
    const bool sameCall = after.frames.size() == before.frames.size();
    const int moved = sameCall ? after.frames[0].address - from.address : 0;
    const bool mayJump = op == Op::JumpIfFalse || op == Op::JumpIfTrue || op == Op::NextItem || op == Op::NextKey;
    const bool jumps = mayJump && sameCall && moved == from.program->code[from.address].argument;
    const std::size_t kept = from.operands.size() - effect.popped;
    if ((moved != 1 && !jumps) || after.frames[0].operands.size() < kept) return " Here it throws, and that is caught.";
    const std::span pushed = std::span(after.frames[0].operands).subspan(kept);
    effect.pushed.assign(pushed.begin(), pushed.end());
    return jumps ? " Here it jumps." : mayJump ? " Here it does not jump." : "";
}

} // namespace

InstructionEffect previewInstruction(const script::Vm& vm, script::FiberId fiber) {
    const script::FiberView view = vm.inspect(fiber, 0);
    const script::FrameView& call = view.frames.front();
    const script::Instruction& instruction = call.program->code[call.address];
    const Op op = instruction.op;
    const script::OpInfo& info = infoOf(op);
    const auto [pops, words] = wordingOf(op, instruction.argument);
    const int pushes = pops + info.effect - (info.operand == script::Operand::Count ? instruction.argument : 0);

    InstructionEffect effect{std::string(info.name), {}, static_cast<std::size_t>(pops)};
    effect.pushed.assign(pushes, InstructionEffect::unknown);
    // A call may reach the game or take long, and the others of these have no result to find.
    const bool leaves = (op >= Op::Call && op <= Op::Jump) || op == Op::EnterFinally || op == Op::LeaveFinally;
    const std::string remark =
        leaves || vm.memoryBytes() > maxPreviewBytes ? "" : tryInstruction(vm, fiber, view, op, effect);
    const std::string operand = script::disassemble(*call.program, call.address, 1).front().operand;
    effect.sentence = concat(info.name, ' ', fillIn(words, operand, call.operands, effect), '.', remark);
    return effect;
}

} // namespace gridwright
