// Turns a resolved syntax tree into bytecode.
#pragma once

#include <gridwright/script/compiler/syntax.h>

#include <span>
#include <unordered_map>
#include <unordered_set>

namespace gridwright::script {

/// What the functions of one program share while they are generated.
struct ProgramDraft {
    struct Code {
        std::vector<Instruction> instructions;
        std::vector<InstructionSource> sources;
    };

    Program& program;
    std::vector<Code> code; ///< For each function.
    std::unordered_map<Text, int> nameIndices;
    std::unordered_set<std::string> globalsRead;
    std::size_t size = 0; ///< In instructions, of which a captured variable counts as three.
};

/// Fills in the code, functions and names of a program.
void generate(const SyntaxTree& tree, Program& program);

/// Generates one function. Between statements its operand stack is empty, so any jump between them is safe.
class Generator {
public:
    Generator(ProgramDraft& draft, const Node& function, Generator* outer);

    /// Gives the function's index in the program.
    int run();

private:
    using Kind = Node::Kind;
    /// The addresses of jumps whose target is not yet known.
    using Jumps = std::vector<int>;

    /// A statement that `break`, `continue` or `return` may leave.
    struct Enclosing {
        const Node* statement = nullptr;
        std::vector<std::string> labels;
        Jumps breaks;
        Jumps continues;
        Jumps finallyEntries;
        int finallySlot = -1; ///< Holds where to go on after a `finally`; the next slot holds a pending result.
    };

    struct OpenScope {
        int firstSlot;
        std::size_t firstLocal;
    };

    enum class Store { Assign, Initialize };

    // generator.cpp
    int here() const { return static_cast<int>(code_.instructions.size()); }
    void grow(std::size_t instructions, Place place);
    Instruction& add(Op op, Place place, int argument = 0);
    void push(Value constant, Place place);
    int nameIndex(const Text& name);
    int nameIndex(const std::string& name) { return nameIndex(toUtf16(name)); }
    int jump(Op op, Place place, int slot = 0);
    void patchJumps(const Jumps& jumps, int target);
    void patchToHere(const Jumps& jumps) { patchJumps(jumps, here()); }
    void startLine(Place place, bool always = false);
    int reserveSlots(int count, Place place);
    OpenScope openScope(const Node& node);
    void createBindings(const Node& node);
    void defineFunctions(const Node& scope);
    void closeScope(const OpenScope& scope);
    void parameters();
    int captureIndex(const Binding& binding, Place place);
    void load(const Node& name, Op globalOp = Op::GetGlobal);
    void store(const Node& name, Store mode);
    void access(const Binding& binding, bool reading, Place place);

    // generate_statements.cpp
    void statement(const Node& node);
    void statements(const Node& node, std::size_t first = 0);
    void declaration(const Node& node);
    void ifStatement(const Node& node);
    void breakable(const Node& node, std::vector<std::string> labels);
    void forLoop(const Node& node);
    void doLoop(const Node& node);
    void eachLoop(const Node& node);
    void renewBoxes(const Node& loop);
    void switchStatement(const Node& node);
    void leave(const Node& node);
    void returnStatement(const Node& node);
    void runFinalizers(std::size_t outermost, Place place);
    void tryStatement(const Node& node);
    void tryCatch(const Node& node);

    // generate_expressions.cpp
    void value(const Node& node);
    void effect(const Node& node);
    /// Jumps if the node's truth is `when`, and otherwise goes on.
    void branch(const Node& node, bool when, Jumps& jumps);
    void unary(const Node& node);
    int shortCircuit(const Node& node);
    void conditional(const Node& node);
    void templateLiteral(const Node& node);
    void array(std::span<Node* const> elements, Place place);
    void object(const Node& node);
    /// Adds to the object that is on the stack.
    void addMember(const Node& key, const Node& member, Place place);
    void addMethod(const Node& property, bool inClass);
    void scoped(const Node& node);
    void classDefinition(const Node& node);
    void superCall(const Node& node);
    void chain(const Node& node);
    void skipIfNullish(const Node& node, int operands);
    void getMember(const Node& key, Place place);
    void call(const Node& node);

    // generate_assignments.cpp
    int reference(const Node& target);
    void loadReference(const Node& target);
    void storeReference(const Node& target, bool keepValue);
    /// Leaves a copy of the top value under the operands of a reference.
    void keepBelow(int operands, Place place);
    void assignment(const Node& node, bool keepValue);
    void compound(const Node& operation, bool keepValue);
    void update(const Node& node, bool keepValue);
    /// Takes the value from the stack.
    void destructure(const Node& pattern, Store mode);

    ProgramDraft& draft_;
    const Node& node_;
    Generator* outer_;
    Function function_;
    ProgramDraft::Code code_;
    std::unordered_map<const Binding*, int> captures_;
    std::vector<Enclosing> enclosing_;
    std::vector<std::size_t> openLocals_; ///< Indices in the function's `locals`.
    /// The exits of each open `?.` chain: those that leave one operand on the stack, and those that leave two.
    std::vector<std::array<Jumps, 2>> chains_;
    int nextSlot_ = 0;
    int height_ = 0; ///< Of the operand stack.
    int maxHeight_ = 0;
    int markedLine_ = 0;
    bool startsLine_ = false;
};

/// Whether a Member or Property has a key that is known to be a name, and not an index.
bool hasFixedName(const Node& key);

} // namespace gridwright::script
