#include <gridwright/script/debug.h>

#include <gridwright/base/text.h>
#include <gridwright/script/runtime/converter.h>
#include <gridwright/script/runtime/machine.h>

#include <algorithm>

namespace gridwright::script {
namespace {

bool inScope(const LocalInfo& local, int address) {
    return address >= local.from && address < local.to;
}

/// `latest` has, for each slot, the last variable to take it up to this address.
std::string operandText(const Function& function, int address, std::span<const LocalInfo* const> latest) {
    static const Heap noValues;
    const Program& program = *function.program;
    const Instruction& instruction = function.code[address];
    const int argument = instruction.argument;
    switch (infoOf(instruction.op).operand) {
    case Operand::None: return {};
    case Operand::Constant: return display(noValues, instruction.constant);
    case Operand::Name:
        return toUtf8(instruction.op == Op::PushString ? quoted(spellingOf(program.names[argument]))
                                                       : spellingOf(program.names[argument]));
    case Operand::Capture: return function.captures[argument].name;
    case Operand::Offset: return concat(function.entry + address + argument);
    case Operand::Function: return program.functions[argument].name;
    case Operand::Slot:
        return latest[argument] && inScope(*latest[argument], address) ? latest[argument]->name : concat("#", argument);
    default: return concat(argument);
    }
}

/// Such as `(parent)`, which a class keeps for itself.
bool isCompilerName(const std::string& name) {
    return name.starts_with('(');
}

Variable variableOf(const Heap& heap, std::string name, Value value) {
    if (value.is(Value::Tag::Box)) value = heap.box(value);
    return {std::move(name), value == Value::empty() ? "<not yet set>" : display(heap, value)};
}

/// `values` runs from the call's callee to the end of its operands.
FrameView viewOf(const Machine& machine, const ParkedFiber::Call& call, int address, std::span<const Value> values) {
    const Heap& heap = machine.heap;
    const Function& function = *call.function;
    const InstructionSource& source = function.program->sourceOf(function.code + address);
    // A statement's first instruction may belong to a later line of it.
    const Place place =
        source.startsLine != 0 && source.startsLine != source.place.line ? Place{source.startsLine, 1} : source.place;
    FrameView view{machine.programs[call.program].program, function.name, function.entry + address, place.line,
                   place.column};
    for (const LocalInfo& local : function.locals) {
        const bool set = local.setFrom >= 0 && address >= local.setFrom;
        if (inScope(local, address) && !isCompilerName(local.name))
            view.locals.push_back(variableOf(heap, local.name, set ? values[1 + local.slot] : Value::empty()));
    }
    for (std::size_t i = 0; i < function.captures.size(); ++i)
        if (!isCompilerName(function.captures[i].name))
            view.captured.push_back(variableOf(heap, function.captures[i].name, heap.object(values[0]).items[i]));
    for (const Value operand : values.subspan(1 + function.slotCount))
        view.operands.push_back(display(heap, operand));
    return view;
}

/// With those of the scope's fallbacks that it does not hide.
std::vector<Variable> globalsOf(const Heap& heap, std::uint32_t scope, std::size_t most) {
    std::vector<Variable> globals;
    std::set<Key> seen;
    for (; scope != 0; scope = heap.scope(scope).fallback)
        for (const Property& property : heap.scope(scope))
            if (globals.size() < most && seen.insert(property.key).second)
                globals.push_back(variableOf(heap, toUtf8(heap.text(property.key)), property.value));
    return globals;
}

} // namespace

std::vector<ListedInstruction> disassemble(const Program& program, int first, int count) {
    std::vector<ListedInstruction> listing;
    auto function = std::prev(std::ranges::upper_bound(program.functions, first, {}, &Function::entry));
    for (; function != program.functions.end() && std::ssize(listing) < count; ++function) {
        std::vector<const LocalInfo*> latest(function->slotCount);
        auto local = function->locals.begin();
        for (int address = std::max(first - function->entry, 0);
             address < function->size && std::ssize(listing) < count; ++address) {
            for (; local != function->locals.end() && local->from <= address; ++local)
                latest[local->slot] = &*local;
            listing.push_back({function->name, program.sourceOf(function->code + address).place.line,
                               std::string(infoOf(function->code[address].op).name),
                               operandText(*function, address, latest)});
        }
    }
    return listing;
}

int instructionCount(const Program& program) {
    return static_cast<int>(program.code.size());
}

std::vector<int> breakableLines(const Program& program) {
    std::set<int> lines;
    for (const InstructionSource& source : program.sources)
        if (source.startsLine != 0) lines.insert(source.startsLine);
    return {lines.begin(), lines.end()};
}

FiberView Vm::inspect(FiberId fiber, std::size_t maxGlobals) const {
    const auto found = machine_->parked.find(fiber);
    if (found == machine_->parked.end()) return {};
    const ParkedFiber& parked = found->second;
    FiberView view;
    const Value* end = parked.stack.data() + parked.stack.size();
    for (auto call = parked.calls.rbegin(); call != parked.calls.rend(); ++call) {
        const bool atNext = call == parked.calls.rbegin() && parked.pausedFuel;
        if (call->program != 0) {
            if (view.frames.empty()) view.globals = globalsOf(machine_->heap, call->scope, maxGlobals);
            view.frames.push_back(
                viewOf(*machine_, *call, call->address - (atNext ? 0 : 1), {&parked.stack[call->base - 1], end}));
        }
        end = &parked.stack[call->result];
    }
    return view;
}

} // namespace gridwright::script
