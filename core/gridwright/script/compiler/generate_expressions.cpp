// The part of the generator for expressions that assign nothing.
#include <gridwright/script/compiler/generator.h>

#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/text/numbers.h>

#include <algorithm>

namespace gridwright::script {
namespace {

/// Longer lists are appended to an array one by one, to keep the operand stack low.
constexpr std::size_t maxStackedValues = 64;

bool fitsOnStack(std::span<Node* const> values) {
    return values.size() <= maxStackedValues &&
           std::ranges::none_of(values, [](const Node* each) { return each && each->is(Node::Kind::Spread); });
}

/// Such as "hero.attack", or nothing if the expression has no simple name.
std::string spell(const Node& node) {
    if (node.is(Node::Kind::Method)) return node[1].is(Node::Kind::Member) ? "super." + toUtf8(node[1][1].text) : "";
    if (!node.is(Node::Kind::Member)) return node.is(Node::Kind::Function) ? std::string() : node.name;
    if (!node[1].is(Node::Kind::String)) return {};
    return (node[0].name.empty() ? "" : node[0].name + ".") + toUtf8(spellingOf(node[1].text));
}

} // namespace

bool hasFixedName(const Node& key) {
    return key.is(Node::Kind::String) && !textToIndex(key.text) && key.text != u"__proto__";
}

void Generator::value(const Node& node) {
    switch (node.kind) {
    case Kind::Constant: push(node.constant, node.place); break;
    case Kind::String: add(Op::PushString, node.place, nameIndex(node.text)); break;
    case Kind::Template: templateLiteral(node); break;
    case Kind::Name: load(node); break;
    case Kind::Array: array(node.children, node.place); break;
    case Kind::Object: object(node); break;
    case Kind::Function: add(Op::MakeFunction, node.place, Generator(draft_, node, this).run()); break;
    case Kind::Call: call(node); break;
    case Kind::Scoped: scoped(node); break;
    case Kind::Class: classDefinition(node); break;
    case Kind::SuperCall: superCall(node); break;
    case Kind::Chain: chain(node); break;
    case Kind::Unary: unary(node); break;
    case Kind::Conditional: conditional(node); break;
    case Kind::Assign: assignment(node, true); break;
    case Kind::Compound: compound(node[0], true); break;
    case Kind::Update: update(node, true); break;
    case Kind::Member:
        value(node[0]);
        skipIfNullish(node, 1);
        getMember(node[1], node.place);
        break;
    case Kind::Void:
        effect(node[0]);
        push({}, node.place);
        break;
    case Kind::Delete:
    case Kind::Binary:
        for (const Node* operand : (node.is(Kind::Delete) ? node[0] : node).children)
            value(*operand);
        add(node.op, node.place);
        break;
    case Kind::Sequence:
        for (const Node* part : node.children)
            part == node.children.back() ? value(*part) : effect(*part);
        break;
    default: { // And, Or and Coalesce
        value(node[0]);
        const int end = shortCircuit(node);
        value(node[1]);
        patchToHere({end});
    }
    }
}

void Generator::effect(const Node& node) {
    if (node.is(Kind::Assign)) return assignment(node, false);
    if (node.is(Kind::Compound)) return compound(node[0], false);
    if (node.is(Kind::Update)) return update(node, false);
    value(node);
    add(Op::Pop, node.place);
}

void Generator::branch(const Node& node, bool when, Jumps& jumps) {
    if (node.is(Kind::Unary) && node.op == Op::Not) return branch(node[0], !when, jumps);
    if (node.is(Kind::And) || node.is(Kind::Or)) {
        const bool decidesAt = node.is(Kind::Or);
        Jumps past;
        branch(node[0], decidesAt, decidesAt == when ? jumps : past);
        branch(node[1], when, jumps);
        return patchToHere(past);
    }
    value(node);
    jumps.push_back(jump(when ? Op::JumpIfTrue : Op::JumpIfFalse, node.place));
}

void Generator::unary(const Node& node) {
    const Node& operand = node[0];
    if (node.op == Op::Negate && operand.is(Kind::Constant) && operand.constant.isNumber())
        return push(Value::number(-operand.constant.asNumber()), node.place);
    const bool mayBeUndeclared = node.op == Op::TypeOf && operand.is(Kind::Name);
    mayBeUndeclared ? load(operand, Op::FindGlobal) : value(operand);
    add(node.op, node.place);
}

/// Gives a jump that is taken, with the left value kept, if that value decides. Otherwise the value is dropped.
int Generator::shortCircuit(const Node& node) {
    add(Op::Copy, node.place);
    if (node.is(Kind::Coalesce)) add(Op::IsNullish, node.place);
    const int decided = jump(node.is(Kind::Or) ? Op::JumpIfTrue : Op::JumpIfFalse, node.place);
    add(Op::Pop, node.place);
    return decided;
}

void Generator::conditional(const Node& node) {
    Jumps otherwise;
    branch(node[0], false, otherwise);
    value(node[1]);
    const int end = jump(Op::Jump, node[1].place);
    patchToHere(otherwise);
    --height_;
    value(node[2]);
    patchToHere({end});
}

void Generator::templateLiteral(const Node& node) {
    value(node[0]);
    for (const Node* part : std::span(node.children).subspan(1)) {
        if (part->is(Kind::String) && part->text.empty()) continue;
        value(*part);
        add(Op::Add, part->place).extra = Instruction::inTemplate;
    }
}

void Generator::array(std::span<Node* const> elements, Place place) {
    const bool stacked = fitsOnStack(elements);
    if (!stacked) add(Op::MakeArray, place);
    for (const Node* element : elements) {
        const bool spreads = element && element->is(Kind::Spread);
        element ? value(spreads ? (*element)[0] : *element) : push(Value::empty(), place);
        if (!stacked) add(spreads ? Op::AppendAll : Op::Append, element ? element->place : place);
    }
    if (stacked) add(Op::MakeArray, place, static_cast<int>(elements.size()));
}

void Generator::object(const Node& node) {
    add(Op::MakeObject, node.place);
    for (const Node* part : node.children) {
        if (part->is(Kind::Spread)) {
            value((*part)[0]);
            add(Op::AddAll, part->place);
        } else if (part->op == Op::AddGetter || part->op == Op::AddSetter) {
            addMethod(*part, false);
        } else {
            addMember((*part)[0], (*part)[1], part->place);
        }
    }
}

void Generator::addMember(const Node& key, const Node& member, Place place) {
    if (!hasFixedName(key)) value(key);
    value(member);
    hasFixedName(key) ? add(Op::AddProperty, place, nameIndex(key.text)) : add(Op::AddElement, place);
}

void Generator::addMethod(const Node& property, bool inClass) {
    value(property[0]);
    value(property[1]);
    add(property.op, property.place).extra = inClass ? Instruction::inClass : 0;
}

void Generator::scoped(const Node& node) {
    const OpenScope scope = openScope(node);
    for (const Node* declarator : std::span(node.children).first(node.children.size() - 1)) {
        value((*declarator)[1]);
        store((*declarator)[0], Store::Initialize);
    }
    value(*node.children.back());
    closeScope(scope);
}

/// The class and its prototype lie on the stack while the methods are added.
void Generator::classDefinition(const Node& node) {
    value(node[0]);
    node.children[1] ? value(node[1]) : push(Value::empty(), node.place);
    add(Op::MakeClass, node.place);
    for (const Node* member : std::span(node.children).subspan(2)) {
        if (member->isStatic) add(Op::Copy, member->place, 1);
        addMethod(*member, true);
        if (member->isStatic) add(Op::Pop, member->place);
    }
    add(Op::Pop, node.place);
}

void Generator::superCall(const Node& node) {
    value(node[0]);
    add(Op::Copy, node.place);
    store(node[1], node[1].binding->function == &node_ ? Store::Initialize : Store::Assign);
    if (node.children[2]) effect(node[2]);
}

void Generator::chain(const Node& node) {
    chains_.emplace_back();
    value(node[0]);
    const int end = jump(Op::Jump, node.place);
    const auto [withOne, withTwo] = std::move(chains_.back());
    chains_.pop_back();
    if (!withTwo.empty()) {
        patchToHere(withTwo);
        ++height_;
        add(Op::Pop, node.place);
    }
    patchToHere(withOne);
    add(Op::Pop, node.place);
    push({}, node.place);
    patchToHere({end});
}

void Generator::skipIfNullish(const Node& node, int operands) {
    if (!node.optional) return;
    add(Op::Copy, node.place);
    add(Op::IsNullish, node.place);
    chains_.back()[operands - 1].push_back(jump(Op::JumpIfTrue, node.place));
}

/// Of the object that is on the stack.
void Generator::getMember(const Node& key, Place place) {
    if (hasFixedName(key)) {
        add(key.text == u"length" ? Op::GetLength : Op::GetProperty, place, nameIndex(key.text));
        return;
    }
    value(key);
    add(Op::GetElement, place);
}

void Generator::call(const Node& node) {
    const Node& callee = node[0];
    const auto arguments = std::span(node.children).subspan(1);
    const bool stacked = fitsOnStack(arguments);
    const bool method = callee.is(Kind::Member) || callee.is(Kind::Method) || node.constructs;
    if (callee.is(Kind::Chain)) refuse(node.place, "calling a '?.' chain in parentheses is not supported");
    if (callee.is(Kind::Method)) {
        value(callee[0]);
        if (node.constructs) add(Op::Copy, node.place);
        value(callee[1]);
    } else if (node.constructs) {
        value(callee);
        add(Op::MakeInstance, node.place);
    } else if (method) {
        value(callee[0]);
        skipIfNullish(callee, 1);
        if (hasFixedName(callee[1])) {
            Instruction& get = add(Op::GetMethod, callee.place, nameIndex(callee[1].text));
            get.constant = findMember({Value::Tag::Array, 0}, callee[1].text).value;
            const Value ofString = findMember({Value::Tag::String, 0}, callee[1].text).value;
            get.extra = static_cast<std::uint16_t>(ofString.isFunction() ? ofString.index() + 1 : 0);
        } else {
            add(Op::Copy, callee.place);
            getMember(callee[1], callee.place);
        }
    } else {
        if (!stacked) push({}, node.place);
        value(callee);
    }
    skipIfNullish(node, method || !stacked ? 2 : 1);

    if (stacked)
        for (const Node* argument : arguments)
            value(*argument);
    else
        array(arguments, node.place);
    const Op op = !stacked ? Op::Apply : method ? Op::CallMethod : Op::Call;
    const Value calleeName(Value::Tag::String, static_cast<std::uint32_t>(draft_.program.calleeNames.size()));
    draft_.program.calleeNames.push_back(spell(callee));
    Instruction& instruction = add(op, node.place, stacked ? static_cast<int>(arguments.size()) : 0);
    instruction.constant = calleeName;
    instruction.extra = node.constructs ? Instruction::constructs : 0;
    if (node.constructs) add(Op::ChooseInstance, node.place);
}

} // namespace gridwright::script
