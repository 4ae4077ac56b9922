// The functions through which scripts reach the simulation, and nothing else.
#pragma once

#include <gridwright/script/vm.h>

namespace gridwright {

class TickContext;

struct ScriptFunction {
    std::string_view name;
    std::string_view parameters; ///< For help and messages, as in "seconds, fn, clock?".
    std::string_view job;
};

/// In the order of their numbers in the VM.
std::vector<ScriptFunction> scriptFunctions();

void declareScriptApi(script::Vm& vm);
script::Value callScriptApi(TickContext& context, int function, std::span<const script::Value> arguments);

} // namespace gridwright
