#include <gridwright/world/brains/blocks/block_compiler.h>

#include <gridwright/base/text.h>

#include <set>

namespace gridwright {
namespace {

constexpr char variablePrefix = '$';

std::string literalOf(std::string_view text) {
    std::string literal = "'";
    for (const char c : text) {
        if (c == '\'' || c == '\\') literal += '\\';
        literal += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return literal + '\'';
}

class Translator {
public:
    std::string translate(const BlockProgram& program) {
        list(program.blocks);
        std::string head = "{ let actions = 0;";
        for (const std::string& name : variables_)
            head += concat(" var ", name, " = 0;");
        return concat(head, ' ', text_, '}');
    }

private:
    void line(const auto&... parts) { text_ += concat(text_.empty() ? "" : "\n", parts...); }

    void action(const auto&... parts) { line(parts..., "; actions++; pace();"); }

    /// An iteration that takes no action waits one tick, so that no loop can hang the simulation.
    void loop(const CodeBlock& block, const std::string& variables, const std::string& condition) {
        line("for (let before = actions", variables, "; ", condition,
             "; actions === before && (actions++, nextTick()), before = actions) {");
        list(block.body);
        text_ += '}';
    }

    void list(const std::vector<CodeBlock>& blocks) {
        for (const CodeBlock& block : blocks)
            statement(block);
    }

    void statement(const CodeBlock& block) {
        const auto at = [&](std::size_t index) { return operand(block.operands[index]); };
        switch (block.kind) {
        case BlockKind::Move: return action("step(", at(0), "); arrival()");
        case BlockKind::Turn: return action("turn(", literalOf(block.text), ')');
        case BlockKind::GoTo: return action("moveTo(", at(0), ", ", at(1), "); arrival()");
        case BlockKind::Wait: return line("wait(", at(0), "); actions++;");
        case BlockKind::Say: return action("say(", at(0), ')');
        case BlockKind::Set: return action(variable(block), " = ", at(0));
        case BlockKind::Repeat: return loop(block, ", left = " + at(0), "left-- >= 1");
        case BlockKind::While: return loop(block, "", at(0));
        default:
            line("if (", at(0), ") {");
            list(block.body);
            if (!block.otherwise.empty()) text_ += "} else {";
            list(block.otherwise);
            text_ += '}';
        }
    }

    std::string operand(const CodeBlock& block) {
        switch (block.kind) {
        case BlockKind::Number: return concat(parseNumber<double>(block.text).value_or(0));
        case BlockKind::Text: return literalOf(block.text);
        case BlockKind::Variable: return variable(block);
        case BlockKind::Not: return concat("!", operand(block.operands[0]));
        case BlockKind::Wall: return concat("wall(", literalOf(block.text), ')');
        case BlockKind::OnTerrain: return concat("(terrain() === ", literalOf(block.text), ')');
        default:
            const std::string sign = block.text == "="     ? "=="
                                     : block.text == "and" ? "&&"
                                     : block.text == "or"  ? "||"
                                                           : block.text;
            return concat('(', operand(block.operands[0]), ' ', sign, ' ', operand(block.operands[1]), ')');
        }
    }

    std::string variable(const CodeBlock& block) { return *variables_.insert(variablePrefix + block.text).first; }

    std::string text_;
    std::set<std::string> variables_;
};

/// Counts `line` down over the blocks in the order in which they are translated, and leaves the path of the last in
/// `path`.
bool findLine(const std::vector<CodeBlock>& blocks, BlockList list, int& line, BlockPath& path) {
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        path.push_back({index, list});
        if (--line == 0 || findLine(blocks[index].body, BlockList::Body, line, path) ||
            findLine(blocks[index].otherwise, BlockList::Otherwise, line, path))
            return true;
        path.pop_back();
    }
    return false;
}

} // namespace

BlockPath blockAtLine(const BlockProgram& program, int line) {
    BlockPath path;
    findLine(program.blocks, BlockList::Body, line, path);
    return path;
}

std::string variableName(const std::string& global) {
    return global.substr(global.starts_with(variablePrefix) ? 1 : 0);
}

std::string translateBlocks(const BlockProgram& program) {
    return Translator().translate(program);
}

} // namespace gridwright
