// The part of the parser that reads operators, members and calls.
#include <gridwright/script/compiler/parser.h>

#include <algorithm>

namespace gridwright::script {
namespace {

struct Operator {
    std::string_view symbol;
    int precedence;
    Op op;
    Node::Kind kind = Node::Kind::Binary;
};

constexpr auto binaryOperators = std::to_array<Operator>({
    {"??", 1, Op::Pop, Node::Kind::Coalesce},
    {"||", 1, Op::Pop, Node::Kind::Or},
    {"&&", 2, Op::Pop, Node::Kind::And},
    {"|", 3, Op::BitOr},
    {"^", 4, Op::BitXor},
    {"&", 5, Op::BitAnd},
    {"===", 6, Op::Equal},
    {"!==", 6, Op::NotEqual},
    {"==", 6, Op::LooseEqual},
    {"!=", 6, Op::LooseNotEqual},
    {"<", 7, Op::Less},
    {"<=", 7, Op::LessOrEqual},
    {">", 7, Op::Greater},
    {">=", 7, Op::GreaterOrEqual},
    {"in", 7, Op::In},
    {"instanceof", 7, Op::InstanceOf},
    {"<<", 8, Op::ShiftLeft},
    {">>", 8, Op::ShiftRight},
    {">>>", 8, Op::ShiftUnsigned},
    {"+", 9, Op::Add},
    {"-", 9, Op::Subtract},
    {"*", 10, Op::Multiply},
    {"/", 10, Op::Divide},
    {"%", 10, Op::Modulo},
    {"**", 11, Op::Power},
});

constexpr auto unaryOperators = std::to_array<Operator>({
    {"!", 0, Op::Not, Node::Kind::Unary},
    {"-", 0, Op::Negate, Node::Kind::Unary},
    {"+", 0, Op::ToNumber, Node::Kind::Unary},
    {"~", 0, Op::BitNot, Node::Kind::Unary},
    {"typeof", 0, Op::TypeOf, Node::Kind::Unary},
    {"void", 0, Op::Pop, Node::Kind::Void},
    {"delete", 0, Op::Delete, Node::Kind::Delete},
    {"++", 0, Op::Increment, Node::Kind::Update},
    {"--", 0, Op::Decrement, Node::Kind::Update},
});

template <std::size_t Count>
const Operator* findOperator(const std::array<Operator, Count>& operators, const Token& token) {
    const auto found = std::ranges::find_if(operators, [&](const Operator& each) { return token.is(each.symbol); });
    return found == operators.end() ? nullptr : &*found;
}

/// The operator in a compound assignment such as `+=`.
const Operator* findCompound(const Token& token) {
    if (token.kind != Token::Kind::Punctuation || !token.spelling.ends_with('=')) return nullptr;
    const std::string_view symbol(token.spelling.data(), token.spelling.size() - 1);
    const auto* const found = std::ranges::find(binaryOperators, symbol, &Operator::symbol);
    return found == binaryOperators.end() ? nullptr : found;
}

/// JavaScript gives `??` no precedence against `&&` and `||`.
bool needsParentheses(Node::Kind kind, const Node& operand) {
    using enum Node::Kind;
    if (operand.parenthesized) return false;
    return kind == Coalesce ? operand.is(And) || operand.is(Or) : kind == Or && operand.is(Coalesce);
}

} // namespace

Node* Parser::expression() {
    std::vector<Node*> parts{assignment()};
    while (accept(","))
        parts.push_back(assignment());
    return parts.size() == 1 ? parts[0] : make(Kind::Sequence, parts[0]->place, parts);
}

Node* Parser::assignment() {
    if (atArrow()) return arrowFunction();
    Node* left = conditional();
    const Operator* compound = findCompound(peek());
    if (!compound && !peek().is("=")) return left;
    const DepthGuard guard(*this);
    const Place place = advance().place;
    if (!compound) return make(Kind::Assign, left->place, {left, assignment()});
    Node* operation = make(compound->kind, place, {left, assignment()});
    operation->op = compound->op;
    return make(Kind::Compound, left->place, {operation});
}

Node* Parser::conditional() {
    Node* test = binary(1);
    if (!accept("?")) return test;
    const DepthGuard guard(*this);
    Node* then = assignment();
    expect(":");
    return make(Kind::Conditional, test->place, {test, then, assignment()});
}

Node* Parser::binary(int lowestPrecedence) {
    Node* left = unary();
    for (;;) {
        const Operator* found = next_ == loopKeyword_ ? nullptr : findOperator(binaryOperators, peek());
        if (!found || found->precedence < lowestPrecedence) return left;
        const DepthGuard guard(*this);
        const Place place = advance().place;
        const bool isPower = found->op == Op::Power;
        if (isPower && !left->parenthesized &&
            (left->is(Kind::Unary) || left->is(Kind::Void) || left->is(Kind::Delete)))
            refuse(place, "a unary operator before '**' needs parentheses");
        Node* right = binary(found->precedence + (isPower ? 0 : 1));
        if (needsParentheses(found->kind, *left) || needsParentheses(found->kind, *right))
            refuse(place, "'?\?' needs parentheses when it is mixed with '&&' or '||'");
        left = make(found->kind, place, {left, right});
        left->op = found->op;
    }
}

Node* Parser::unary() {
    const DepthGuard guard(*this);
    const Operator* prefix = findOperator(unaryOperators, peek());
    Node* node = nullptr;
    if (prefix) {
        const Place place = advance().place;
        node = make(prefix->kind, place, {unary()});
        node->op = prefix->op;
        return node;
    }
    node = postfix();
    if (peek().afterLineBreak || !(peek().is("++") || peek().is("--"))) return node;
    node = make(Kind::Update, node->place, {node});
    node->op = advance().is("++") ? Op::Increment : Op::Decrement;
    node->postfix = true;
    return node;
}

Node* Parser::postfix() {
    Node* node = peek().is("new") ? construction() : primary();
    bool chained = false;
    for (;;) {
        const bool optional = accept("?.");
        chained = chained || optional;
        if (accept("(")) {
            std::vector<Node*> parts = list(")", &Parser::spreadable);
            parts.insert(parts.begin(), node);
            node = make(Kind::Call, node->place, std::move(parts));
        } else if (optional ? !peek().is(".") : peek().is("[") || peek().is(".")) {
            node = member(node);
        } else if (peek().kind == Token::Kind::TemplateStart || peek().kind == Token::Kind::TemplateWhole) {
            refuse(peek().place, "tagged templates are not supported");
        } else {
            if (optional) unexpected("a property name");
            return chained ? make(Kind::Chain, node->place, {node}) : node;
        }
        node->optional = optional;
    }
}

Node* Parser::member(Node* object) {
    const bool dotted = accept(".");
    const Place place = peek().place;
    if (!dotted && accept("[")) {
        Node* key = expression();
        expect("]");
        return make(Kind::Member, place, {object, key});
    }
    if (peek().kind == Token::Kind::PrivateName) return make(Kind::Member, place, {object, privateKey()});
    if (peek().kind != Token::Kind::Name && peek().kind != Token::Kind::Keyword) unexpected("a property name");
    return make(Kind::Member, place, {object, makeString(place, toUtf16(advance().spelling))});
}

Node* Parser::construction() {
    const DepthGuard guard(*this);
    const Place place = advance().place;
    if (accept(".")) return newTarget(place);
    Node* callee = primary();
    while (peek().is("[") || peek().is("."))
        callee = member(callee);
    std::vector<Node*> parts = accept("(") ? list(")", &Parser::spreadable) : std::vector<Node*>();
    parts.insert(parts.begin(), callee);
    Node* call = make(Kind::Call, place, std::move(parts));
    call->constructs = true;
    return call;
}

Node* Parser::spreadable() {
    const Place place = peek().place;
    return accept("...") ? make(Kind::Spread, place, {assignment()}) : assignment();
}

} // namespace gridwright::script
