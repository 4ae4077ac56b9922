// A small host for testing the script VM on its own.
#pragma once

#include <gridwright/base/random.h>
#include <gridwright/script/vm.h>

namespace gridwright::script {

/// Breakpoints refer to the source that a test runs as the first of these.
struct TestSource {
    static constexpr std::string_view kind = "test";
};

/// Gives scripts log(...), wait(), run(fn, ...), stop(id), self() and fail(message).
class TestHost : public Host {
public:
    static Vm makeVm(const Limits& limits = {}) {
        Vm vm(limits);
        int number = 0;
        for (const char* name : {"log", "wait", "run", "stop", "self", "fail"})
            vm.declareFunction(name, number++);
        return vm;
    }

    Value call(Vm& vm, int function, std::span<const Value> arguments) override {
        switch (function) {
        case 0:
            for (const Value argument : arguments)
                output += vm.toText(argument) + ";";
            return {};
        case 1: return vm.suspend();
        case 2: return noted(vm, vm.call(*this, arguments[0], arguments.subspan(1))).value;
        case 3: return Value::boolean(vm.stop(static_cast<FiberId>(arguments[0].asNumber())));
        case 4: return Value::number(static_cast<double>(vm.currentFiber()));
        default: return vm.raise(vm.toText(arguments[0]));
        }
    }

    double random() override { return random_.unit(); }
    void print(const std::string& line) override { output += line + "|"; }

    /// Compiles and runs a program named "test". An error of either kind joins the output.
    Outcome run(Vm& vm, std::string_view source, SourceKind kind = SourceKind::Script, Scope scope = {}) {
        const auto program = compile(source, {"test", kind, {}, Id<TestSource>{1}});
        if (program) return noted(vm, vm.run(*this, vm.load(*program), scope));
        output += program.error().describe("test");
        return {Outcome::State::Failed};
    }

    Outcome noted(const Vm& vm, const Outcome& outcome) {
        if (outcome.failed()) output += vm.failure().describe() + ";";
        return outcome;
    }

    std::string output;

private:
    Random random_;
};

} // namespace gridwright::script
