// The VM as a host uses it: fibers, copies, scopes, limits and the debugger.
#include <gridwright/base/text.h>
#include <gridwright/script/debug.h>

#include "support/core/script_generator.h"
#include "support/core/script_host.h"
#include "support/test_main.h"

namespace script_vm_test {

using namespace gridwright;
using namespace gridwright::script;
using script::Outcome; // Searches have one too.
using State = Outcome::State;
using Strings = std::vector<std::string>;
using Variables = std::vector<Variable>;

class ScriptVmTest : public QObject {
    Q_OBJECT

    QString output() { return QString::fromStdString(std::exchange(host_.output, {})); }

    QString outputOf(std::string_view source, Scope scope = {}) {
        host_.run(vm_, source, SourceKind::Script, scope);
        return output();
    }

    /// The lines on which the fiber pauses from here to its end.
    std::vector<int> pauses(Outcome outcome) {
        std::vector<int> lines;
        for (; outcome.state == State::Paused; outcome = vm_.resume(host_, outcome.fiber))
            lines.push_back(vm_.inspect(outcome.fiber).frames.at(0).line);
        return lines;
    }

    TestHost host_;
    Vm vm_;

private slots:
    void init() {
        host_ = {};
        vm_ = TestHost::makeVm();
    }

    void copiesGoOnAloneFromInsideACallback() {
        Outcome outcome = host_.run(vm_, "let n = 0; log([3, 1, 2].sort((a, b) => (n++, wait() * (a - b))), n > 1)");
        QCOMPARE(outcome.state, State::Suspended);
        Vm copy = vm_;
        QCOMPARE(copy.hash(), vm_.hash());
        const FiberId fiber = outcome.fiber;
        while (vm_.resume(host_, fiber, Value::number(1)).state == State::Suspended)
            vm_.collect();
        vm_ = Vm();
        while (copy.alive(fiber))
            outcome = copy.resume(host_, fiber, Value::number(-1));
        QVERIFY(outcome.finished());
        QCOMPARE(output(), "1,2,3;true;3,2,1;true;");
    }

    void hostFunctionsNestRaiseAndStop() {
        QCOMPARE(outputOf("log(run((a, b) => a + b, 1, 2), run(Math.abs, -4)); run(() => x.y); log('on')"),
                 "3;4;test:1:63: ReferenceError: x is not defined;on;");
        QCOMPARE(outputOf("try { fail('no') } catch (e) { log(e.message) }\nfail('really')"),
                 "no;test:2:1: Error: really;");
        QCOMPARE(host_.run(vm_, "const me = self(); try { run(() => { stop(me); log(1) }); log(2) } finally { log(3) }")
                     .state,
                 State::Stopped);
        QCOMPARE(outputOf("run(() => { wait(); log('later') }); log('first')"), "1;first;");
        QCOMPARE(vm_.fibers().size(), 1U);
        QVERIFY(vm_.resume(host_, vm_.fibers()[0]).finished());
        QCOMPARE(output(), "later;");
    }

    void spawnedFibersWaitForTheirTurn() {
        const FiberId logs = vm_.spawn(*vm_.global("log"), std::array{vm_.string("é")});
        const FiberId dropped = vm_.spawn(vm_.function(vm_.load(*compile("log('never')"))));
        vm_.collect();
        QVERIFY(vm_.stop(dropped));
        QCOMPARE(vm_.resume(host_, dropped).state, State::Stopped);
        QVERIFY(vm_.resume(host_, logs).finished());
        QCOMPARE(output(), "é;");
        QVERIFY(vm_.call(host_, Value::null()).failed());
    }

    void scopesShareAProgramAndFallBack() {
        vm_.setGlobal("total", Value::number(0));
        const Scope first = vm_.createScope(Scope());
        const Scope second = vm_.createScope(Scope());
        vm_.setGlobal("other", {}, second);
        const ProgramId program = vm_.load(*compile("total += ++n"));
        vm_.setGlobal("n", Value::number(1), first);
        vm_.setGlobal("n", Value::number(10), second);
        for (const Scope scope : {first, second, first})
            QVERIFY(vm_.run(host_, program, scope).finished());
        QCOMPARE(vm_.global("total")->asNumber(), 2 + 11 + 3);
        QCOMPARE(vm_.globalNames(second), (Strings{"other", "n"}));
        QCOMPARE(outputOf("log(typeof total)", vm_.createScope()), "undefined;");

        vm_.setGlobal("_name", vm_.string("chart"), first, true);
        for (const char* attempt : {"_name = 1", "var _name = 1", "let _name", "function _name() {}"})
            QVERIFY(outputOf(attempt, first).contains("_name is read-only"));
    }

