// The language against QJSEngine: written cases and seeded random programs.
#include <gridwright/base/text.h>
#include <gridwright/script/debug.h>
#include <gridwright/script/text/numbers.h>

#include "support/core/script_cases.h"
#include "support/core/script_generator.h"
#include "support/core/script_host.h"
#include "support/core/script_object_cases.h"
#include "support/test_main.h"

#include <QJSEngine>
#include <QLoggingCategory>

namespace script_language_test {

using namespace gridwright;
using namespace gridwright::script;
using script::Outcome; // Searches have one too.

namespace {

/// Runs a function body, and writes its result so that types, -0, holes and the order of keys all show.
std::string wrapped(std::string_view body) {
    return concat(R"((function () { 'use strict';
        function show(v, depth) {
            if (typeof v === 'function') return 'function';
            if (typeof v === 'string') return '"' + v + '"' + v.length;
            if (typeof v !== 'object' || v === null) return v === 0 && 1 / v < 0 ? '-0' : String(v);
            if (v instanceof Error) return v.name;
            if (depth > 4) return '...';
            var text = Array.isArray(v) ? '[' + v.length + '|' : '{';
            for (var key of Object.keys(v)) text += key + ':' + show(v[key], depth + 1) + ' ';
            return text + '}';
        }
        try { return show((function () {
)",
                  body, "\n})(), 0); } catch (e) { return 'threw ' + show(e, 0); } })()");
}

QString ours(std::string_view body, const Debugger* debugger = nullptr, std::int64_t* instructions = nullptr) {
    TestHost host;
    host.debugger = debugger;
    Vm vm = TestHost::makeVm();
    const Outcome outcome = host.run(vm, wrapped(body), SourceKind::Expression);
    if (instructions) *instructions = vm.instructionsRun();
    return QString::fromStdString(outcome.finished() ? vm.toText(outcome.value) : host.output);
}

QString outputOf(std::string_view source) {
    TestHost host;
    Vm vm = TestHost::makeVm();
    host.run(vm, source);
    return QString::fromStdString(host.output);
}

} // namespace

class ScriptLanguageTest : public QObject {
    Q_OBJECT

    /// Gives an empty string if the two agree.
    QString difference(std::string_view body) {
        const QString expected = engine_.evaluate(QString::fromStdString(wrapped(body))).toString();
        const QString actual = ours(body);
        if (actual == expected) return {};
        return "\n  ours: " + actual + "\n  Qt's: " + expected + "\n" + QString::fromUtf8(body);
    }

    QString differences(const std::vector<std::string>& bodies) {
        QString all;
        for (const std::string& body : bodies)
            if (all.size() < 3000) all += difference(body);
        return all;
    }

    QJSEngine engine_;

private slots:
    void initTestCase() { QLoggingCategory::setFilterRules("qt.qml.compiler=false"); }

    void writtenCasesAgree() {
        const QString found = differences({scriptCases.begin(), scriptCases.end()});
        QVERIFY2(found.isEmpty(), qPrintable(found));
    }

    void operatorsAgreeOnAllKindsOfValue() {
        std::vector<std::string> bodies;
        const std::string values =
            "const all = [undefined, null, true, false, 0, -0, 1, -1.5, 7, 33, 4294967301, NaN, Infinity, "
            "'', ' ', '7', '-1.5', '0x10', 'a', 'B', [], [7], [1, 2], {}];";
        for (const char* op : {"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>", "<", ">",
                               "==", "!=", "===", "!==", "&&", "||"})
            for (int left = 0; left < 24; ++left)
                bodies.push_back(concat(values, "const a = all[", left, "]; return all.map(b => [a ", op, " b, a ", op,
                                        " b ? 1 : 0])"));
        bodies.push_back(values +
                         "return all.map(a => [-a, +a, ~a, !a, typeof a, `${a}`, Number(a), isNaN(a), a++, a])");
        const QString found = differences(bodies);
        QVERIFY2(found.isEmpty(), qPrintable(found));
    }

    void numbersAreWrittenAndReadAlike() {
        Random random(1);
        std::vector<std::string> bodies;
        for (int i = 0; i < 500; ++i) {
            const double number = (random.unit() - 0.5) * std::pow(10.0, random.between(-25, 25));
            bodies.push_back(concat("const x = ", number,
                                    "; return [x, Number(String(x)) === x, x | 0, Math.abs(x) < 1e9 && x.toFixed(",
                                    i % 8, ")]"));
        }
        const QString found = differences(bodies);
        QVERIFY2(found.isEmpty(), qPrintable(found));
    }

    void randomProgramsAgree() {
        std::vector<std::string> bodies;
        bodies.reserve(400);
        for (int seed = 0; seed < 400; ++seed)
            bodies.push_back(ScriptGenerator(seed).program());
        const QString found = differences(bodies);
        QVERIFY2(found.isEmpty(), qPrintable(found));
    }

    void singleInstructionsAgreeWithFusedOnes() {
        const Debugger debugger{{{Id<TestSource>{2}, 1}}};
        for (int seed = 1000; seed < 1100; ++seed) {
            const std::string body = ScriptGenerator(seed).program();
            std::int64_t fused = 0;
            std::int64_t single = 0;
            QCOMPARE(ours(body, &debugger, &single), ours(body, nullptr, &fused));
            QCOMPARE(single, fused);
        }
    }

    void followsTheStandardWhereQtDoesNot() {
        for (const auto& [source, expected] : standardCases)
            QCOMPARE(outputOf(source), expected);
    }

    void refusesByNameAndPlace() {
        for (const auto& [source, expected] : refusedCases)
            QCOMPARE(outputOf(source), expected);
    }

    void remaindersAgreeWithTheCLibrary() {
        Random random(1);
        const auto any = [&] {
            const int bits = random.between(1, 53);
            return std::ldexp(std::round(std::ldexp(random.unit() - 0.5, bits)), random.between(-1100, 970));
        };
        for (int i = 0; i < 20'000; ++i) {
            const double a = any();
            const double b = any();
            QVERIFY2(Value::number(modulo(a, b)) == Value::number(std::fmod(a, b)), concat(a, " % ", b).c_str());
        }
    }

    void sourceThatMultipliesItselfIsRefused() {
        const QString source = "function f() {" + QString("try {").repeated(100) + QString("return;").repeated(20'000) +
                               QString("} finally {}").repeated(100) + "}";
        QVERIFY(outputOf(source.toStdString()).contains("at most 5000000 instructions"));
    }

    void sourceJustUnderEachLimitRuns() {
        std::string variables = "function f() { var v1";
        for (int i = 2; i <= 10'000; ++i)
            variables += concat(", v", i);
        QCOMPARE(outputOf(variables + "; log('ran') } f()"), "ran;");
        QVERIFY(outputOf(variables + ", more }").contains("at most 10000 variables"));
        const std::string longest = "#!" + std::string((4 << 20) - 13, ' ') + "\nlog('ran')";
        QCOMPARE(outputOf(longest), "ran;");
        QVERIFY(outputOf(longest + ' ').contains("at most 4 MiB"));
        QCOMPARE(outputOf("log(" + QString("1 + ").repeated(390).toStdString() + "1)"), "391;");
    }

    void deepSourceIsRefused() {
        for (const char* piece : {"(", "[", "{", "-", "a=", "a+", "a.", "a=>", "a?b:", "if(a)", "function f(){", "`${",
                                  "x={a:", "a**", "new Array("}) {
            const QString output = outputOf(QString(piece).repeated(20'000).toStdString() + "a");
            QVERIFY2(output.contains("nested more than 400 levels"), qPrintable(piece + output));
        }
    }

    void damagedSourceEndsInAResultOrAPlacedError() {
        Random random(3);
        std::vector<std::string> sources(scriptCases.begin(), scriptCases.end());
        for (const auto& [source, logged] : objectCases)
            sources.push_back(concat("function log() {} ", attemptSource, source));
        for (int i = 0; i < 8000; ++i) {
            std::string source = sources[random.below(static_cast<int>(sources.size()))];
            const std::string other = sources[random.below(static_cast<int>(sources.size()))];
            source.replace(random.below(static_cast<int>(source.size())), random.below(4),
                           other.substr(random.below(static_cast<int>(other.size())), random.below(4)));
            const auto program = compile(source, {"test", SourceKind::Body});
            if (!program) {
                QVERIFY2(program.error().line > 0 && program.error().column > 0, source.c_str());
                continue;
            }
            TestHost host;
            Vm vm({.instructions = 20'000});
            QVERIFY2(vm.run(host, vm.load(*program)).finished() || vm.failure().line > 0, source.c_str());
        }
    }
};

GRIDWRIGHT_TEST("script_language_test", ScriptLanguageTest)

} // namespace script_language_test

#include "script_language_test.moc"
