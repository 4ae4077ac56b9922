// Classes, accessors, Map, Set and Date: their results, their cost, and that they survive copying and collecting.
#include <gridwright/base/text.h>
#include <gridwright/script/debug.h>

#include "support/core/script_host.h"
#include "support/core/script_object_cases.h"
#include "support/test_main.h"

#include <QJSEngine>

namespace script_objects_test {

using namespace gridwright;
using namespace gridwright::script;
using script::Outcome; // Searches have one too.

namespace {

QString outputOf(std::string_view source, const Limits& limits = {}) {
    TestHost host;
    Vm vm = TestHost::makeVm(limits);
    host.run(vm, source);
    return QString::fromStdString(host.output);
}

constexpr const char* seededRandom = "let seed = 1; const below = n => (seed = seed * 16807 % 2147483647) % n;";

} // namespace

class ScriptObjectsTest : public QObject {
    Q_OBJECT

    /// Runs a function body here and in Qt's engine.
    static void compareWithQt(const std::string& body) {
        const std::string call = concat("(function () {", seededRandom, body, "})()");
        QJSEngine engine;
        const QJSValue expected = engine.evaluate(QString::fromStdString(call));
        QVERIFY2(!expected.isError(), qPrintable(expected.toString()));
        QCOMPARE(outputOf(concat("log(", call, ")"), {.instructions = 100'000'000}), expected.toString() + ";");
    }

private slots:
    void casesAgreeWithNode_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("logged");
        for (const auto& [source, logged] : objectCases)
            QTest::newRow(source) << QString(attemptSource) + source << logged;
    }

    void casesAgreeWithNode() {
        QFETCH(QString, source);
        QFETCH(QString, logged);
        QCOMPARE(outputOf(source.toStdString()), logged);
    }

    void casesSurviveACopyAndACollectionAtEachInstruction_data() { casesAgreeWithNode_data(); }

    void casesSurviveACopyAndACollectionAtEachInstruction() {
        QFETCH(QString, source);
        QFETCH(QString, logged);
        TestHost plainHost;
        Vm plain = TestHost::makeVm();
        plainHost.run(plain, source.toStdString());

        Debugger debugger{{}, Step::Instruction};
        TestHost host;
        host.debugger = &debugger;
        Vm vm = TestHost::makeVm();
        Outcome outcome = host.run(vm, source.toStdString());
        for (int step = 0; outcome.state == Outcome::State::Paused; ++step) {
            QVERIFY(!vm.inspect(outcome.fiber).frames.empty());
            const std::uint64_t hash = vm.hash();
            vm.collect();
            vm = Vm(vm);
            QCOMPARE(vm.hash(), hash);
            if (step == 1500) debugger.step = Step::None;
            outcome = vm.resume(host, outcome.fiber);
        }
        QCOMPARE(QString::fromStdString(host.output), logged);
        QCOMPARE(vm.hash(), plain.hash());
        QCOMPARE(vm.instructionsRun(), plain.instructionsRun());
    }

    void waitingWorksAtAnyDepthAndCopiesGoOnAlone() {
        TestHost host;
        Vm vm = TestHost::makeVm();
        const FiberId fiber =
            host.run(vm, "class A { n = wait(); get g() { return wait() } set s(v) { this.n += v + wait() }"
                         "  toString() { return 'a' + wait() } }"
                         "class B extends A { constructor() { super(); this.s = this.g } }"
                         "const b = new B, m = new Map([[1, 1], [2, 2]]);"
                         "m.forEach((v, k) => { m.delete(k); if (k < 3) m.set(k + 2, wait.call()) });"
                         "log(b.n, `${b}`, m.size, wait.bind(null)())")
                .fiber;
        std::vector<Vm> copies;
        while (vm.alive(fiber)) {
            copies.push_back(vm);
            vm.resume(host, fiber, Value::number(1));
        }
        QCOMPARE(copies.size(), 7U);
        QCOMPARE(host.output, "3;a1;0;1;");
        for (Vm& copy : copies) {
            while (copy.alive(fiber))
                copy.resume(host, fiber, Value::number(1));
            QCOMPARE(copy.hash(), vm.hash());
        }
    }