    void compilesExpressionsAndLocations() {
        outputOf("var hero = {bag: [0]}");
        const ProgramId location = vm_.load(*compile("hero.bag[0]", {.kind = SourceKind::Location}));
        QVERIFY(vm_.run(host_, location, {}, std::array{Value::number(5)}).finished());
        const ProgramPtr formula =
            *compile("{sum: u + hero.bag[0] + Math.abs(0)}", {"f", SourceKind::Expression, {"u"}});
        QCOMPARE(vm_.display(vm_.run(host_, vm_.load(formula), {}, std::array{Value::number(1)}).value), "{sum: 6}");
        QCOMPARE(globalsRead(*formula), Strings{"hero"});
        QVERIFY(!compile("a + 1", {.kind = SourceKind::Location}));
        QVERIFY(!compile("a; b", {.kind = SourceKind::Expression}));
        QVERIFY(isVariableName("größe") && !isVariableName("continue") && !isVariableName("a b") &&
                !isVariableName(""));
    }

    void valuesCrossToTheHostAndBack() {
        const Value data = *vm_.fromJson(R"({"b": [1, "😀"], "a": null})");
        const Root root = vm_.retain(data);
        vm_.collect();
        QCOMPARE(vm_.keys(vm_.value(root)), (Strings{"b", "a"}));
        QCOMPARE(vm_.toText(vm_.items(vm_.get(data, "b"))[1]), "😀");
        QCOMPARE(*vm_.toJson(data), R"({"b":[1,"😀"],"a":null})");
        vm_.set(data, "me", data);
        QVERIFY(!vm_.toJson(data));
        const Value copy = vm_.deepCopy(data);
        QVERIFY(copy != data && vm_.get(copy, "me") == copy && vm_.get(copy, "b") != vm_.get(data, "b"));
        QVERIFY(!vm_.fromJson(std::string(100'000, '[')));
    }

    void hashIgnoresTheCollectorAndSeesTheState() {
        for (int seed = 0; seed < 40; ++seed) {
            const std::string body = QString::fromStdString(ScriptGenerator(seed).program())
                                         .replace("trace.push(", "wait(), trace.push(")
                                         .toStdString();
            const ProgramPtr program = *compile("var result = (() => {" + body + "})()");
            std::array vms{TestHost::makeVm(), TestHost::makeVm()};
            vms[1].string("garbage");
            const FiberId fiber = vms[0].run(host_, vms[0].load(program)).fiber;
            vms[1].run(host_, vms[1].load(program));
            for (int turn = 0; turn < 50 && vms[0].alive(fiber); ++turn) {
                vms[1].collect();
                vms[1] = Vm(vms[1]);
                for (Vm& vm : vms)
                    QVERIFY(!vm.resume(host_, fiber).failed());
                QCOMPARE(vms[0].hash(), vms[1].hash());
                QCOMPARE(vms[0].instructionsRun(), vms[1].instructionsRun());
            }
        }
        outputOf("var a = {list: ['x']}");
        Vm other = vm_;
        host_.run(vm_, "a.list[0] = 'y'");
        host_.run(other, "a.list[0] = 'z'");
        QVERIFY(vm_.hash() != other.hash());
    }

    void theHashOfLongStringsFollowsOnlyTheirText() {
        const auto hashOf = [this](const char* source) {
            Vm vm = TestHost::makeVm();
            host_.run(vm, concat("var all = [], s = ''; for (let i = 0; i < 700; i++) all.push(s += i % 7);", source));
            return vm.hash();
        };
        QCOMPARE(hashOf("all = all.map(each => each.split('').join(''))"), hashOf(""));
        QVERIFY(hashOf("all[600] = all[600].replace('3', '4')") != hashOf(""));
    }

    void deepValuesArePrintedComparedCopiedAndCollected() {
        outputOf(
            "var deep = [], within; for (let i = 1; i < 200000; i++) { if (i == 500) within = deep; deep = [deep] }");
        for (const char* use : {"String(deep)", "deep < 1", "JSON.stringify(deep)", "deep.flat(Infinity)", "({})[deep]",
                                "JSON.parse('['.repeat(1e6))"})
            QVERIFY2(outputOf(use).contains("500 levels deep"), use);
        QVERIFY(host_.run(vm_, "JSON.parse(JSON.stringify(within).replace('[]', '[1]')) + within").finished());
        const Value copy = vm_.deepCopy(*vm_.global("deep"));
        QCOMPARE(vm_.display(copy), "[[[[…]]]]");
        const std::uint64_t hash = vm_.hash();
        vm_.setGlobal("deep", copy);
        vm_.setGlobal("within", {});
        vm_.collect();
        QVERIFY(Vm(vm_).hash() == vm_.hash() && vm_.hash() != hash);
    }

    void cyclesAreCollected() {
        const ProgramId churn = vm_.load(*compile("{ const a = {}, f = () => a; a['k' + self()] = [a, f]; }"));
        for (int i = 0; i < 50'000; ++i)
            QVERIFY(vm_.run(host_, churn).finished() && vm_.memoryBytes() < 200'000);
    }

    void runawaysStopAtTheirLine_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* source, const char* cause) { QTest::newRow(source) << source << cause; };
        row("while (true) {}", "instructions");
        row("for (;;) try { null.x } catch (e) {} finally {}", "instructions");
        row("const a = Array(5000); for (;;) a.indexOf(1)", "instructions");
        row("'a'.repeat(1e5).indexOf('a'.repeat(5e4) + 'b')", "instructions");
        row("let a = []; for (let i = 0; i < 60; i++) a = [a, a]; String(a)", "instructions");
        row("let a = []; for (let i = 0; i < 60; i++) a = [a, a]; JSON.stringify(a)", "instructions");
        row("for (let i = 0; i < 1000; i++) Number.MAX_VALUE.toString(2)", "instructions");
        row("const a = [3, 1, 2]; for (;;) a.sort((x, y) => x - y)", "instructions");
        row("const a = Array(5000).fill(1); for (;;) a.sort((x, y) => y - x)", "instructions");
        row("const a = Array(5000).fill('a'); for (;;) a.sort()", "instructions");
        row("[2, 1].sort(() => { for (;;); })", "instructions");
        row("const q = [1]; for (;;) q.push(q.shift())", "instructions");
        row("const s = new Set([0]); for (const n of s) { s.delete(n); s.add(n + 1) }", "instructions");
        row("let o = {}; for (let i = 0; i < 3000; i++) o = Object.create(o); for (;;) o.x", "instructions");
        row("const f = log.apply, a = [f]; a.push(a); f.apply(f, a)", "instructions");
        row("const m = new Map; for (let i = 0;; i++) m.set(i, i)", "memory");
        row("const q = []; for (;;) q.unshift(1, 2, 3, 4)", "memory");
        row("let s = ''; for (;;) s = `${s}0123456789abcdef`", "memory");
        row("({get a() { return this.a }}).a", "levels deep");
        row("({set a(v) { this.a = v }}).a = 1", "levels deep");
        row("class A { a = new A } new A", "levels deep");
        row("(function f() { f() })()", "levels deep");
        row("(function f() { [1].map(f) })()", "levels deep");
        row("(function f() { run(f) })()", "levels deep");
        row("let s = 'x'; for (;;) s += s", "memory");
        row("var list = null; for (;;) list = {list}", "memory");
        row("for (;;) run(() => wait())", "memory");
        row("'x'.repeat(1e12)", "memory");
        row("[][4e9] = 1", "memory");
    }

    void runawaysStopAtTheirLine() {
        QFETCH(QString, source);
        QFETCH(QString, cause);
        vm_ = TestHost::makeVm({.instructions = 1'000'000, .memoryBytes = 1 << 20});
        const FiberId bystander = host_.run(vm_, "wait(); for (let i = 0; i < 20000; i++) [i]; log('fine')").fiber;
        const QString message = outputOf("\n" + source.toStdString());
        QVERIFY2(message.startsWith("test:2:") && message.contains(cause) &&
                     vm_.failure().kind == Diagnostic::Kind::Limit,
                 qPrintable(message));
        QVERIFY(vm_.memoryBytes() < 2 << 20);
        QVERIFY(vm_.resume(host_, bystander).finished());
    }

    void aCallPaysForItsVariables() {
        std::string source = "function f() { return; var v";
        for (int i = 0; i < 9000; ++i)
            source += concat(", v", i);
        vm_ = TestHost::makeVm({.instructions = 100'000});
        QVERIFY(outputOf(source + "} for (let i = 0; i < 1000; i++) f()").contains("instructions"));
    }

    void aCallerOutlivesTheRunawayThatItStarts() {
        vm_ = TestHost::makeVm({.instructions = 10'000});
        QVERIFY(host_.run(vm_, "run(() => { for (;;); }); log('on')").finished());
        QVERIFY(host_.run(vm_, "for (;;) run(() => { for (;;); })").failed());
        QVERIFY(vm_.instructionsRun() < 21'000);
    }

    void breakpointsAndStepsStopOnTheRightLines() {
        const char* source = "function twice(x) {\n"
                             "  return x * 2\n"
                             "}\n"
                             "let n = 0\n"
                             "for (const k of [1, 2])\n"
                             "  n += twice(k)\n"
                             "while (n > 5)\n"
                             "  n--\n"
                             "log(n)";
        Debugger debugger{{{Id<TestSource>{1}, 6}}};
        host_.debugger = &debugger;
        QCOMPARE(pauses(host_.run(vm_, source)), (std::vector{6, 6}));
        debugger = {{}, Step::Into};
        QCOMPARE(pauses(host_.run(vm_, source)), (std::vector{4, 5, 6, 2, 5, 6, 2, 5, 7, 8, 7, 9}));
        debugger = {{{Id<TestSource>{1}, 4}}};
        const Outcome atStart = host_.run(vm_, source);
        debugger.step = Step::Over;
        QCOMPARE(pauses(atStart), (std::vector{4, 5, 6, 5, 6, 5, 7, 8, 7, 9}));
        debugger = {{{Id<TestSource>{1}, 2}}};
        const Outcome inside = host_.run(vm_, source);
        debugger = {{}, Step::Out};
        QCOMPARE(pauses(inside), (std::vector{2, 6}));
        QCOMPARE(output(), "5;5;5;5;");
        QCOMPARE(breakableLines(**compile(source)), (std::vector{2, 4, 5, 6, 7, 8, 9}));
    }

    void aPausedCopyShowsItsStackAndVariables() {
        Debugger debugger{{{Id<TestSource>{1}, 4}}};
        host_.debugger = &debugger;
        const FiberId fiber = host_
                                  .run(vm_, "var wizard = {health: 45}\n"
                                            "function cast(power) {\n"
                                            "  [7].forEach(roll => {\n"
                                            "    const hit = roll + power\n"
                                            "  })\n"
                                            "}\n"
                                            "cast('x')")
                                  .fiber;
        Vm copy = vm_;
        debugger = {{}, Step::Instruction};
        copy.resume(host_, fiber);
        copy.resume(host_, fiber);
        const FiberView view = copy.inspect(fiber);
        QCOMPARE(view.frames.size(), 3U);
        const FrameView& top = view.frames[0];
        QCOMPARE(top.operands, (Strings{"7", "\"x\""}));
        QCOMPARE(top.locals, (Variables{{"roll", "7"}, {"hit", "<not yet set>"}}));
        QCOMPARE(top.captured, (Variables{{"power", "\"x\""}}));
        QCOMPARE(view.globals, (Variables{{"wizard", "{health: 45}"}, {"cast", "function cast"}}));
        QCOMPARE(disassemble(*top.program).at(top.address).operation, "add");
        QCOMPARE(concat(view.frames[1].function, view.frames[1].line, view.frames[2].line), "cast37");
        QVERIFY(vm_.inspect(fiber).frames[0].operands.empty());
    }

    void listingsReadAsAStackMachine() {
        std::string listing;
        for (const ListedInstruction& each : disassemble(**compile("if (hp > 20)\n  n = 'a'")))
            listing += concat(each.line, " ", each.operation, " ", each.operand, "|");
        QCOMPARE(listing, "1 get_global hp|1 push 20|1 greater |1 jump_if_false 6|2 push_string \"a\"|2 set_global n|"
                          "2 push undefined|2 return |");
    }

    void aPartOfAListingEqualsThatPartOfTheWhole() {
        const ProgramPtr program = *compile("{ let a = 1; a++ } for (const b of []) log(c => b + c); { let d = 2 }");
        const auto whole = disassemble(*program);
        QCOMPARE(std::ssize(whole), instructionCount(*program));
        std::string variables;
        for (int address = 0; address < instructionCount(*program); ++address) {
            const auto part = disassemble(*program, address, 1);
            QVERIFY(part.size() == 1 && part[0].operation == whole[address].operation &&
                    part[0].operand == whole[address].operand);
            if (part[0].operation == "set_local") variables += part[0].operand;
        }
        QCOMPARE(variables, "aab#1#2bd");
    }

    void highlightingCountsUtf16AndSurvivesErrors() {
        using enum Style;
        const std::vector<StyledSpan> expected{{0, 3, Keyword}, {4, 4, String},   {9, 4, Builtin}, {13, 1, Punctuation},
                                               {14, 2, Name},   {17, 5, Comment}, {23, 1, Number}, {25, 2, Invalid}};
        QCOMPARE(highlight("let '😀' Math.if /*\n*/ 1 'a"), expected);
    }
};

GRIDWRIGHT_TEST("script_vm_test", ScriptVmTest)

} // namespace script_vm_test

#include "script_vm_test.moc"
