// Holds what is said of each instruction to what the machine then does.
#include "support/test_main.h"

#include <gridwright/debug/instruction_effect.h>
#include <gridwright/script/bytecode/bytecode.h>
#include <gridwright/script/debug.h>

namespace instruction_effect_test {

using namespace gridwright;

namespace {

struct Stop {
    InstructionEffect effect;
    script::FiberView view;
};

/// Runs the source an instruction at a time.
std::vector<Stop> stopsOf(const std::string& source) {
    const script::Debugger oneStep{{}, script::Step::Instruction};
    script::SealedHost host("no game");
    host.debugger = &oneStep;
    script::Vm vm;
    std::vector<Stop> stops;
    for (auto outcome = vm.run(host, vm.load(*script::compile(source)));
         outcome.state == script::Outcome::State::Paused; outcome = vm.resume(host, outcome.fiber))
        stops.push_back({previewInstruction(vm, outcome.fiber), vm.inspect(outcome.fiber, 0)});
    return stops;
}

/// The sentence for the last instruction of that name.
QString said(const std::string& source, std::string_view operation) {
    QString sentence;
    for (const Stop& stop : stopsOf(source))
        if (stop.effect.operation == operation) sentence = QString::fromStdString(stop.effect.sentence);
    return sentence;
}

const char* const everyInstruction =
    "var a = 7, b = 2; let c; const d = 'x';"
    "c = [a + b, a - b, a * b, a / b, a % b, a ** b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b, a < b, a <= b,"
    "     a > b, a >= b, a === b, a !== b, a == b, a != b, -a, ~a, +a, !a, typeof a, typeof nothing, a++, --b];"
    "var o = {n: 1, [d]: 2, ...c, m() { return this.n; }, get g() { return 3; }, set g(v) {}};"
    "c = [...c, 1]; c[0] = o.n = c[1]; o.g = o.g + c.length + o.m(); delete o.x; c = ['n' in o, o?.n ?? 1, a || b];"
    "class A { constructor() { this.k = 1; } m() {} }"
    "class B extends A {} c = new B() instanceof A; Math.max(...[1, 2]);"
    "(function self(n) { let k = n; k++; const f = () => { k = k + 1; }; f(); if (n) self(0); return k; })(1);"
    "(() => { const fixed = 1; try { fixed = 2; } catch (e) {} const f = () => late; let late = 1; f(); })();"
    "for (const item of [1, 2]) for (const key in {p: 1}) if (item > 1) break;"
    "try { try { throw 1; } finally { a = 0; } } catch (e) {} try { a = 1; } finally { a = 2; }";

} // namespace

class InstructionEffectTest : public QObject {
    Q_OBJECT

private slots:
    void everyInstructionLeavesTheStackThatWasForetold() {
        const std::vector<Stop> stops = stopsOf(everyInstruction);
        QStringList unseen;
        for (const script::OpInfo& info : script::opInfos)
            unseen << QString::fromUtf8(info.name.data(), std::ssize(info.name));
        for (auto stop = stops.begin(); stop + 1 != stops.end(); ++stop) {
            const auto& [effect, view] = *stop;
            const char* sentence = effect.sentence.c_str();
            unseen.removeOne(QString::fromStdString(effect.operation));
            std::vector<std::string> foretold = view.frames[0].operands;
            QVERIFY2(effect.popped <= foretold.size(), sentence);
            foretold.resize(foretold.size() - effect.popped);
            foretold.insert(foretold.end(), effect.pushed.begin(), effect.pushed.end());

            // Where this call goes on, after any that the instruction makes.
            const std::size_t depth = view.frames.size();
            const auto next =
                std::find_if(stop + 1, stops.end(), [&](const Stop& each) { return each.view.frames.size() <= depth; });
            const script::FrameView& then = next->view.frames[0];
            const bool callsSetter = then.address == view.frames[0].address;
            if (effect.operation == "return" || effect.sentence.find("throw") != std::string::npos || callsSetter)
                continue;
            QVERIFY2(then.operands.size() == foretold.size(), sentence);
            for (std::size_t i = foretold.size() - effect.pushed.size(); i < foretold.size(); ++i)
                QVERIFY2(foretold[i] == then.operands[i] || foretold[i] == InstructionEffect::unknown, sentence);
        }
        QCOMPARE(unseen.join(' '), "");
    }

    void sentencesNameTheValues() {
        QCOMPARE(said("var a = 11; a - 7", "subtract"), "subtract pops 11 and 7, and pushes 4.");
        QCOMPARE(said("var a = {hp: 3}; a.hp", "get_property"), "get_property pops {hp: 3}, and pushes its hp: 3.");
        QVERIFY(said("var a = 0; if (a) a++", "jump_if_false").endsWith("counts as false. Here it jumps."));
        QVERIFY(said("var a = 1; if (a) a++", "jump_if_false").endsWith("Here it does not jump."));
        QVERIFY(said("missing", "get_global").contains("Here it fails: "));
        QVERIFY(said("try { null.x } catch (e) {}", "get_property").endsWith("Here it throws, and that is caught."));
        QVERIFY(said("var a = {get hp() { return 1; }}; a.hp", "get_property").contains("It first calls "));
        QVERIFY(said("var a = '€'.repeat(99)", "set_global").contains("€…, and stores"));
    }

    void aLargeMachineIsNotCopied() {
        QCOMPARE(said("var big = 'x'.repeat(5e6), a = 1; a + 2", "add"), "add pops 1 and 2, and pushes the result.");
    }
};

GRIDWRIGHT_TEST("instruction_effect_test", InstructionEffectTest)

} // namespace instruction_effect_test

#include "instruction_effect_test.moc"
