// A session's data model, and the actions that work on it.
#include <gridwright/chart/runtime/interpreter.h>

#include <gridwright/base/text.h>

namespace gridwright::chart_tables {
namespace {

using script::Value;

Value toValue(script::Vm& vm, const Markup& element) {
    const Value attributes = vm.object();
    for (const auto& [name, value] : element.attributes.items)
        vm.set(attributes, name, vm.string(value));
    std::vector<Value> children;
    for (const Markup& child : element.children)
        if (child.kind == Markup::Kind::Element) children.push_back(toValue(vm, child));
    const Value node = vm.object();
    vm.set(node, "tagName", vm.string(element.name));
    vm.set(node, "attributes", attributes);
    vm.set(node, "children", vm.array(children));
    vm.set(node, "textContent", vm.string(element.innerText()));
    return node;
}

} // namespace

Value SessionHost::call(script::Vm& vm, int function, std::span<const Value> arguments) {
    if (function != ChartRuntime::inFunction) return outer_.call(vm, function, arguments);
    const auto found = machine_.stateByName.find(arguments.empty() ? "" : vm.toText(arguments[0]));
    return Value::boolean(found != machine_.stateByName.end() && contains(active_, found->second));
}

void SessionHost::print(const std::string& line) {
    if (interpreter_) interpreter_->note({.kind = ChartNote::Kind::Log, .text = line});
}

std::string describeFailure(script::Vm& vm, const script::Outcome& outcome) {
    if (outcome.failed()) return vm.failure().message;
    vm.stop(outcome.fiber);
    return "code in a chart cannot wait: use a delayed event";
}

std::string addressOf(ChartInstance instance) {
    return concat("#_scxml_", instance.serial);
}

/// The VM collects garbage only while it runs, and a chart can make some without running any code.
void Interpreter::allowGarbageCollection() {
    static const script::ProgramPtr nothing = *script::compile("0", {.kind = script::SourceKind::Expression});
    vm_.run(host_, vm_.load(nothing));
}

void Interpreter::declareData() {
    if (!machine_.hasCode && !sessions_.bindsEvent) return;
    allowGarbageCollection();
    session_.scope = vm_.createScope(sessions_.outerScope);
    if (sessions_.bindsEvent) vm_.setGlobal("_event", {}, session_.scope, true);
    if (chart_.readsSession) {
        const Value processor = vm_.object();
        vm_.set(processor, "location", vm_.string(addressOf(session_.self)));
        const Value processors = vm_.object();
        vm_.set(processors, scxmlProcessor, processor);
        vm_.set(processors, "scxml", processor);
        vm_.freeze(processor);
        vm_.freeze(processors);
        vm_.setGlobal("_ioprocessors", processors, session_.scope, true);
        vm_.setGlobal("_sessionid", vm_.string(concat(session_.self.serial)), session_.scope, true);
        vm_.setGlobal("_name", machine_.name.empty() ? Value{} : vm_.string(machine_.name), session_.scope, true);
    }
    for (const State& state : machine_.states)
        for (const Data& data : state.data) {
            vm_.setGlobal(data.name, {}, session_.scope);
            scratch_.work += stepWork;
        }
    for (int state = 0; state < (machine_.boundWord == none ? std::ssize(machine_.states) : 1); ++state)
        bindData(state);
}

void Interpreter::bindData(int state) {
    const script::Root arguments = sessions_.extrasOrEmpty(session_).arguments;
    for (const Data& data : machine_.states[state].data) {
        Value value = state == 0 && arguments ? vm_.get(vm_.value(arguments), data.name) : Value{};
        if (value.isUndefined() && data.value != none) value = evaluate(data.value).value_or(Value{});
        vm_.setGlobal(data.name, value, session_.scope);
    }
}

void Interpreter::bindEvent(const Event& event) {
    constexpr std::array<std::string_view, 3> types{"external", "internal", "platform"};
    const bool replyable = event.origin && event.type == Event::Type::External;
    const Value object = vm_.object();
    vm_.set(object, "name", vm_.string(sessions_.nameOf(vm_, event)));
    vm_.set(object, "type", vm_.string(types[static_cast<std::size_t>(event.type)]));
    vm_.set(object, "sendid",
            event.sendId == none ? detailOf(vm_, event, "sendid") : vm_.string(chart_.sendIds[event.sendId]));
    vm_.set(object, "origin", replyable ? vm_.string(addressOf(event.origin)) : Value{});
    vm_.set(object, "origintype", replyable ? vm_.string(scxmlProcessor) : Value{});
    vm_.set(object, "invokeid", detailOf(vm_, event, "invokeid"));
    vm_.set(object, "data", detailOf(vm_, event, "data"));
    if (sessions_.missingDataFunction && event.type == Event::Type::External && !event.origin &&
        vm_.get(object, "data").isUndefined())
        vm_.setGetter(object, "data",
                      {Value::Tag::HostFunction, static_cast<std::uint32_t>(*sessions_.missingDataFunction)});
    vm_.freeze(object);
    vm_.setGlobal("_event", object, session_.scope, true);
}

std::optional<Value> Interpreter::evaluate(int position, std::span<const Value> arguments) {
    if (!running()) return std::nullopt;
    scratch_.work += codeWork;
    const script::ProgramId program = sessions_.programs[position];
    if (!program) return evaluateLiteral(chart_.codes[position]);
    const script::Outcome outcome = vm_.run(host_, program, session_.scope, arguments);
    if (outcome.finished()) return outcome.value;
    const Code& code = chart_.codes[position];
    // Code that hit a limit of the VM would hit it again, perhaps on every microstep, so the chart halts.
    if (outcome.failed() && vm_.failure().kind == Diagnostic::Kind::Limit)
        halt(Error{concat('<', code.element, ">: ", describeFailure(vm_, outcome)), code.line}.describe());
    else
        fail(code.element, code.line, describeFailure(vm_, outcome));
    return std::nullopt;
}

std::optional<Value> Interpreter::evaluateLiteral(const Code& code) {
    if (code.kind == Code::Kind::Text) {
        const Result<Value> json = vm_.fromJson(code.text);
        return json ? *json : vm_.string(joinWords(splitWords(code.text)));
    }
    if (code.kind == Code::Kind::Fault) {
        fail(code.element, code.line, code.text);
        return std::nullopt;
    }
    if (code.machine != none) {
        const Value chart = vm_.object();
        vm_.set(chart, "scxml", Value::number(code.machine));
        return chart;
    }
    const Value root = toValue(vm_, code.document);
    const script::Outcome outcome = vm_.run(host_, vm_.load(chart_.domMethods), {}, {&root, 1});
    if (outcome.finished()) return outcome.value;
    fail(code.element, code.line, describeFailure(vm_, outcome));
    return std::nullopt;
}

std::optional<std::string> Interpreter::evaluate(const Operand& operand) {
    if (operand.code == none) return operand.text;
    const auto value = evaluate(operand.code);
    return value ? std::optional(vm_.toText(*value)) : std::nullopt;
}

/// The values are copied, so a later change to a variable does not reach an event on its way.
std::optional<Value> Interpreter::evaluate(const Payload& payload, bool withContent) {
    if (withContent && payload.content != none) {
        const auto content = evaluate(payload.content);
        return content ? std::optional(vm_.deepCopy(*content)) : std::nullopt;
    }
    if (payload.parameters.empty()) return Value{};
    const script::Root object = vm_.retain(vm_.object());
    const bool complete = std::ranges::all_of(payload.parameters, [&](const Parameter& parameter) {
        const auto value = parameter.value == none ? Value{} : evaluate(parameter.value);
        if (value) vm_.set(vm_.value(object), parameter.name, vm_.deepCopy(*value));
        return value.has_value();
    });
    const Value result = vm_.value(object);
    vm_.release(object);
    return complete ? std::optional(result) : std::nullopt;
}

bool Interpreter::holds(int condition) {
    const auto value = evaluate(condition);
    return value && (value->isBoolean() ? value->asBoolean() : vm_.truthy(*value));
}

std::string Interpreter::describeCondition(int condition) const {
    const Code& code = chart_.codes[condition];
    if (!code.program) return "the condition does not compile: " + code.text;
    std::vector<std::string> values;
    for (const std::string& name : script::globalsRead(*code.program)) {
        const auto value = vm_.global(name, session_.scope);
        if (name == "_event" && value && value->isObject())
            values.push_back("_event.data = " + vm_.display(vm_.get(*value, "data")));
        else if (value && !value->isFunction())
            values.push_back(concat(name, " = ", vm_.display(*value)));
    }
    return concat(script::programSource(*code.program), " is false", values.empty() ? "" : ", with ",
                  joinWords(values, ", "));
}

bool Interpreter::fail(std::string_view element, int line, const std::string& reason, std::string_view error) {
    note({.kind = ChartNote::Kind::Error, .text = concat('<', element, ">: ", reason), .line = line});
    Event event{.id = chart_.findEvent(error), .type = Event::Type::Platform};
    if (sessions_.bindsEvent) {
        const Value data = vm_.object();
        vm_.set(data, "tagname", vm_.string(element));
        vm_.set(data, "line", Value::number(line));
        vm_.set(data, "column", Value::number(0)); // Unknown, as in Error.
        vm_.set(data, "reason", vm_.string(reason));
        setDetail(vm_, event, "data", data);
    }
    if (sending_) {
        event.sendId = sending_->sendId;
        setDetail(vm_, event, "sendid", detailOf(vm_, *sending_, "sendid"));
    }
    enqueue(event);
    return false;
}

bool Interpreter::runBlock(int block) {
    return std::ranges::all_of(chart_.blocks[block], [this](const Action& action) {
        scratch_.work += std::holds_alternative<Evaluate>(action) ? 1 : stepWork; // Code is counted as it runs.
        return running() && std::visit([this](const auto& kind) { return perform(kind); }, action);
    });
}

bool Interpreter::perform(const Raise& raise) {
    enqueue({.id = raise.event, .type = Event::Type::Internal});
    return true;
}

bool Interpreter::perform(const Evaluate& action) {
    const auto value = action.code == none ? Value{} : evaluate(action.code);
    return value && (action.location == none || store(action.location, *value));
}

bool Interpreter::perform(const Log& log) {
    const auto value = log.code == none ? Value{} : evaluate(log.code);
    if (!value || !context_.observer) return value.has_value();
    std::string text = log.label;
    if (log.code != none)
        text += concat(text.empty() ? "" : ": ", value->isString() ? vm_.toText(*value) : vm_.display(*value));
    note({.kind = ChartNote::Kind::Log, .text = std::move(text)});
    return true;
}

bool Interpreter::perform(const If& choice) {
    for (const auto& [condition, block] : choice.branches)
        if (condition == none || holds(condition)) return runBlock(block);
    return true;
}

bool Interpreter::perform(const Foreach& loop) {
    const auto array = evaluate(loop.array);
    if (!array) return false;
    const int line = chart_.codes[loop.array].line;
    if (!array->isArray()) return fail("foreach", line, concat(vm_.display(*array), " is not an array"));
    const std::vector<Value> items = vm_.items(*array);
    scratch_.iterations += std::ssize(items);
    if (scratch_.iterations > ChartRuntime::maxIterations) {
        halt(Error{concat("<foreach> went round more than ", ChartRuntime::maxIterations, " times"), line}.describe());
        return false;
    }
    const script::Root copy = vm_.retain(vm_.array(items));
    bool good = true;
    const std::int64_t workBefore = scratch_.work + vm_.instructionsRun();
    for (std::size_t i = 0; i < items.size() && good; ++i) {
        vm_.setGlobal(loop.item, items[i], session_.scope);
        if (!loop.index.empty()) vm_.setGlobal(loop.index, Value::number(static_cast<double>(i)), session_.scope);
        good = runBlock(loop.block);
        if (good && scratch_.work + vm_.instructionsRun() - workBefore > ChartRuntime::maxWork) {
            halt(Error{concat("<foreach> was stopped after ", i + 1, " turns, for doing too much at once"), line}
                     .describe());
            good = false;
        }
    }
    vm_.release(copy);
    return good;
}

} // namespace gridwright::chart_tables
