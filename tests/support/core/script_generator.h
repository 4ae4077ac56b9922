// Writes random function bodies that end, and that mean the same in the script language and in JavaScript.
#pragma once

#include <gridwright/base/random.h>

#include <string>
#include <vector>

namespace gridwright::script {

class ScriptGenerator {
public:
    explicit ScriptGenerator(std::uint64_t seed) : random_(seed) {}

    /// `later` captures a and b from the start: Qt 6.4 overlooks a capture that only a pattern assigns.
    std::string program() {
        return expand(
            "var a = 1, b = 'x'; let c = 2.5, i = 0; const list = [3, 1, 2], o = {p: 1}, trace = [], later = [() => "
            "[a, b]];"
            "function f(a, b) { S const r = E; return r; } S S S S trace.push(f(E, E)); return [a, b, c, list, o, "
            "trace, "
            "later.map(g => g())];",
            0);
    }

private:
    /// Each capital outside a word stands for a random part: Statement, Loop statement, Expression, Value, Target or
    /// Operator.
    std::string expand(std::string_view pattern, int depth) {
        static const std::vector<std::string_view> values{
            "a",   "b",   "c",    "i",         "i",    "0",   "1",   "2",       "3",          "0.5",
            "'7'", "'k'", "null", "undefined", "true", "o.p", "o.q", "list[1]", "list.length"};
        static const std::vector<std::string_view> targets{"a", "b", "c", "o.p", "o.q", "o[i]", "list[0]", "list[1]"};
        // No `*`: Qt 6.4 multiplies integers, and so loses the sign of 0 * -1.
        static const std::vector<std::string_view> operators{
            "+", "+", "-", "/", "<", ">", "==", "!=", "===", "!==", "&", "|", "^", "<<", ">>>"};
        static const std::vector<std::string_view> expressions{
            "V",           "(V O V)",  "(E * 1.5)",       "(E O V)",   "(V O E)",    "(E && E)",        "(E || E)",
            "(E ? E : E)", "(!E)",     "(typeof E)",      "(T = E)",   "(T -= V)",   "(T++)",           "(--T)",
            "(E, E)",      "`<${E}>`", "(x => x O V)(E)", "[E, E][1]", "({k: E}).k", "list.indexOf(E)", "(E in o)"};
        // Qt 6.4 loses a pending `continue` if a `finally` block has jumps of its own, so these have none.
        static const std::vector<std::string_view> statements{
            "T = E;",
            "T += V;",
            "T++;",
            "trace.push(E);",
            "trace.push(E);",
            "if (E) { S } else { S }",
            "if (V O V) { S }",
            "{ const d = E; { let c = d; S } }",
            "for (let i = 0; i < 3; i++) { L L later.push(() => i); }",
            "for (const i of [2, 0]) { later.push(() => i); L L }",
            "for (const i in {m: 1, 1: 2}) { L L }",
            "{ let n = 0; while (n++ < 2) { L L } }",
            "{ let n = 2; do { L } while (--n > 0); }",
            "switch (E) { case 1: S case '7': S break; default: S case true: S }",
            "try { S if (E) throw E; S } catch (e) { trace.push(e); S }",
            "try { S } finally { trace.push(E); }",
            "[1, 2].forEach(i => { S if (E) return; S });",

            "[a, b] = [E, E];"};
        static const std::vector<std::string_view> inLoops{
            "S", "S", "if (E) continue;", "if (E) break;",
            "try { if (E) continue; if (E) break; } finally { trace.push(E); }"};

        std::string text;
        for (std::size_t i = 0; i < pattern.size(); ++i) {
            const bool inWord = i > 0 && pattern[i - 1] >= 'a' && pattern[i - 1] <= 'z';
            const bool deep = depth > 4;
            switch (inWord ? ' ' : pattern[i]) {
            case 'S': text += deep ? expand("trace.push(V);", depth) : pick(statements, depth); break;
            case 'L': text += pick(inLoops, depth); break;
            case 'E': text += pick(deep ? values : expressions, depth); break;
            case 'V': text += pick(values, depth); break;
            case 'T': text += pick(targets, depth); break;
            case 'O': text += pick(operators, depth); break;
            default: text += pattern[i];
            }
        }
        return text;
    }

    std::string pick(const std::vector<std::string_view>& choices, int depth) {
        return expand(choices[random_.below(static_cast<int>(choices.size()))], depth + 1);
    }

    Random random_;
};

} // namespace gridwright::script
