#include <gridwright/verify/exploring/chart_stepper.h>

#include <gridwright/verify/exploring/chart_alone.h>

namespace gridwright {
namespace {

constexpr int missingDataFunction = IsolatedHost::ignoredFunction + 1;
constexpr int postFunction = missingDataFunction + 1;
constexpr int tellFunction = postFunction + 1;

} // namespace

ChartStepper::ChartStepper(const Scenario& scenario, std::string name, const CompiledChartPtr& chart)
    : name_(std::move(name)), lacking_(declareSurroundings(vm_, scenario, *chart)),
      runtime_(chart, vm_, {.outerScope = script::Scope{}, .missingDataFunction = missingDataFunction}),
      instance_(runtime_.create()), packer_(runtime_, vm_), reached_(*chart) {
    traces = false;
    coverage = &reached_;
    for (const std::string_view command : {"post", "enqueue", "tell"})
        if (vm_.global(command) == script::Value(script::Value::Tag::HostFunction, IsolatedHost::ignoredFunction))
            vm_.declareFunction(command, command == "tell" ? tellFunction : postFunction);
    runtime_.run(context(), instance_);
}

void ChartStepper::restore(std::string_view state, std::span<const std::int64_t> order) {
    packer_.unpack(state);
    running_.clear();
    for (const std::int64_t position : order)
        running_.push_back({position + std::uint64_t{1},
                            static_cast<std::uint32_t>(position),
                            {static_cast<int>(running_.size()) + 1}});
    lastSerial_ = order.size();
}

void ChartStepper::send(const ChartInput& event, ChartEventId id) {
    const CompiledChart& chart = runtime_.chart();
    if (event.json.empty() && (!chart.readsEvent || chart.events[id] == event.event)) {
        runtime_.send(context(), instance_, id);
        return;
    }
    const auto data = event.json.empty() ? script::Value() : vm_.fromJson(event.json);
    if (!data) met.halt = data.error().message;
    if (data) runtime_.post(context(), instance_, event.event, *data);
    runtime_.run(context(), instance_);
}

void ChartStepper::runOut(int timer) {
    const std::uint32_t token = running_[timer - 1].token;
    running_.erase(running_.begin() + timer - 1);
    runtime_.fire(context(), token);
    runtime_.run(context(), instance_);
}

std::string_view ChartStepper::pack() {
    packer_.pack(bytes_);
    order_.clear();
    origins_.clear();
    const std::vector<TaskHandle>& packed = packer_.timers();
    for (const Timer& timer : running_) {
        order_.push_back(std::ranges::find(packed, timer.serial, &TaskHandle::serial) - packed.begin());
        origins_.push_back(timer.origin);
    }
    return bytes_;
}

script::Value ChartStepper::call(script::Vm& vm, int function, std::span<const script::Value> arguments) {
    met.missingData |= function == missingDataFunction;
    const bool tellsItself = function == tellFunction && arguments.size() > 1 &&
                             (!arguments[0].isString() || vm.toText(arguments[0]) == name_);
    if (tellsItself || (function == postFunction && !arguments.empty()))
        if (std::string event = vm.toText(arguments[tellsItself ? 1 : 0]);
            mayTake(runtime_.chart(), event) && std::ranges::count(met.posted, event) == 0)
            met.posted.push_back(std::move(event));
    return {};
}

double ChartStepper::random() {
    met.random = true;
    return random_.unit();
}

Duration ChartStepper::now() const {
    met.clock = true;
    return {};
}

std::optional<TaskHandle> ChartStepper::start(Duration delay, std::uint32_t token) {
    shortestDelay_ = std::min(shortestDelay_, delay);
    running_.push_back({++lastSerial_, token, {0, std::chrono::ceil<std::chrono::milliseconds>(delay).count()}});
    return TaskHandle{.serial = lastSerial_};
}

void ChartStepper::cancel(TaskHandle timer) {
    std::erase_if(running_, [&](const Timer& each) { return each.serial == timer.serial; });
}

void ChartStepper::note(const ChartNote& note) {
    constexpr std::size_t mostErrors = 10;
    if (note.kind == ChartNote::Kind::Halted) met.halt = note.text;
    if (note.kind == ChartNote::Kind::Error && met.errors.size() < mostErrors)
        met.errors.push_back({note.text, note.line});
}

} // namespace gridwright