    void theHashSeesAllThatObjectsHold() {
        std::set<std::uint64_t> hashes;
        const std::array changes{"",
                                 "m.set(1, 3)",
                                 "m.delete(1); m.set(1, 2)",
                                 "s.add(1)",
                                 "d.setTime(1)",
                                 "a.up()",
                                 "Object.setPrototypeOf(a, null)",
                                 "it.next()",
                                 "A.prototype.x = 1"};
        for (const char* change : changes) {
            TestHost host;
            Vm vm;
            host.run(vm, "class A { #n = 0; up() { this.#n++ } }"
                         "var a = new A, m = new Map([[1, 2], [3, 4]]), s = new Set, d = new Date(0), it = m.keys()");
            QVERIFY(host.run(vm, change).finished());
            hashes.insert(vm.hash());
        }
        QCOMPARE(hashes.size(), changes.size());
    }

    void deepCopiesKeepTheirClassAndShareNothing() {
        TestHost host;
        Vm vm = TestHost::makeVm();
        host.run(vm, "class A { #n = 1; up() { return ++this.#n } }"
                     "var a = new A, all = {a, m: new Map([[a, [1]], ['k', 2]]), s: new Set([a]), d: new Date(5)}");
        vm.setGlobal("copy", vm.deepCopy(*vm.global("all")));
        vm.collect();
        host.run(vm,
                 "a.up(); a.up(); all.m.clear(); all.d.setTime(0);"
                 "log(copy.a.up(), copy.a instanceof A, copy.m.get(copy.a), copy.m.get('k'), copy.s.has(a), +copy.d)");
        QCOMPARE(host.output, "2;true;1;2;false;5;");
    }

