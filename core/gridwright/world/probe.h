// Reads the value of an expression from a run, and changes nothing in it.
#pragma once

#include <gridwright/script/program.h>
#include <gridwright/script/vm.h>
#include <gridwright/world/bindings/script_api.h>
#include <gridwright/world/simulation.h>

namespace gridwright {

/// An expression's value. The first alternative is undefined or null, and an object is given as text.
using Observation = std::variant<std::monostate, bool, double, std::string>;

/// As a script's `String(value)`, but empty for undefined.
std::string toString(const Observation& value);

/// Refuses an expression that only assigns to a name, since `a = 1` is a mistyped `a == 1`.
Result<script::ProgramPtr> compileCondition(std::string_view source, script::CompileOptions options = {});

/// The functions that only such expressions have, such as `won`.
std::span<const ScriptFunction> probeFunctions();

/// An expression sees the scripts' globals, the variables of the charts that run on their own, and the functions of the
/// script API that only read. Use it between ticks, on the run's own thread. An error has the line and the column.
class Probe {
public:
    Result<Observation> read(const script::ProgramPtr& expression, const Simulation& run);
    /// Whether the value is truthy.
    Result<bool> holds(const script::ProgramPtr& expression, const Simulation& run);

private:
    /// Plain numbers and strings are carried over to this, so most expressions need no copy of the run.
    std::optional<script::Vm> vm_;
};

} // namespace gridwright
