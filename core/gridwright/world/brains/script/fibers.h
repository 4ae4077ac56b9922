// Runs script code as fibers of the VM, and stops fibers that exceed a limit.
#pragma once

#include <gridwright/world/state/tick_context.h>

namespace gridwright {

// Each of these runs a fiber until it ends, waits or reaches a breakpoint. A failure goes to the log.
void runProgram(TickContext& context, const PlannedCode& code);
void runCallback(TickContext& context, script::Root callback, const Caller& caller,
                 std::span<const script::Value> arguments = {});
void resumeFiber(TickContext& context, const work::Resume& fiber);
/// Resumes the coroutine that waits on the job. The wait gives `result`, or else what the sleeper has kept for it.
void wakeSleeper(TickContext& context, TaskJob& job, std::optional<script::Value> result = {});

/// Starts a coroutine on an agent's behalf, once the running code has ended or waits.
script::FiberId startCoroutine(WorldState& state, AgentSlot slot, script::Value function,
                               std::span<const script::Value> arguments = {});

// For the script API.

/// Whether the calling fiber may add work. If not, it has been stopped as a runaway.
bool allowWork(TickContext& context);
/// Parks the calling fiber under the work that was just added, and gives it `result` once that is done.
script::Value awaitWork(TickContext& context, script::Value result);
/// Ends the calling fiber with an error at its line, which it cannot catch. After a `Limit`, its task or subscription
/// ends too.
void stopCaller(TickContext& context, Diagnostic::Kind kind, std::string message);

} // namespace gridwright
