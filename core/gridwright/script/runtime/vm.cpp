#include <gridwright/script/vm.h>

#include <gridwright/script/runtime/converter.h>
#include <gridwright/script/runtime/members.h>
#include <gridwright/script/text/numbers.h>

namespace gridwright::script {
namespace {

/// What listing one property for the host costs, in instructions.
constexpr std::size_t entryCost = 16;

/// For work that a host function does on values of the script's choosing.
void chargeCaller(const Machine& machine, std::size_t instructions) {
    if (machine.active) machine.active->vm->charge(static_cast<std::int64_t>(instructions));
}

/// Turns what would end a script into an error.
template <typename Work>
auto guarded(Work work) -> Result<std::invoke_result_t<Work>> {
    try {
        return work();
    } catch (const Thrown& thrown) {
        return Error{thrown.message};
    } catch (const LimitReached& reached) {
        return Error{reached.message};
    }
}

/// Does work for the host within a budget of its own.
template <typename Work>
auto attempt(const Machine& machine, Work work) -> Result<std::invoke_result_t<Work, Converter&>> {
    std::int64_t fuel = std::max(machine.limits.instructions, Limits().instructions);
    // A fiber that is out of fuel runs on until its host function returns. Deduct what it has overspent so far.
    if (machine.active) fuel = std::clamp<std::int64_t>(fuel + machine.fuel, 0, fuel);
    const std::int64_t granted = fuel;
    Converter convert(machine.heap, machine.limits, fuel);
    auto result = guarded([&] { return work(convert); });
    chargeCaller(machine, static_cast<std::size_t>(granted - fuel));
    return result;
}

std::vector<std::string> namesOf(const Heap& heap, std::span<const Property> properties) {
    std::vector<std::string> names;
    names.reserve(properties.size());
    for (const Property& property : properties)
        names.push_back(toUtf8(heap.text(property.key)));
    return names;
}

Property& define(Heap& heap, Properties& properties, std::string_view name, Value value) {
    return heap.define(properties, heap.intern(toUtf16(name)), value);
}

void request(const Machine& machine, Activation::Request wanted) {
    if (machine.active && machine.active->request != Activation::Request::Stop) machine.active->request = wanted;
}

} // namespace

Vm::Vm(const Limits& limits) : machine_(std::make_unique<Machine>(limits)) {}
Vm::Vm(const Vm& other) : machine_(std::make_unique<Machine>(static_cast<const MachineState&>(*other.machine_))) {}
Vm::Vm(Vm&& other) noexcept = default;
Vm& Vm::operator=(Vm&& other) noexcept = default;
Vm::~Vm() = default;

Vm& Vm::operator=(const Vm& other) {
    return *this = Vm(other);
}

ProgramId Vm::load(const ProgramPtr& program) {
    return {machine_->load(program)};
}

Value Vm::function(ProgramId program, Scope scope) {
    return machine_->makeClosure(machine_->programs[program.value].program->functions.front(), program.value,
                                 machine_->indexOf(scope));
}

FiberId Vm::spawn(Value function, std::span<const Value> arguments) {
    ParkedFiber& fiber = machine_->parked[++machine_->lastFiber];
    fiber.stack.push_back(function);
    fiber.stack.insert(fiber.stack.end(), arguments.begin(), arguments.end());
    machine_->heap.count(fiber.countedBytes = fiber.bytes());
    return machine_->lastFiber;
}

Outcome Vm::resume(Host& host, FiberId fiber, Value result) {
    return machine_->resume(*this, host, fiber, result);
}

bool Vm::stop(FiberId fiber) {
    Activation* const running = machine_->findActive(fiber);
    if (!running) return machine_->parked.erase(fiber) > 0;
    return std::exchange(running->request, Activation::Request::Stop) != Activation::Request::Stop;
}

bool Vm::alive(FiberId fiber) const {
    const Activation* const running = machine_->findActive(fiber);
    return running ? running->request != Activation::Request::Stop : machine_->parked.contains(fiber);
}

std::vector<FiberId> Vm::fibers() const {
    return machine_->parkedIds();
}

const Diagnostic& Vm::failure() const {
    return machine_->failure;
}

void Vm::declareFunction(std::string_view name, int function) {
    const Value callable(Value::Tag::HostFunction, static_cast<std::uint32_t>(function));
    define(machine_->heap, machine_->heap.scope(0), name, callable).access = Access::ReadOnly;
}

FiberId Vm::currentFiber() const {
    return machine_->active ? machine_->active->fiber : 0;
}

Diagnostic Vm::callSite() const {
    return machine_->failureAt(machine_->currentSite(), {});
}

Value Vm::suspend() {
    request(*machine_, Activation::Request::Suspend);
    return {};
}

Value Vm::raise(std::string_view message) {
    request(*machine_, Activation::Request::Raise);
    if (machine_->active) machine_->active->raised = string(message);
    return {};
}

Value Vm::forward(Value function) {
    request(*machine_, Activation::Request::Forward);
    return function;
}

void Vm::charge(std::int64_t instructions) {
    if (machine_->active)
        machine_->fuel -= instructions;
    else
        machine_->instructionsRun += instructions;
}

Scope Vm::createScope(std::optional<Scope> fallback) {
    return {machine_->scopes.add(machine_->heap.makeScope(fallback ? machine_->indexOf(*fallback) : 0))};
}

void Vm::releaseScope(Scope scope) {
    machine_->scopes.remove(scope.value);
}

void Vm::setGlobal(std::string_view name, Value value, Scope scope, bool readOnly) {
    define(machine_->heap, machine_->heap.scope(machine_->indexOf(scope)), name, value).access =
        readOnly ? Access::ReadOnly : Access::Writable;
}

std::optional<Value> Vm::global(std::string_view name, Scope scope) const {
    const Key key = machine_->heap.findKey(toUtf16(name));
    const Property* found = key == noKey ? nullptr : machine_->findGlobal(machine_->indexOf(scope), key);
    return found ? std::optional(orUndefined(found->value)) : std::nullopt;
}

std::optional<Value> Vm::ownGlobal(std::string_view name, Scope scope) const {
    const Key key = machine_->heap.findKey(toUtf16(name));
    const Property* found = key == noKey ? nullptr : machine_->heap.scope(machine_->indexOf(scope)).find(key);
    return found ? std::optional(orUndefined(found->value)) : std::nullopt;
}

std::vector<std::string> Vm::globalNames(Scope scope) const {
    return namesOf(machine_->heap, machine_->heap.scope(machine_->indexOf(scope)));
}

Value Vm::string(std::string_view text) {
    return machine_->heap.makeString(toUtf16(text));
}

Value Vm::array(std::span<const Value> items) {
    return machine_->heap.makeArray(items);
}

Value Vm::object() {
    return machine_->heap.makeObject();
}

void Vm::set(Value object, std::string_view key, Value value) {
    if (!object.isObject()) return;
    Property& property = define(machine_->heap, machine_->heap.object(object).properties, key, value);
    if (property.isAccessor()) property.access = Access::Writable;
}

void Vm::setGetter(Value object, std::string_view key, Value getter) {
    if (!object.isObject()) return;
    const Value accessors = array(std::array{getter, Value()});
    define(machine_->heap, machine_->heap.object(object).properties, key, accessors).access = Access::Accessor;
}

Value Vm::get(Value object, std::string_view key) const {
    const Key name = machine_->heap.findKey(toUtf16(key));
    if (name == noKey) return {};
    std::int64_t unlimited = INT64_MAX;
    const Property* found = Converter(machine_->heap, machine_->limits, unlimited).lookUp(object, name).property;
    chargeCaller(*machine_, static_cast<std::size_t>(INT64_MAX - unlimited));
    return found && !found->isAccessor() ? found->value : Value();
}

std::vector<std::string> Vm::keys(Value object) const {
    if (!Heap::holdsObject(object)) return {};
    const Heap& heap = machine_->heap;
    std::vector<std::string> names = namesOf(heap, heap.enumerable(heap.object(object)));
    for (const std::string& name : names)
        chargeCaller(*machine_, entryCost + name.size() / 4);
    return names;
}

std::vector<Value> Vm::items(Value array, std::size_t most) const {
    if (!array.isArray()) return {};
    const Items& all = machine_->heap.object(array).items;
    std::vector<Value> elements(all.begin(), all.begin() + std::min(most, all.size()));
    chargeCaller(*machine_, elements.size());
    std::ranges::replace(elements, Value::empty(), Value());
    return elements;
}

void Vm::freeze(Value value) {
    if (Heap::holdsObject(value)) machine_->heap.object(value).frozen = true;
}

Value Vm::deepCopy(Value value) {
    if (!Heap::holdsObject(value)) return value;
    const std::size_t before = machine_->heap.bytes();
    const Value copy = machine_->deepCopy(value);
    charge(static_cast<std::int64_t>((machine_->heap.bytes() - before) / sizeof(Value)));
    return copy;
}

bool Vm::truthy(Value value) const {
    return machine_->heap.truthy(value);
}

double Vm::toNumber(Value value) const {
    if (value.isNumber()) return value.asNumber();
    const auto number = attempt(*machine_, [=](Converter& convert) { return convert.toNumber(value); });
    return number ? *number : notANumber;
}

std::string Vm::toText(Value value) const {
    auto text = attempt(*machine_, [=](Converter& convert) { return toUtf8(convert.toText(value)); });
    return text ? *std::move(text) : display(value);
}

std::string Vm::display(Value value) const {
    return script::display(machine_->heap, value);
}

Result<std::string> Vm::toJson(Value value) const {
    return attempt(*machine_,
                   [=](Converter& convert) { return toUtf8(writeJson(convert, value, {}).value_or(u"null")); });
}

Result<std::string> Vm::peekJson(Value value) const {
    const std::int64_t fuel = std::exchange(machine_->fuel, 0);
    Result<std::string> json = toJson(value);
    machine_->fuel = fuel;
    return json;
}

Status checkJson(std::string_view json) {
    Heap heap;
    const Limits limits;
    std::int64_t fuel = limits.instructions;
    Converter convert(heap, limits, fuel);
    const auto value = guarded([&] { return readJson(heap, convert, toUtf16(json)); });
    return value ? Status() : value.error();
}

Result<Value> Vm::fromJson(std::string_view json) {
    return attempt(*machine_, [&](Converter& convert) { return readJson(machine_->heap, convert, toUtf16(json)); });
}

Root Vm::retain(Value value) {
    return {machine_->roots.add(value)};
}

Value Vm::value(Root root) const {
    return orUndefined(machine_->roots.values[root.value]);
}

void Vm::release(Root root) {
    machine_->roots.remove(root.value);
}

std::uint64_t Vm::hash() const {
    return machine_->hash();
}

std::size_t Vm::memoryBytes() const {
    constexpr std::size_t bytesPerProgram = 160; // Its place in two tables, and a few names.
    return machine_->heap.bytes() + machine_->programs.size() * bytesPerProgram;
}

void Vm::collect() {
    machine_->collect();
}

std::int64_t Vm::instructionsRun() const {
    return machine_->instructionsRun;
}

} // namespace gridwright::script