    void collectionsAreCollected() {
        TestHost host;
        Vm vm;
        const ProgramId churn = vm.load(*compile("{ class A { m = new Map([[this, new Set([A])]]) } new A }"));
        for (int i = 0; i < 20'000; ++i)
            QVERIFY(vm.run(host, churn).finished() && vm.memoryBytes() < 200'000);
    }

    void theConsoleShowsValuesAsTheDebuggerDoes() {
        QCOMPARE(
            outputOf(
                "class Hero { #hp = 3; name = 'Ada' }"
                "console.log('a', 1, new Hero, Hero); console.info(new Map([['k', new Set([1])]]));"
                "console.warn(new Date(0), {get a() {}}); console.error(new TypeError('no'), [Error('x')]);"
                "console.debug('%s has %d%%%c', 'Bo', 5, 'color: red', 'left'); console.log(); console.log('5%s')"),
            "a 1 Hero {#hp: 3, name: \"Ada\"} class Hero|Map(1) {\"k\" => Set(1) {1}}|"
            "1970-01-01T00:00:00.000Z {a: <getter>}|TypeError: no [Error {message: \"x\"}]|Bo has 5% left||5%s|");
    }

    void aPausedMethodShowsOnlyWhatTheScriptNamed() {
        const Debugger debugger{{{Id<TestSource>{1}, 3}}};
        TestHost host;
        host.debugger = &debugger;
        Vm vm;
        const Outcome outcome =
            host.run(vm, "class A extends Object { #n = 1\n constructor(k) { super()\n k++ } }\nnew A(2)");
        const FrameView top = vm.inspect(outcome.fiber).frames.at(0);
        QCOMPARE(top.function, "A");
        QCOMPARE(top.locals, (std::vector<Variable>{{"this", "A {#n: 1}"}, {"k", "2"}}));
        QVERIFY(top.captured.empty());
    }

    void aScriptMayDeclareTheNewerGlobalsItself() {
        TestHost host;
        Vm vm = TestHost::makeVm();
        QVERIFY(vm.global("Map") && vm.global("console") && isVariableName("Date"));
        host.run(vm, "function Map(w) { this.w = w } var console = {log}; class Set { n = 1 } const Date = 5");
        host.run(vm, "console.log(new Map(2).w, new Set().n, Date)");
        host.run(vm, "log(new Map([[1, 2]]).size)", SourceKind::Script, vm.createScope());
        QCOMPARE(host.output, "2;1;5;1;");
    }

    void arraysChangedAtRandomAgreeWithQt() {
        compareWithQt("const a = []; let sum = 0; for (let i = 0; i < 20000; i++) {"
                      "  const at = below(a.length + 1), added = [i, -i, 7].slice(below(4));"
                      "  [() => a.push(...added), () => a.unshift(...added), () => a.shift(), () => a.pop(),"
                      "   () => a.splice(at, below(4), ...added), () => a.splice(0, below(3))][below(6)]();"
                      "  sum = (sum * 31 + a.length + (a[at] || 0)) % 1000003 } return sum + ' ' + a");
    }

    void sortingAgreesWithQtAtEveryLength() {
        compareWithQt("const all = []; for (let n = 0; n < 70; n++) {"
                      "  const a = Array.from({length: n * (n % 9)}, (_, i) => n % 2 ? below(500) : i + below(3));"
                      "  all.push(a.slice().sort((x, y) => x - y), a.sort()) } return all.join('|')");
    }

    /// The model keeps deleted entries for ever, as the standard describes it.
    void aMapChangedAtRandomUnderIteratorsAgreesWithAList() {
        QCOMPARE(
            outputOf(
                concat(seededRandom,
                       "const map = new Map; let list = [], live = {}, it = map.keys(), at = 0, wrong = 0;"
                       "for (let i = 0; i < 30000; i++) {"
                       "  const key = 'k' + below(200), adds = below(10) < (i % 3000 < 1500 ? 8 : 1);"
                       "  if (adds) { map.set(key, i); (live[key] ?\?= list[list.length] = {key}).value = i }"
                       "  else if (map.delete(key)) { live[key].gone = true; live[key] = undefined }"
                       "  if (map.get(key) !== live[key]?.value) wrong++;"
                       "  if (below(8)) continue;"
                       "  while (list[at]?.gone) at++;"
                       "  const {value, done} = it.next();"
                       "  if (value !== list[at++]?.key) wrong++;"
                       "  if (done) { it = map.keys(); at = 0 } }"
                       "log(wrong, String([...map]) === String(list.filter(e => !e.gone).map(e => [e.key, e.value])))"),
                {.instructions = 100'000'000}),
            "0;true;");
    }

    void datesAgreeWithQtOverTheCenturies() {
        compareWithQt("const all = []; for (let i = 0; i < 500; i++) {"
                      "  const d = new Date((below(2e9) - 5e8) * 20011);"
                      "  all.push(d.toISOString(), d.getUTCDay(), Date.parse(d.toISOString()),"
                      "           Date.UTC(1900 + below(400), below(30), below(50), below(50))) } return all.join()");
    }

    void twoHundredThousandItemsPassTheDefaultLimits_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("logged");
        const auto row = [](const char* source, const char* logged) { QTest::newRow(source) << source << logged; };
        row("a.sort((x, y) => x - y); log(a[0], a[n - 1])", "0;199999;");
        row("a.sort((x, y) => x < y ? 1 : x > y ? -1 : 0); log(a[0])", "199999;");
        row("const b = a.map(hp => ({hp})); wait(); b.sort((x, y) => x.hp - y.hp || x.id - y.id); log(b[7].hp)", "7;");
        row("a.sort(); log(a[2])", "10;");
        row("const b = a.map(String); wait(); b.sort((x, y) => x < y ? -1 : 1); log(b[2])", "10;");
        row("let s = ''; for (let i = 0; i < n; i++) s = `${s}${i},`; log(s.length)", "1288890;");
        row("let s = ''; for (let i = 0; i < n; i++) s = s + i + ','; log(s.length)", "1288890;");
        row("let s = ''; for (let i = 0; i < n; i++) s = s.concat(i, ','); log(s.length)", "1288890;");
        row("const o = {s: ''}; for (let i = 0; i < n; i++) o.s += `${i},`; log(o.s.length)", "1288890;");
        row("var s = ''; for (let i = 0; i < n; i++) s = '' + String(s) + 'ab'; log(s.length)", "400000;");
        row("let sum = 0; while (a.length) sum += a.shift(); log(sum)", "19999900000;");
        row("for (let i = 0; i < n; i++) a.push(a.shift()); log(a[1])", "7919;");
        row("for (let i = 0; i < n; i++) { a.unshift(i); a.push(i) } log(a.length, a[0])", "600000;199999;");
        row("while (a.length > 1) a.splice(0, 1); log(a.length)", "1;");
        row("const m = new Map; for (const x of a) m.set(x, 1); let s = 0; for (const [k, v] of m) s += v; log(s)",
            "200000;");
        row("const s = new Set(a); wait(); while (s.size) { const [x] = s; s.delete(x) } log(s.size)", "0;");
    }

    void twoHundredThousandItemsPassTheDefaultLimits() {
        QFETCH(QString, source);
        QFETCH(QString, logged);
        TestHost host;
        Vm vm = TestHost::makeVm();
        host.run(vm, "const n = 200000, a = []; for (let i = 0; i < n; i++) a.push(i * 7919 % n)");
        host.noted(vm, vm.resume(host, host.run(vm, source.toStdString()).fiber));
        QCOMPARE(QString::fromStdString(host.output), logged);
    }
};

GRIDWRIGHT_TEST("script_objects_test", ScriptObjectsTest)

} // namespace script_objects_test

#include "script_objects_test.moc"
