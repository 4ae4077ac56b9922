// Builds the syntax tree by recursive descent, and refuses by name the JavaScript that is left out.
#pragma once

#include <gridwright/script/compiler/lexer.h>
#include <gridwright/script/compiler/syntax.h>

namespace gridwright::script {

class Parser {
public:
    /// The passes recurse over the tree, so this bounds their use of the stack.
    static constexpr int maxNesting = 400;

    Parser(TextView source, SyntaxTree& tree);

    /// Sets the tree's root.
    void parse(const CompileOptions& options);

private:
    using Kind = Node::Kind;

    /// Counts a level of recursion for as long as it lives.
    class Nested {
    public:
        explicit Nested(Parser& parser);
        ~Nested() { --parser_.depth_; }

    private:
        Parser& parser_;
    };

    const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
    const Token& advance();
    bool accept(std::string_view symbol);
    void expect(std::string_view symbol);
    bool atWord(std::string_view word) const { return peek().kind == Token::Kind::Name && peek().spelling == word; }
    [[noreturn]] void unexpected(std::string_view wanted) const;
    Node* make(Kind kind, Place place, std::vector<Node*> children = {});
    Node* makeName(Place place, std::string name);
    Node* makeString(Place place, Text text);
    /// Items with commas between them, up to and with `closer`.
    std::vector<Node*> list(std::string_view closer, Node* (Parser::*item)());

    // parse_statements.cpp
    Node* statement();
    Node* innerStatement();
    Node* simpleStatement();
    Node* block();
    Node* declaration(bool inLoopHead);
    Node* condition();
    Node* ifStatement();
    Node* forStatement();
    Node* switchStatement();
    Node* tryStatement();
    void endStatement();
    bool atStatementEnd() const;

    // parse_expressions.cpp
    Node* expression();
    Node* assignment();
    Node* conditional();
    Node* binary(int lowestPrecedence);
    Node* unary();
    Node* postfix();
    Node* member(Node* object);
    Node* construction();
    Node* spreadable();

    // parse_literals.cpp
    Node* primary();
    Node* name();
    Node* templateLiteral();
    Node* arrayElement();
    Node* property();
    Node* bindingTarget();
    Node* parameter();
    Node* function(bool declared);
    Node* finishFunction(const Token& first, std::vector<Node*> parameters, bool arrow);
    bool atArrow() const;
    Node* arrowFunction();

    TextView source_;
    SyntaxTree& tree_;
    std::vector<Token> tokens_;
    std::vector<std::size_t> closers_; ///< For each opening bracket, the index of the one that closes it.
    std::size_t next_ = 0;
    std::size_t loopKeyword_ = 0; ///< The index of the `in` of the for...in whose head is being read.
    int depth_ = 0;
    bool mayReturn_ = false;
};

} // namespace gridwright::script
