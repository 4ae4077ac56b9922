// The part of the generator for assignments and patterns.
#include <gridwright/script/compiler/generator.h>

#include <gridwright/script/bytecode/builtins.h>

#include <climits>

namespace gridwright::script {
namespace {

/// How many values on the stack identify a target: none for a variable, the object, or the object and the key.
int operandsOf(const Node& target) {
    return target.is(Node::Kind::Name) ? 0 : hasFixedName(target[1]) ? 1 : 2;
}

int itemsNeeded(const Node& pattern) {
    const bool hasRest =
        !pattern.children.empty() && pattern.children.back() && pattern.children.back()->is(Node::Kind::Spread);
    return hasRest ? INT_MAX : static_cast<int>(pattern.children.size());
}

} // namespace

int Generator::reference(const Node& target) {
    const int operands = operandsOf(target);
    for (int i = 0; i < operands; ++i)
        value(target[i]);
    return operands;
}

void Generator::loadReference(const Node& target) {
    const int operands = operandsOf(target);
    if (operands == 0) return load(target);
    for (int i = 0; i < operands; ++i)
        add(Op::Copy, target.place, operands - 1);
    if (operands == 1) return getMember(target[1], target.place);
    add(Op::GetElement, target.place);
}

void Generator::storeReference(const Node& target, bool keepValue) {
    const int operands = operandsOf(target);
    if (keepValue) keepBelow(operands, target.place);
    if (operands == 0)
        store(target, Store::Assign);
    else if (operands == 1)
        add(Op::SetProperty, target.place, nameIndex(target[1].text));
    else
        add(Op::SetElement, target.place);
}

void Generator::keepBelow(int operands, Place place) {
    add(Op::Copy, place);
    if (operands > 0) add(Op::Sink, place, operands + 1);
}

void Generator::assignment(const Node& node, bool keepValue) {
    const Node& target = node[0];
    const bool pattern = target.is(Kind::Array) || target.is(Kind::Object);
    if (!pattern) reference(target);
    value(node[1]);
    if (!pattern) return storeReference(target, keepValue);
    if (keepValue) keepBelow(0, node.place);
    destructure(target, Store::Assign);
}

void Generator::compound(const Node& operation, bool keepValue) {
    const Node& target = operation[0];
    const int operands = reference(target);
    loadReference(target);
    if (operation.is(Kind::Binary)) {
        value(operation[1]);
        add(operation.op, operation.place);
        return storeReference(target, keepValue);
    }
    const int decided = shortCircuit(operation);
    value(operation[1]);
    storeReference(target, true);
    const int end = jump(Op::Jump, operation.place);
    patchToHere({decided});
    height_ += operands;
    if (operands > 0) add(Op::Sink, operation.place, operands);
    for (int i = 0; i < operands; ++i)
        add(Op::Pop, operation.place);
    patchToHere({end});
    if (!keepValue) add(Op::Pop, operation.place);
}

void Generator::update(const Node& node, bool keepValue) {
    const int operands = reference(node[0]);
    loadReference(node[0]);
    if (keepValue && node.postfix) {
        add(Op::ToNumber, node.place);
        keepBelow(operands, node.place);
    }
    add(node.op, node.place);
    storeReference(node[0], keepValue && !node.postfix);
}

void Generator::destructure(const Node& pattern, Store mode) {
    const Place place = pattern.place;
    switch (pattern.kind) {
    case Kind::Name: return store(pattern, mode);
    case Kind::Member: {
        const int operands = reference(pattern);
        for (int i = 0; i < operands; ++i)
            add(Op::Sink, place, operands);
        return storeReference(pattern, false);
    }
    case Kind::Assign: {
        add(Op::Copy, place);
        push({}, place);
        add(Op::Equal, place);
        const int given = jump(Op::JumpIfFalse, place);
        add(Op::Pop, place);
        value(pattern[1]);
        patchToHere({given});
        return destructure(pattern[0], mode);
    }
    case Kind::Array:
        add(Op::ToItems, place, itemsNeeded(pattern));
        for (std::size_t i = 0; i < pattern.children.size(); ++i) {
            if (!pattern.children[i]) continue;
            const bool rest = pattern[i].is(Kind::Spread);
            add(Op::Copy, place);
            if (rest) push(findMember({Value::Tag::Array, 0}, u"slice").value, place);
            push(Value::number(static_cast<double>(i)), place);
            add(rest ? Op::CallMethod : Op::GetElement, place, rest ? 1 : 0);
            destructure(rest ? pattern[i][0] : pattern[i], mode);
        }
        break;
    default:
        if (pattern.children.empty()) {
            push(findBuiltin("requireObject"), place);
            add(Op::Sink, place, 1);
            add(Op::Call, place, 1);
        }
        for (const Node* property : pattern.children) {
            add(Op::Copy, place);
            getMember((*property)[0], property->place);
            destructure((*property)[1], mode);
        }
    }
    add(Op::Pop, place);
}

} // namespace gridwright::script
