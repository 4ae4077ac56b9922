// The part of the parser that reads classes. A class becomes constants that no script can name, which its functions
// capture: its parent, its parent's prototype, and a method that adds its fields to a new object.
#include <gridwright/script/compiler/parser.h>

#include <gridwright/base/text.h>
#include <gridwright/script/bytecode/builtins.h>

namespace gridwright::script {
namespace {

constexpr const char* parentName = "(parent)";
constexpr const char* superName = "(super)";
constexpr const char* fieldsName = "(fields)";

} // namespace

Node* Parser::classExpression(bool declared) {
    const DepthGuard guard(*this);
    const Token& first = advance();
    const Place place = first.place;
    const std::string ownName = declared || peek().kind == Token::Kind::Name ? name()->name : std::string();
    OpenClass open;
    const Home outer = std::exchange(home_, Home::None);
    open.extends = accept("extends");
    Node* parent = open.extends ? declareConstant(open, parentName, postfix()) : nullptr;

    expect("{");
    classes_.push_back(&open);
    while (!accept("}"))
        if (!accept(";")) classMember();
    home_ = outer;
    classes_.pop_back();
    markPrivateNames(open, concat(ownName, ':', place.line, ':', place.column));

    Node* constructor = finishConstructor(open, place);
    constructor->name = ownName;
    constructor->source = source_.substr(first.start, tokens_[next_ - 1].end - first.start);
    open.methods.insert(open.methods.begin(), {constructor, parent});
    const std::string innerName = ownName.empty() ? "(class)" : ownName;
    Node* result = declareConstant(open, innerName, make(Kind::Class, place, std::move(open.methods)));
    if (open.extends)
        declareConstant(open, superName,
                        make(Kind::Member, place, {makeName(place, parentName), makeString(place, u"prototype")}));
    if (!open.staticStatements.empty()) {
        Node* statics = makeMethod(place, "(static)", std::move(open.staticStatements));
        result = make(Kind::Sequence, place, {makeCallOn(makeName(place, innerName), statics), result});
    }
    open.constants.push_back(result);
    return make(Kind::Scoped, place, std::move(open.constants));
}

bool Parser::atModifier(std::string_view word) const {
    const Token& next = peek(1);
    return atWord(word) && (next.kind != Token::Kind::Punctuation || next.is("[") || next.is("*") || next.is("{"));
}

void Parser::classMember() {
    OpenClass& open = *classes_.back();
    const bool isStatic = atModifier("static");
    if (isStatic) advance();
    home_ = Home::None;
    if (isStatic && peek().is("{")) {
        home_ = Home::StaticMethod;
        const bool outerMayReturn = std::exchange(mayReturn_, false);
        open.staticStatements.push_back(block());
        mayReturn_ = outerMayReturn;
        return;
    }
    const Token& first = peek();
    const Op kind = methodKind();
    const bool isPrivate = peek().kind == Token::Kind::PrivateName;
    Node* key = isPrivate ? privateKey() : propertyKey();
    home_ = isStatic ? Home::StaticMethod : Home::Method;
    if (isPrivate && !open.privateNames.insert(key->text).second && kind == Op::AddMethod)
        refuse(key->place, concat("'", toUtf8(key->text), "' is already declared"));
    if (kind == Op::AddMethod && !peek().is("(")) return field(key, isStatic);
    if (kind == Op::AddMethod && !isStatic && key->text == u"constructor") {
        if (open.constructor) refuse(first.place, "this class already has a constructor");
        open.constructor = method(first, Home::Constructor);
        return;
    }
    Node* function = method(first, home_);
    function->name = toUtf8(key->text);
    Node* member = make(Kind::Property, first.place, {key, function});
    member->op = kind;
    member->isStatic = isStatic;
    open.methods.push_back(member);
}

void Parser::field(Node* key, bool isStatic) {
    OpenClass& open = *classes_.back();
    const Place place = key->place;
    // A computed key is worked out once, and not for each object.
    if (!key->is(Kind::String)) key = declareConstant(open, concat("(key ", open.constants.size(), ")"), key);
    Node* value = accept("=") ? assignment() : makeConstant(place, {});
    endStatement();
    (isStatic ? open.staticStatements : open.fields)
        .push_back(make(Kind::Field, place, {makeName(place, "this"), key, value}));
}

Node* Parser::finishConstructor(OpenClass& open, Place place) {
    if (!open.constructor) {
        open.constructor = makeMethod(place, {}, {});
        if (open.extends) {
            const auto rest = [&] { return make(Kind::Spread, place, {makeName(place, "(rest)")}); };
            Node* body =
                make(Kind::Block, place, {make(Kind::Expression, place, {makeSuperCall(open, place, {rest()})})});
            open.constructor->children = {rest(), body};
        }
    }
    Node* constructor = open.constructor;
    constructor->constructible = constructor->isClass = true;
    constructor->extends = open.extends;
    Node& body = *constructor->children.back();
    if (open.extends) body.children.push_back(make(Kind::Return, body.place, {makeName(body.place, "this")}));
    if (open.fields.empty()) return constructor;

    declareConstant(open, fieldsName, makeMethod(place, fieldsName, std::move(open.fields)));
    const auto addFields = [this](Place at) { return makeCallOn(makeName(at, "this"), makeName(at, fieldsName)); };
    for (Node* call : open.superCalls)
        call->children[2] = addFields(call->place);
    if (!open.extends)
        body.children.insert(body.children.begin(),
                             make(Kind::Expression, constructor->place, {addFields(constructor->place)}));
    return constructor;
}

void Parser::markPrivateNames(const OpenClass& open, const std::string& mark) {
    for (Node* use : open.privateUses) {
        if (open.privateNames.contains(use->text))
            use->text = privateName(use->text, toUtf16(mark));
        else if (classes_.empty())
            refuse(use->place, concat("no class around this declares '", toUtf8(use->text), "'"));
        else
            classes_.back()->privateUses.push_back(use);
    }
}

/// Returns a Name node that reads the constant.
Node* Parser::declareConstant(OpenClass& open, const std::string& name, Node* value) {
    open.constants.push_back(make(Kind::Declarator, value->place, {makeName(value->place, name), value}));
    return makeName(value->place, name);
}

Node* Parser::makeMethod(Place place, std::string name, std::vector<Node*> statements) {
    Node* function = make(Kind::Function, place, {make(Kind::Block, place, std::move(statements))});
    function->name = std::move(name);
    return function;
}

Node* Parser::makeCallOn(Node* self, Node* function, std::vector<Node*> arguments) {
    arguments.insert(arguments.begin(), make(Kind::Method, self->place, {self, function}));
    return make(Kind::Call, self->place, std::move(arguments));
}

Node* Parser::makeSuperCall(OpenClass& open, Place place, std::vector<Node*> arguments) {
    Node* call = makeCallOn(makeName(place, instanceName), makeName(place, parentName), std::move(arguments));
    call->constructs = true;
    return open.superCalls.emplace_back(make(Kind::SuperCall, place, {call, makeName(place, "this"), nullptr}));
}

Node* Parser::superExpression() {
    const Place place = advance().place;
    if (home_ == Home::None || !classes_.back()->extends)
        refuse(place, "'super' is only for use in a class that extends another");
    if (accept("(")) {
        if (home_ != Home::Constructor) refuse(place, "'super()' is only for use in a constructor");
        return makeSuperCall(*classes_.back(), place, list(")", &Parser::spreadable));
    }
    if (!peek().is(".") && !peek().is("[")) unexpected("'(', '.' or '['");
    Node* found = member(makeName(place, home_ == Home::StaticMethod ? parentName : superName));
    Node* self = makeName(place, "this");
    if (accept("(")) return makeCallOn(self, found, list(")", &Parser::spreadable));
    if (peek().is("?.") && peek(1).is("(")) refuse(place, "'?.()' is not supported on a member of 'super'");
    const bool assigns = accept("=");
    std::vector parts{makeConstant(place, findBuiltin(assigns ? "setSuper" : "getSuper")), found->children[0],
                      found->children[1], self};
    if (assigns) parts.push_back(assignment());
    return make(Kind::Call, place, std::move(parts));
}

Node* Parser::newTarget(Place place) {
    if (!atWord("target")) unexpected("'target'");
    advance();
    if (home_ != Home::Constructor) refuse(place, "'new.target' is supported only in the constructor of a class");
    return make(Kind::Member, place, {makeName(place, instanceName), makeString(place, u"constructor")});
}

Node* Parser::privateKey() {
    const Token& token = advance();
    if (classes_.empty()) refuse(token.place, concat("no class around this declares '", token.spelling, "'"));
    return classes_.back()->privateUses.emplace_back(makeString(token.place, toUtf16(token.spelling)));
}

} // namespace gridwright::script
