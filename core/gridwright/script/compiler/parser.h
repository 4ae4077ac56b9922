// Builds the syntax tree by recursive descent, and refuses by name the JavaScript that is left out.
#pragma once

#include <gridwright/script/compiler/lexer.h>
#include <gridwright/script/compiler/syntax.h>

#include <set>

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
    class DepthGuard {
    public:
        explicit DepthGuard(Parser& parser);
        ~DepthGuard() { --parser_.depth_; }

    private:
        Parser& parser_;
    };

    /// What `super` means in the function that is being read.
    enum class Home { None, Method, StaticMethod, Constructor };

    /// A class whose body is being read.
    struct OpenClass {
        bool extends = false;
        Node* constructor = nullptr;
        std::vector<Node*> constants; ///< Declarators of what its functions capture.
        std::vector<Node*> methods;
        std::vector<Node*> fields;
        std::vector<Node*> staticStatements;
        std::vector<Node*> superCalls;
        std::set<Text> privateNames;
        std::vector<Node*> privateUses; ///< Strings that get their class's mark once all its names are known.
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
    Node* makeConstant(Place place, Value value);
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
    /// Reads `get` or `set` if that starts an accessor, and gives the operation that adds the member.
    Op methodKind();
    Node* propertyKey();
    /// From its parameters on.
    Node* method(const Token& first, Home home);
    Node* bindingTarget();
    Node* parameter();
    Node* function(bool declared);
    Node* finishFunction(const Token& first, std::vector<Node*> parameters, bool arrow);
    bool atArrow() const;
    Node* arrowFunction();

    // parse_classes.cpp
    Node* classExpression(bool declared);
    void classMember();
    void field(Node* key, bool isStatic);
    /// Whether this word comes next, and is not itself the member's name.
    bool atModifier(std::string_view word) const;
    Node* finishConstructor(OpenClass& open, Place place);
    void markPrivateNames(const OpenClass& open, const std::string& mark);
    Node* declareConstant(OpenClass& open, const std::string& name, Node* value);
    Node* makeMethod(Place place, std::string name, std::vector<Node*> statements);
    Node* makeCallOn(Node* self, Node* function, std::vector<Node*> arguments = {});
    Node* makeSuperCall(OpenClass& open, Place place, std::vector<Node*> arguments);
    Node* superExpression();
    Node* newTarget(Place place);
    Node* privateKey();

    TextView source_;
    SyntaxTree& tree_;
    std::vector<Token> tokens_;
    std::vector<std::size_t> closers_; ///< For each opening bracket, the index of the one that closes it.
    std::size_t next_ = 0;
    std::size_t loopKeyword_ = 0; ///< The index of the `in` of the for...in whose head is being read.
    int depth_ = 0;
    bool mayReturn_ = false;
    Home home_ = Home::None;
    std::vector<OpenClass*> classes_;
};

} // namespace gridwright::script
