// The part of the generator that keeps code, scopes and variables.
#include <gridwright/script/compiler/generator.h>

#include <gridwright/base/text.h>
#include <gridwright/script/bytecode/fusion.h>

#include <algorithm>

namespace gridwright::script {
namespace {

constexpr int maxSlots = 10'000;
constexpr int fewSlots = 128;
/// Nested `finally` blocks and nested functions multiply what is in them, so the size of the source is no bound.
constexpr std::size_t maxInstructions = 5'000'000;

} // namespace

void generate(const SyntaxTree& tree, Program& program) {
    ProgramDraft draft{program};
    Generator(draft, *tree.root, nullptr).run();
    std::size_t total = 0;
    for (const ProgramDraft::Code& code : draft.code)
        total += code.instructions.size();
    program.code.reserve(total);
    program.sources.reserve(total);
    for (std::size_t i = 0; i < draft.code.size(); ++i) {
        auto& [instructions, sources] = draft.code[i];
        fuse(instructions);
        program.functions[i].entry = static_cast<int>(program.code.size());
        program.code.insert(program.code.end(), instructions.begin(), instructions.end());
        program.sources.insert(program.sources.end(), sources.begin(), sources.end());
    }
    for (Function& function : program.functions)
        function.code = program.code.data() + function.entry;
}

Generator::Generator(ProgramDraft& draft, const Node& function, Generator* outer)
    : draft_(draft), node_(function), outer_(outer) {}

int Generator::run() {
    const int index = static_cast<int>(draft_.code.size());
    draft_.code.emplace_back();
    draft_.program.functions.emplace_back();

    const Node& body = *node_.children.back();
    function_.parameterCount = static_cast<int>(node_.children.size()) - 1;
    reserveSlots(function_.parameterCount, node_.place);
    for (int i = 0; i < function_.parameterCount; ++i)
        if (node_[i].is(Kind::Name)) node_[i].binding->slot = i;
    const OpenScope scope = openScope(node_);
    parameters();
    defineFunctions(body);
    statements(body);
    if (body.children.empty() || !body.children.back()->is(Kind::Return)) {
        push({}, body.place);
        add(Op::Return, body.place);
    }
    closeScope(scope);

    function_.program = &draft_.program;
    function_.name = node_.name.empty() ? std::string(anonymous) : node_.name;
    function_.text = node_.source;
    function_.size = here();
    function_.constructible = node_.constructible;
    function_.isClass = node_.isClass;
    function_.quickToEnter =
        !function_.hasRest && function_.argumentsSlot < 0 && !function_.isClass && function_.slotCount <= fewSlots;
    function_.frameSize = function_.slotCount + maxHeight_;
    draft_.program.functions[index] = std::move(function_);
    draft_.code[index] = std::move(code_);
    return index;
}

void Generator::parameters() {
    for (int i = 0; i < function_.parameterCount; ++i) {
        const Node& parameter = node_[i];
        if (parameter.is(Kind::Name)) continue;
        function_.hasRest = parameter.is(Kind::Spread);
        add(Op::GetLocal, parameter.place, i);
        destructure(function_.hasRest ? parameter[0] : parameter, Store::Initialize);
    }
}

void Generator::grow(std::size_t instructions, Place place) {
    draft_.size += instructions;
    if (draft_.size > maxInstructions)
        refuse(place, concat("a script can compile to at most ", maxInstructions, " instructions"));
}

Instruction& Generator::add(Op op, Place place, int argument) {
    grow(1, place);
    const int before = height_;
    height_ += infoOf(op).effect - (infoOf(op).operand == Operand::Count ? argument : 0);
    maxHeight_ = std::max({maxHeight_, before, height_});
    code_.sources.push_back({place, std::exchange(startsLine_, false) ? markedLine_ : 0});
    return code_.instructions.emplace_back(Instruction{.op = op, .argument = argument});
}

void Generator::push(Value constant, Place place) {
    add(Op::Push, place).constant = constant;
}

int Generator::nameIndex(const Text& name) {
    const auto [entry, added] = draft_.nameIndices.try_emplace(name, static_cast<int>(draft_.program.names.size()));
    if (added) draft_.program.names.push_back(name);
    return entry->second;
}

int Generator::jump(Op op, Place place, int slot) {
    add(op, place).extra = static_cast<std::uint16_t>(slot);
    return here() - 1;
}

void Generator::patchJumps(const Jumps& jumps, int target) {
    for (const int address : jumps)
        code_.instructions[address].argument = target - address;
}

/// Of several statements on one line, only the first is a stop.
void Generator::startLine(Place place, bool always) {
    if (!always && place.line == markedLine_) return;
    startsLine_ = true;
    markedLine_ = place.line;
}

int Generator::reserveSlots(int count, Place place) {
    nextSlot_ += count;
    if (nextSlot_ > maxSlots) refuse(place, concat("a function can have at most ", maxSlots, " variables at once"));
    function_.slotCount = std::max(function_.slotCount, nextSlot_);
    return nextSlot_ - count;
}

Generator::OpenScope Generator::openScope(const Node& node) {
    const OpenScope scope{nextSlot_, openLocals_.size()};
    for (Binding* binding : node.bindings) {
        if (binding->global) continue;
        if (binding->slot < 0) binding->slot = reserveSlots(1, node.place);
        // Until a block's variable is initialized, its slot holds what an earlier block left there.
        const bool hasValue = &node == &node_ && !binding->lexical();
        binding->local = static_cast<int>(function_.locals.size());
        openLocals_.push_back(function_.locals.size());
        function_.locals.push_back({binding->name, binding->slot, here(), 0, hasValue ? here() : -1});
    }
    createBindings(node);
    return scope;
}

void Generator::createBindings(const Node& node) {
    const Place place = node.is(Kind::Block) && !node.children.empty() ? node[0].place : node.place;
    for (const Binding* binding : node.bindings) {
        if (binding->global) {
            if (binding->declared == Declared::Var) add(Op::DeclareVar, place, nameIndex(binding->name));
            if (!binding->usedEarly) continue;
            push(Value::empty(), place);
            add(Op::DefineGlobal, place, nameIndex(binding->name));
            continue;
        }
        if (binding->declared == Declared::This || binding->declared == Declared::Callee) {
            add(binding->declared == Declared::This ? Op::PushThis : Op::PushCallee, place);
            add(Op::SetLocal, place, binding->slot);
        } else if (binding->declared == Declared::Arguments) {
            function_.argumentsSlot = binding->slot;
        } else if (binding->usedEarly || (binding->captured && &node != &node_)) {
            push(Value::empty(), place);
            add(Op::SetLocal, place, binding->slot);
        }
        if (binding->captured) add(Op::Box, place, binding->slot);
    }
}

void Generator::defineFunctions(const Node& scope) {
    forEachStatement(scope, [this](const Node& statement) {
        if (!statement.is(Kind::FunctionDeclaration)) return;
        value(statement[1]);
        store(statement[0], Store::Initialize);
    });
}

void Generator::closeScope(const OpenScope& scope) {
    for (; openLocals_.size() > scope.firstLocal; openLocals_.pop_back())
        function_.locals[openLocals_.back()].to = here();
    nextSlot_ = scope.firstSlot;
}

int Generator::captureIndex(const Binding& binding, Place place) {
    const auto [entry, added] = captures_.try_emplace(&binding, static_cast<int>(function_.captures.size()));
    if (added) {
        grow(3, place);
        const bool fromLocal = binding.function == &outer_->node_;
        function_.captures.push_back(
            {binding.name, fromLocal, fromLocal ? binding.slot : outer_->captureIndex(binding, place)});
    }
    return entry->second;
}

void Generator::access(const Binding& binding, bool reading, Place place) {
    if (binding.function != &node_)
        add(reading ? Op::GetCaptured : Op::SetCaptured, place, captureIndex(binding, place));
    else if (binding.captured)
        add(reading ? Op::GetBoxed : Op::SetBoxed, place, binding.slot);
    else
        add(reading ? Op::GetLocal : Op::SetLocal, place, binding.slot);
}

void Generator::load(const Node& name, Op globalOp) {
    if (!name.binding || name.binding->global) {
        if (draft_.globalsRead.insert(name.name).second) draft_.program.globalsRead.push_back(name.name);
        add(globalOp, name.place, nameIndex(name.name));
        return;
    }
    access(*name.binding, true, name.place);
    if (name.early) add(Op::CheckDeclared, name.place, nameIndex(name.name));
}

void Generator::store(const Node& name, Store mode) {
    const Binding* binding = name.binding;
    if (!binding || binding->global) {
        const Op op = mode == Store::Assign || binding->declared == Declared::Var ? Op::SetGlobal
                      : binding->declared == Declared::Const                      ? Op::DefineConst
                                                                                  : Op::DefineGlobal;
        add(op, name.place, nameIndex(name.name));
        return;
    }
    if (name.early) {
        load(name);
        add(Op::Pop, name.place);
    }
    if (mode == Store::Assign && (binding->declared == Declared::Const || binding->declared == Declared::Callee))
        add(Op::RefuseAssignment, name.place, nameIndex(name.name));
    else
        access(*binding, false, name.place);
    if (mode == Store::Initialize && function_.locals[binding->local].setFrom < 0)
        function_.locals[binding->local].setFrom = here();
}

} // namespace gridwright::script
