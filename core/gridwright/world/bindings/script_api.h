// The functions through which scripts reach the simulation, and nothing else.
#pragma once

#include <gridwright/script/vm.h>

namespace gridwright {

class TickContext;

/// What calling a function does to a run.
enum class CallEffect : std::uint8_t {
    Changes, ///< It may also give a result, or call back later.
    Command, ///< It changes the run, and gives nothing.
    Reads,
    Senses, ///< It only reads, but fills the run's caches.
};

struct ScriptFunction {
    std::string_view name;
    std::string_view parameters; ///< For help and messages, as in "seconds, fn, clock?".
    std::string_view job;
    CallEffect effect = CallEffect::Changes;
};

/// In the order of their numbers in the VM.
std::vector<ScriptFunction> scriptFunctions();

void declareScriptApi(script::Vm& vm);
script::Value callScriptApi(TickContext& context, int function, std::span<const script::Value> arguments);

} // namespace gridwright
