// The syntax tree, and what the resolver learns about its names.
#pragma once

#include <gridwright/script/bytecode/bytecode.h>

#include <deque>

namespace gridwright::script {

struct Node;

/// The compiler's passes leave by throwing the Error, and compile() turns it into a Result.
[[noreturn]] inline void refuse(Place place, std::string message) {
    throw Error{std::move(message), place.line, place.column};
}

enum class Declared { Var, Let, Const, Function, Parameter, Caught, This, Callee, Arguments };

/// What `new` made. It is the same as `this`, but in the constructor of a subclass it is there before super() is
/// called.
inline constexpr const char* instanceName = "(instance)";

struct Binding {
    std::string name;
    Declared declared = Declared::Var;
    const Node* function = nullptr; ///< The one whose variable it is.
    bool global = false;
    bool captured = false;
    bool ready = false;     ///< The resolver has passed its declaration.
    bool usedEarly = false; ///< Some use may come before its declaration has run.
    int slot = -1;
    int local = -1; ///< Its index in the function's `locals`.

    bool lexical() const { return declared == Declared::Let || declared == Declared::Const; }
};

/// The comments list a node's children. One that is marked ? may be null.
struct Node {
    enum class Kind {
        Constant,
        String,
        Template, ///< Strings and expressions in turn
        Name,
        Array,       ///< Elements?
        Object,      ///< Property or Spread nodes
        Property,    ///< Key, value. Its `op` tells a method, a getter or a setter from a plain value.
        Spread,      ///< Operand
        Function,    ///< Parameters, then the body: a Block
        Member,      ///< Object, key
        Call,        ///< Callee, arguments. `new` makes one too.
        Chain,       ///< An expression in which some Member or Call is `optional`
        Unary,       ///< Operand
        Void,        ///< Operand
        Delete,      ///< Member
        Update,      ///< Target
        Binary,      ///< Left, right
        And,         ///< Left, right
        Or,          ///< Left, right
        Coalesce,    ///< Left, right
        Conditional, ///< Test, then, else
        Assign,      ///< Target, value. In a pattern, a target and its default.
        Compound,    ///< A Binary, And, Or or Coalesce, whose left side gets the result
        Sequence,    ///< Expressions
        Scoped,      ///< Declarators of constants, then the expression that sees them
        Class,       ///< Constructor, parent?, Property nodes
        Method,      ///< The `this`, and the function. Only as a callee.
        SuperCall,   ///< The Call, the Name `this`, and the call that adds the fields?

        Expression,          ///< Expression
        Field,               ///< The Name `this`, key, value
        Declaration,         ///< Declarators
        Declarator,          ///< Target, value?
        FunctionDeclaration, ///< Name, Function
        Block,               ///< Statements
        If,                  ///< Test, then, else?
        For,                 ///< Start?, test?, update?, body. `while` makes one too.
        DoWhile,             ///< Body, test
        ForOf,               ///< Declaration or target, source, body
        ForIn,               ///< Declaration or target, source, body
        Switch,              ///< Subject, cases
        Case,                ///< Test?, statements
        Labelled,            ///< Statement
        Break,
        Continue,
        Return, ///< Value?
        Throw,  ///< Value
        Try,    ///< Block, Catch?, finally?
        Catch,  ///< Target?, Block
    };

    Kind kind = Kind::Constant;
    Place place;
    std::vector<Node*> children;
    int height = 1;

    std::string name; ///< Of a variable, function or label.
    Text text;        ///< Of a String.
    TextView source;  ///< Of a Function.
    Value constant;
    Op op = Op::Pop;
    Declared declared = Declared::Var;
    bool parenthesized = false;
    bool optional = false;
    bool postfix = false;
    bool constructs = false; ///< A Call with `new`.
    bool arrow = false;
    bool constructible = false; ///< Written with `function`, or a class.
    bool seesOwnName = false;   ///< A named function expression.
    bool isClass = false;       ///< The Function is a class's constructor,
    bool extends = false;       ///< and that class has a parent.
    bool isStatic = false;
    bool patternOnly = false; ///< The Property in `{a = 1}`.

    Binding* binding = nullptr;     ///< Of a Name; null for a global that the program does not declare.
    bool early = false;             ///< A Name that may be used before its declaration has run.
    std::vector<Binding*> bindings; ///< Those whose scope is this node.

    bool is(Kind wanted) const { return kind == wanted; }
    Node& operator[](std::size_t child) const { return *children[child]; }
};

struct SyntaxTree {
    std::deque<Node> nodes;
    std::deque<Binding> bindings;
    Node* root = nullptr; ///< A Function.
};

/// Finds the variable that each name means, and which variables are captured or may be used too early.
/// Also checks patterns and assignment targets, and turns built-in names such as `Math.PI` into constants.
void resolve(SyntaxTree& tree, SourceKind kind);

/// Calls `visit` on the statements that lie directly in a Block's or a Switch's scope.
template <typename Visit>
void forEachStatement(const Node& scope, Visit visit) {
    for (Node* child : scope.children) {
        if (child && child->is(Node::Kind::Case))
            forEachStatement(*child, visit);
        else if (child)
            visit(*child);
    }
}

} // namespace gridwright::script
