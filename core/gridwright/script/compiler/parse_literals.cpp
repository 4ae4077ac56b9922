// The part of the parser that reads literals and functions. Patterns are read as literals; the resolver checks them.
#include <gridwright/script/compiler/parser.h>

#include <gridwright/script/text/numbers.h>

namespace gridwright::script {

Node* Parser::primary() {
    const Token& token = peek();
    const auto constant = [&](Value value) { return makeConstant(advance().place, value); };
    switch (token.kind) {
    case Token::Kind::Name: return name();
    case Token::Kind::Number: return constant(Value::number(token.number));
    case Token::Kind::String:
    case Token::Kind::TemplateWhole: return makeString(advance().place, token.text);
    case Token::Kind::TemplateStart: return templateLiteral();
    default: break;
    }
    if (token.is("true") || token.is("false")) return constant(Value::boolean(token.is("true")));
    if (token.is("null")) return constant(Value::null());
    if (token.is("function")) return function(false);
    if (token.is("class")) return classExpression(false);
    if (token.is("super")) return superExpression();
    if (token.kind == Token::Kind::PrivateName && peek(1).is("in")) return privateKey();
    if (accept("this")) return makeName(token.place, "this");
    if (accept("[")) return make(Kind::Array, token.place, list("]", &Parser::arrayElement));
    if (accept("{")) return make(Kind::Object, token.place, list("}", &Parser::property));
    if (token.is("/") || token.is("/=")) refuse(token.place, "regular expressions are not supported");
    if (!token.is("(")) unexpected("a value");
    Node* inner = condition();
    inner->parenthesized = true;
    return inner;
}

Node* Parser::name() {
    if (peek().kind != Token::Kind::Name) unexpected("a name");
    const Token& token = advance();
    if (token.spelling == "async" && peek().is("(") && atArrow()) refuse(token.place, "'async' is not supported");
    return makeName(token.place, token.spelling);
}

Node* Parser::templateLiteral() {
    std::vector<Node*> parts;
    for (;;) {
        const Token& part = advance();
        parts.push_back(makeString(part.place, part.text));
        if (part.kind == Token::Kind::TemplateEnd) return make(Kind::Template, parts[0]->place, parts);
        parts.push_back(expression());
        if (peek().kind != Token::Kind::TemplateMiddle && peek().kind != Token::Kind::TemplateEnd) unexpected("'}'");
    }
}

Node* Parser::arrayElement() {
    return peek().is(",") ? nullptr : spreadable();
}

Op Parser::methodKind() {
    if (peek().is("*")) refuse(peek().place, "generators are not supported");
    if (atModifier("async") && !peek(1).afterLineBreak) refuse(peek().place, "'async' is not supported");
    if (!atModifier("get") && !atModifier("set")) return Op::AddMethod;
    return advance().spelling == "get" ? Op::AddGetter : Op::AddSetter;
}

Node* Parser::propertyKey() {
    const Token& first = peek();
    Node* key = nullptr;
    if (accept("[")) {
        key = assignment();
        expect("]");
    } else if (first.kind == Token::Kind::Name || first.kind == Token::Kind::Keyword) {
        key = makeString(advance().place, toUtf16(first.spelling));
    } else if (first.kind == Token::Kind::String) {
        key = primary();
    } else if (first.kind == Token::Kind::Number) {
        key = makeString(advance().place, toUtf16(formatNumber(first.number)));
    } else {
        unexpected("a property name or '}'");
    }
    if (key->text == u"__proto__") refuse(first.place, "'__proto__' is not supported");
    return key;
}

Node* Parser::method(const Token& first, Home home) {
    const Home outer = std::exchange(home_, home);
    expect("(");
    Node* node = finishFunction(first, list(")", &Parser::parameter), false);
    home_ = outer;
    return node;
}

Node* Parser::property() {
    const Token& first = peek();
    if (first.is("...")) return spreadable();
    const Op kind = methodKind();
    Node* key = propertyKey();
    if (kind != Op::AddMethod || peek().is("(")) {
        Node* node = make(Kind::Property, first.place, {key, method(first, Home::None)});
        node->op = kind;
        return node;
    }
    if (accept(":")) return make(Kind::Property, first.place, {key, assignment()});
    if (first.kind != Token::Kind::Name) unexpected("':'");
    Node* value = makeName(first.place, first.spelling);
    const bool hasDefault = accept("=");
    if (hasDefault) value = make(Kind::Assign, first.place, {value, assignment()});
    Node* shorthand = make(Kind::Property, first.place, {key, value});
    shorthand->patternOnly = hasDefault;
    return shorthand;
}

Node* Parser::bindingTarget() {
    return peek().is("[") || peek().is("{") ? primary() : name();
}

Node* Parser::parameter() {
    const DepthGuard guard(*this);
    const Place place = peek().place;
    if (accept("...")) {
        Node* rest = make(Kind::Spread, place, {bindingTarget()});
        if (!peek().is(")")) unexpected("')' after the rest parameter");
        return rest;
    }
    Node* target = bindingTarget();
    return accept("=") ? make(Kind::Assign, place, {target, assignment()}) : target;
}

Node* Parser::function(bool declared) {
    const Token& first = advance();
    if (peek().is("*")) refuse(first.place, "generators are not supported");
    const std::string ownName = declared || !peek().is("(") ? name()->name : std::string();
    Node* node = method(first, Home::None);
    node->name = ownName;
    node->constructible = true;
    node->seesOwnName = !declared && !ownName.empty();
    return node;
}

Node* Parser::finishFunction(const Token& first, std::vector<Node*> parameters, bool arrow) {
    const bool outerMayReturn = std::exchange(mayReturn_, true);
    const Place place = peek().place;
    parameters.push_back(
        arrow && !peek().is("{") ? make(Kind::Block, place, {make(Kind::Return, place, {assignment()})}) : block());
    mayReturn_ = outerMayReturn;
    Node* node = make(Kind::Function, first.place, std::move(parameters));
    node->arrow = arrow;
    node->source = source_.substr(first.start, tokens_[next_ - 1].end - first.start);
    return node;
}

bool Parser::atArrow() const {
    if (peek().is("(")) return peek(closers_[next_] - next_ + 1).is("=>");
    return peek().kind == Token::Kind::Name && peek(1).is("=>");
}

Node* Parser::arrowFunction() {
    const DepthGuard guard(*this);
    const Token& first = peek();
    std::vector<Node*> parameters = accept("(") ? list(")", &Parser::parameter) : std::vector{name()};
    if (peek().afterLineBreak) refuse(peek().place, "'=>' must be on the same line as the parameters");
    expect("=>");
    return finishFunction(first, std::move(parameters), true);
}

} // namespace gridwright::script
