// The part of the generator for statements.
#include <gridwright/script/compiler/generator.h>

#include <algorithm>

namespace gridwright::script {
namespace {

bool isLoop(const Node& node) {
    using enum Node::Kind;
    return node.is(For) || node.is(DoWhile) || node.is(ForOf) || node.is(ForIn);
}

} // namespace

void Generator::statements(const Node& node, std::size_t first) {
    for (std::size_t i = first; i < node.children.size(); ++i)
        statement(node[i]);
}

void Generator::statement(const Node& node) {
    height_ = 0;
    switch (node.kind) {
    case Kind::FunctionDeclaration: return;
    case Kind::Block: {
        const OpenScope scope = openScope(node);
        defineFunctions(node);
        statements(node);
        return closeScope(scope);
    }
    case Kind::Declaration: return declaration(node);
    case Kind::Try: return tryStatement(node);
    case Kind::Labelled:
    case Kind::For:
    case Kind::DoWhile:
    case Kind::ForOf:
    case Kind::ForIn:
    case Kind::Switch: return breakable(node, {});
    default: break;
    }
    startLine(node.place);
    switch (node.kind) {
    case Kind::If: return ifStatement(node);
    case Kind::Break:
    case Kind::Continue: return leave(node);
    case Kind::Return: return returnStatement(node);
    case Kind::Field:
        value(node[0]);
        addMember(node[1], node[2], node.place);
        add(Op::Pop, node.place);
        return;
    case Kind::Throw:
        value(node[0]);
        add(Op::Throw, node.place);
        return;
    default: return effect(node[0]);
    }
}

void Generator::declaration(const Node& node) {
    for (const Node* declarator : node.children) {
        const Node* initial = declarator->children[1];
        if (!initial && node.declared == Declared::Var) continue;
        startLine(declarator->place);
        initial ? value(*initial) : push({}, declarator->place);
        destructure((*declarator)[0], Store::Initialize);
    }
}

void Generator::ifStatement(const Node& node) {
    Jumps otherwise;
    branch(node[0], false, otherwise);
    statement(node[1]);
    if (!node.children[2]) return patchToHere(otherwise);
    const int end = jump(Op::Jump, code_.sources.back().place);
    patchToHere(otherwise);
    statement(node[2]);
    patchToHere({end});
}

void Generator::breakable(const Node& node, std::vector<std::string> labels) {
    if (node.is(Kind::Labelled)) {
        const auto holds = [&](const auto& names) { return std::ranges::find(names, node.name) != names.end(); };
        if (holds(labels) || std::ranges::any_of(enclosing_, holds, &Enclosing::labels))
            refuse(node.place, "the label '" + node.name + "' is already in use");
        labels.push_back(node.name);
        return breakable(node[0], std::move(labels));
    }
    enclosing_.push_back({&node, std::move(labels)});
    switch (node.kind) {
    case Kind::For: forLoop(node); break;
    case Kind::DoWhile: doLoop(node); break;
    case Kind::ForOf:
    case Kind::ForIn: eachLoop(node); break;
    case Kind::Switch: switchStatement(node); break;
    default: statement(node);
    }
    patchToHere(enclosing_.back().breaks);
    enclosing_.pop_back();
}

/// The test follows the body, so that a turn takes one jump.
void Generator::forLoop(const Node& node) {
    const Node* test = node.children[1];
    const OpenScope scope = openScope(node);
    startLine(node.place);
    if (node.children[0]) statement(node[0]);
    renewBoxes(node);
    const int entry = jump(Op::Jump, node.place);
    const int body = here();
    statement(node[3]);
    patchToHere(enclosing_.back().continues);
    startLine(node.place, true);
    renewBoxes(node);
    if (node.children[2]) effect(node[2]);
    Jumps again;
    const int testAddress = here();
    test ? branch(*test, true, again) : again.push_back(jump(Op::Jump, node.place));
    patchJumps({entry}, testAddress);
    patchJumps(again, body);
    // A `while` stops at its test, so it need not stop at the jump there too.
    if (code_.sources[testAddress].startsLine != 0 && !node.children[0]) code_.sources[entry].startsLine = 0;
    closeScope(scope);
}

/// Each turn has its own copy of a `let` variable, which matters once a function captures it.
void Generator::renewBoxes(const Node& loop) {
    for (const Binding* binding : loop.bindings) {
        if (!binding->captured) continue;
        add(Op::GetBoxed, loop.place, binding->slot);
        add(Op::SetLocal, loop.place, binding->slot);
        add(Op::Box, loop.place, binding->slot);
    }
}

void Generator::doLoop(const Node& node) {
    const int body = here();
    statement(node[0]);
    patchToHere(enclosing_.back().continues);
    startLine(node[1].place);
    Jumps again;
    branch(node[1], true, again);
    patchJumps(again, body);
}

/// Its slots hold the items or keys, the position among them, and for keys the object.
void Generator::eachLoop(const Node& node) {
    const bool overKeys = node.is(Kind::ForIn);
    const OpenScope scope = openScope(node);
    const int slot = reserveSlots(overKeys ? 3 : 2, node.place);
    startLine(node.place);
    value(node[1]);
    if (overKeys) {
        add(Op::Copy, node.place);
        add(Op::SetLocal, node.place, slot + 2);
    }
    add(overKeys ? Op::ToKeys : Op::ToItems, node[1].place).extra = Instruction::forLoop;
    add(Op::SetLocal, node.place, slot);
    push(Value::number(0), node.place);
    add(Op::SetLocal, node.place, slot + 1);
    // The first turn has its own test, so that a debugger stops on this line once a turn.
    const Op next = overKeys ? Op::NextKey : Op::NextItem;
    const int first = jump(next, node.place, slot);
    enclosing_.back().breaks.push_back(jump(Op::Jump, node.place));

    const int body = here();
    height_ = 1;
    createBindings(node);
    const bool declares = node[0].is(Kind::Declaration);
    const Node& target = declares ? node[0][0][0] : node[0];
    destructure(target, declares ? Store::Initialize : Store::Assign);
    statement(node[2]);
    patchToHere(enclosing_.back().continues);
    startLine(node.place, true);
    const Jumps turns{first, jump(next, node.place, slot)};
    patchJumps(turns, body);
    if (target.is(Kind::Array))
        for (const int turn : turns)
            code_.instructions[turn].constant = Value::boolean(true);
    closeScope(scope);
}

void Generator::switchStatement(const Node& node) {
    startLine(node.place);
    value(node[0]);
    const OpenScope scope = openScope(node);
    const int subject = reserveSlots(1, node.place);
    add(Op::SetLocal, node.place, subject);
    defineFunctions(node);

    const auto clauses = std::span(node.children).subspan(1);
    std::vector<Jumps> entries(clauses.size());
    Jumps* fallback = nullptr;
    for (std::size_t i = 0; i < clauses.size(); ++i) {
        const Node& clause = *clauses[i];
        if (!clause.children[0]) {
            fallback = &entries[i];
            continue;
        }
        add(Op::GetLocal, clause.place, subject);
        value(clause[0]);
        add(Op::Equal, clause.place);
        entries[i].push_back(jump(Op::JumpIfTrue, clause.place));
    }
    (fallback ? *fallback : enclosing_.back().breaks).push_back(jump(Op::Jump, node.place));
    for (std::size_t i = 0; i < clauses.size(); ++i) {
        patchToHere(entries[i]);
        statements(*clauses[i], 1);
    }
    closeScope(scope);
}

void Generator::leave(const Node& node) {
    const bool breaks = node.is(Kind::Break);
    for (std::size_t i = enclosing_.size(); i-- > 0;) {
        Enclosing& target = enclosing_[i];
        if (!target.statement) continue;
        const bool named = std::ranges::find(target.labels, node.name) != target.labels.end();
        const bool loop = isLoop(*target.statement);
        if (node.name.empty() ? !(loop || (breaks && target.statement->is(Kind::Switch))) : !named) continue;
        if (!breaks && !loop) refuse(node.place, "'continue' needs the label of a loop");
        runFinalizers(i, node.place);
        (breaks ? target.breaks : target.continues).push_back(jump(Op::Jump, node.place));
        return;
    }
    refuse(node.place, !node.name.empty() ? "there is no label '" + node.name + "' around this"
                       : breaks           ? "'break' is only for use in a loop or a switch"
                                          : "'continue' is only for use in a loop");
}

void Generator::returnStatement(const Node& node) {
    node.children[0] ? value(node[0]) : push({}, node.place);
    for (std::size_t i = enclosing_.size(); i-- > 0;) {
        const int slot = enclosing_[i].finallySlot;
        if (slot < 0) continue;
        add(Op::SetLocal, node.place, slot + 1);
        enclosing_[i].finallyEntries.push_back(jump(Op::EnterFinally, node.place, slot));
        add(Op::GetLocal, node.place, slot + 1);
    }
    add(Op::Return, node.place);
}

void Generator::runFinalizers(std::size_t outermost, Place place) {
    for (std::size_t i = enclosing_.size(); i-- > outermost;)
        if (const int slot = enclosing_[i].finallySlot; slot >= 0)
            enclosing_[i].finallyEntries.push_back(jump(Op::EnterFinally, place, slot));
}

/// A `finally` block is a subroutine, which every way out of the statement enters.
void Generator::tryStatement(const Node& node) {
    if (!node.children[2]) return tryCatch(node);
    const Place place = node[2].place;
    const int slot = reserveSlots(3, node.place);
    enclosing_.push_back({.finallySlot = slot});
    const int from = here();
    node.children[1] ? tryCatch(node) : statement(node[0]);
    Jumps entries = std::move(enclosing_.back().finallyEntries);
    enclosing_.pop_back();
    entries.push_back(jump(Op::EnterFinally, place, slot));
    const int end = jump(Op::Jump, place);

    function_.handlers.push_back({from, here(), here(), true});
    height_ = 2;
    add(Op::SetLocal, place, slot + 2);
    add(Op::SetLocal, place, slot + 1);
    entries.push_back(jump(Op::EnterFinally, place, slot));
    add(Op::GetLocal, place, slot + 1);
    add(Op::GetLocal, place, slot + 2);
    add(Op::Rethrow, place);

    patchToHere(entries);
    statement(node[2]);
    add(Op::LeaveFinally, place, slot);
    patchToHere({end});
    nextSlot_ = slot;
}

void Generator::tryCatch(const Node& node) {
    const Node& handler = node[1];
    const int from = here();
    statement(node[0]);
    const int end = jump(Op::Jump, node[0].place);
    function_.handlers.push_back({from, here(), here(), false});
    height_ = 1;
    const OpenScope scope = openScope(handler);
    if (handler.children[0])
        destructure(handler[0], Store::Initialize);
    else
        add(Op::Pop, handler.place);
    statement(handler[1]);
    closeScope(scope);
    patchToHere({end});
}

} // namespace gridwright::script
