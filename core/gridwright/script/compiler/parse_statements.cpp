// The part of the parser that reads statements.
#include <gridwright/script/compiler/parser.h>

namespace gridwright::script {
namespace {

bool startsDeclaration(const Token& token) {
    return token.is("var") || token.is("let") || token.is("const");
}

} // namespace

Node* Parser::statement() {
    const DepthGuard guard(*this);
    const Token& first = peek();
    if (first.is("{")) return block();
    if (first.is("if")) return ifStatement();
    if (first.is("for")) return forStatement();
    if (first.is("switch")) return switchStatement();
    if (first.is("try")) return tryStatement();
    if (accept(";")) return make(Kind::Block, first.place);
    if (first.is("function")) {
        Node* value = function(true);
        return make(Kind::FunctionDeclaration, first.place, {makeName(first.place, value->name), value});
    }
    if (first.is("class")) {
        Node* target = makeName(peek(1).place, peek(1).spelling);
        Node* declaration = make(Kind::Declaration, first.place,
                                 {make(Kind::Declarator, first.place, {target, classExpression(true)})});
        declaration->declared = Declared::Let;
        return declaration;
    }
    if (accept("while")) return make(Kind::For, first.place, {nullptr, condition(), nullptr, innerStatement()});
    if (accept("do")) {
        Node* body = innerStatement();
        expect("while");
        Node* loop = make(Kind::DoWhile, first.place, {body, condition()});
        accept(";");
        return loop;
    }
    if (first.kind == Token::Kind::Name && peek(1).is(":")) {
        next_ += 2;
        Node* labelled = make(Kind::Labelled, first.place, {innerStatement()});
        labelled->name = first.spelling;
        return labelled;
    }
    Node* simple = simpleStatement();
    endStatement();
    return simple;
}

Node* Parser::innerStatement() {
    if (peek().is("let") || peek().is("const") || peek().is("function") || peek().is("class"))
        refuse(peek().place, "a '" + peek().spelling + "' declaration here needs braces around it");
    return statement();
}

Node* Parser::simpleStatement() {
    const Token& first = peek();
    if (startsDeclaration(first)) return declaration(false);
    if (accept("break") || accept("continue")) {
        Node* jump = make(first.is("break") ? Kind::Break : Kind::Continue, first.place);
        if (!atStatementEnd()) jump->name = name()->name;
        return jump;
    }
    if (accept("return")) {
        if (!mayReturn_) refuse(first.place, "'return' is only for use in a function");
        return make(Kind::Return, first.place, {atStatementEnd() ? nullptr : expression()});
    }
    if (accept("throw")) {
        if (atStatementEnd()) refuse(first.place, "'throw' needs a value on the same line");
        return make(Kind::Throw, first.place, {expression()});
    }
    return make(Kind::Expression, first.place, {expression()});
}

/// A block's place is its closing brace, where a function without `return` ends.
Node* Parser::block() {
    expect("{");
    std::vector<Node*> statements;
    while (!peek().is("}") && peek().kind != Token::Kind::End)
        statements.push_back(statement());
    const Place end = peek().place;
    expect("}");
    return make(Kind::Block, end, std::move(statements));
}

Node* Parser::declaration(bool inLoopHead) {
    const Token& keyword = advance();
    std::vector<Node*> declarators;
    do {
        Node* target = bindingTarget();
        Node* value = accept("=") ? assignment() : nullptr;
        const bool loopAssigns = inLoopHead && (peek().is("in") || atWord("of"));
        if (loopAssigns && (value || !declarators.empty()))
            refuse(target->place, "this loop declares one variable, without a value");
        if (!value && !loopAssigns && (keyword.is("const") || !target->is(Kind::Name))) unexpected("'=' and a value");
        declarators.push_back(make(Kind::Declarator, target->place, {target, value}));
    } while (accept(","));
    Node* node = make(Kind::Declaration, keyword.place, std::move(declarators));
    node->declared = keyword.is("var") ? Declared::Var : keyword.is("let") ? Declared::Let : Declared::Const;
    return node;
}

Node* Parser::condition() {
    expect("(");
    Node* test = expression();
    expect(")");
    return test;
}

Node* Parser::ifStatement() {
    const Place place = advance().place;
    return make(Kind::If, place, {condition(), innerStatement(), accept("else") ? innerStatement() : nullptr});
}

Node* Parser::forStatement() {
    const Place place = advance().place;
    if (atWord("await")) refuse(peek().place, "'await' is not supported");
    expect("(");
    // The first `in` outside brackets belongs to the loop, and is not the operator.
    std::size_t scan = next_;
    while (scan < tokens_.size() && !tokens_[scan].is("in") && !tokens_[scan].is(";") && !tokens_[scan].is(")"))
        scan = (closers_[scan] < tokens_.size() ? closers_[scan] : scan) + 1;
    const std::size_t outerKeyword = std::exchange(loopKeyword_, scan);
    Node* start = peek().is(";") ? nullptr : startsDeclaration(peek()) ? declaration(true) : expression();
    loopKeyword_ = outerKeyword;

    if (start && (peek().is("in") || atWord("of"))) {
        const bool overKeys = advance().is("in");
        Node* source = overKeys ? expression() : assignment();
        expect(")");
        return make(overKeys ? Kind::ForIn : Kind::ForOf, place, {start, source, innerStatement()});
    }
    if (start && !start->is(Kind::Declaration)) start = make(Kind::Expression, place, {start});
    expect(";");
    Node* test = peek().is(";") ? nullptr : expression();
    expect(";");
    Node* update = peek().is(")") ? nullptr : expression();
    expect(")");
    return make(Kind::For, place, {start, test, update, innerStatement()});
}

Node* Parser::switchStatement() {
    const Place place = advance().place;
    std::vector<Node*> parts{condition()};
    expect("{");
    bool hasDefault = false;
    while (!accept("}")) {
        const Place casePlace = peek().place;
        std::vector<Node*> clause{nullptr};
        if (accept("case"))
            clause[0] = expression();
        else if (!accept("default"))
            unexpected("'case', 'default' or '}'");
        else if (std::exchange(hasDefault, true))
            refuse(casePlace, "this switch already has a default");
        expect(":");
        while (!peek().is("case") && !peek().is("default") && !peek().is("}"))
            clause.push_back(statement());
        parts.push_back(make(Kind::Case, casePlace, std::move(clause)));
    }
    return make(Kind::Switch, place, std::move(parts));
}

Node* Parser::tryStatement() {
    const Place place = advance().place;
    Node* body = block();
    Node* handler = nullptr;
    if (const Place catchPlace = peek().place; accept("catch")) {
        Node* target = nullptr;
        if (accept("(")) {
            target = bindingTarget();
            expect(")");
        }
        handler = make(Kind::Catch, catchPlace, {target, block()});
    }
    Node* finalizer = accept("finally") ? block() : nullptr;
    if (!handler && !finalizer) unexpected("'catch' or 'finally'");
    return make(Kind::Try, place, {body, handler, finalizer});
}

void Parser::endStatement() {
    if (!atStatementEnd()) unexpected("';' or a new line");
    accept(";");
}

bool Parser::atStatementEnd() const {
    return peek().is(";") || peek().is("}") || peek().kind == Token::Kind::End || peek().afterLineBreak;
}

} // namespace gridwright::script
