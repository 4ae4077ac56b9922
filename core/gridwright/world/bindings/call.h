// One call of the script API, and how its arguments are read.
#pragma once

#include <gridwright/base/text.h>
#include <gridwright/world/bindings/script_api.h>
#include <gridwright/world/brains/script/fibers.h>
#include <gridwright/world/state/tasks.h>
#include <gridwright/world/state/tick_context.h>

#include <cmath>

namespace gridwright::api {

using script::Value;

// A task's id is its slot and the low bits of its serial, in the 53 bits that a number holds.
inline constexpr std::uint64_t serialRange = std::uint64_t{1} << 32;
static_assert(Scheduler::maxTasks * serialRange <= std::uint64_t{1} << 53);

inline Value idOf(TaskHandle task) {
    return Value::number(static_cast<double>(task.slot * serialRange + task.serial % serialRange));
}

/// One call. Reading an argument of the wrong kind gives a harmless value and sets `error`.
struct Call {
    TickContext& context;
    WorldState& state;
    script::Vm& vm;
    std::span<const Value> arguments;
    std::optional<Error> error;
    bool outOfRoom = false;

    Value at(std::size_t index) const { return index < arguments.size() ? arguments[index] : Value(); }

    bool expect(bool satisfied, std::string_view what, Value value) {
        if (!satisfied && !error) error = Error{concat("expected ", what, ", not ", vm.display(value))};
        return satisfied;
    }

    template <typename T>
    T take(Result<T> result) {
        if (result) return *std::move(result);
        if (!error) error = result.error();
        return {};
    }

    /// Runs `add`, unless the call has already failed. `add` fails only if the scheduler or the queue is full. The
    /// script line that found it full then keeps failing until the next tick ends. That stops a callback that adds two
    /// copies of itself, which would fill it again.
    template <typename Add>
    auto takeRoom(Add add) {
        const auto line = [this] {
            Diagnostic site = vm.callSite();
            return std::pair(std::move(site.title), site.line);
        };
        using Added = decltype(take(add()));
        if (error) return Added{};
        const bool refused = !state.overflows.empty() && state.overflows.contains(line());
        const Added added = take(refused ? Error{"this line has added more than there is room for"} : add());
        outOfRoom = error.has_value();
        if (outOfRoom && !refused) state.overflows[line()] = state.tick;
        return added;
    }

    /// `callback` is undefined for a job that has none.
    TaskHandle schedule(TaskJob job, Value callback, const TaskOptions& options) {
        return takeRoom([&] {
            if (!callback.isUndefined()) job.callback = vm.retain(callback);
            job.owner.agent = context.caller().agent;
            return addTask(state, std::move(job), options);
        });
    }

    /// Adds a task, and suspends the calling fiber until that task fires.
    TaskHandle park(JobKind kind, const TaskOptions& options) {
        if (context.inChart()) error = Error{"code in a chart cannot wait: use a delayed event, or start()"};
        const script::FiberId fiber = vm.currentFiber();
        const TaskHandle alarm = schedule({kind, {}, fiber}, {}, options);
        if (error) return {};
        state.sleepers[fiber] = {context.caller(), alarm};
        vm.suspend();
        return alarm;
    }

    double number(std::size_t index) {
        return expect(std::isfinite(at(index).asNumber()), "a number", at(index)) ? at(index).asNumber() : 0;
    }

    /// A negative time counts as none, as `wait(deadline - now())` needs.
    Duration seconds(std::size_t index) {
        const auto duration = fromSeconds(std::max(at(index).asNumber(), 0.0));
        return expect(duration.has_value(), "a number of seconds, up to a billion", at(index)) ? *duration : Duration{};
    }

    std::string name(Value value) {
        std::string text = expect(value.isString(), "a name", value) ? vm.toText(value) : "";
        take(checkName(text));
        return text;
    }

    Value function(std::size_t index) {
        expect(at(index).isFunction(), "a function", at(index));
        return at(index);
    }

    /// The named clock, or the caller's clock if `value` is undefined.
    ClockIndex clock(Value value) {
        return value.isUndefined() ? context.caller().clock : take(state.findClock(name(value)));
    }

    /// Null and undefined give 0, which matches nothing. As in JavaScript, cancelling them is no error.
    std::uint64_t id(std::size_t index) {
        const double id = at(index).asNumber();
        expect(at(index).isNumber() || at(index).isNullish(), "an id", at(index));
        return id >= 1 && id <= 0x1p53 && id == std::floor(id) ? static_cast<std::uint64_t>(id) : 0;
    }

    /// Reads an agent's id, or its placement's name. The agent may be gone.
    AgentId agent(std::size_t index) {
        if (at(index).isString()) return state.agents.findNamed(name(at(index)));
        const std::uint64_t number = id(index);
        return {number <= UINT32_MAX ? static_cast<std::uint32_t>(number) : 0};
    }

    TaskReference task(std::size_t index) {
        if (at(index).isString()) return name(at(index));
        const std::uint64_t number = id(index);
        const auto found = state.scheduler.atSlot(static_cast<std::uint32_t>(number / serialRange));
        return found && found->handle.serial % serialRange == number % serialRange ? found->handle : TaskHandle{};
    }
};

struct Entry {
    ScriptFunction about;
    Value (*run)(Call&);
};

/// Reads "x, y", {x, y}, an agent, or the name of an agent or a marker, and moves `index` past it. Gives a point in
/// the plane.
Point place(Call& call, std::size_t& index);

/// Reads the first argument: an agent, with its chart if it has one, or else a chart's name. Nothing if the agent is
/// gone.
std::optional<ChartRef> target(Call& call);

/// By its number in the VM. Null for any other host function.
const Entry* entryAt(int function);
/// The message that a script gets.
std::string describeFailure(const Entry& entry, const Error& error);

std::span<const Entry> agentEntries();
std::span<const Entry> gameEntries();

} // namespace gridwright::api
