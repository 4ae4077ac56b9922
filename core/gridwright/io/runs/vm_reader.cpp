// Builds a run's VM from its image. It checks the shape of each cell and frame. What a slot of a frame holds is checked
// by the instruction that uses it: see `requireSound`.
#include <gridwright/io/runs/persistence.h>
#include <gridwright/io/runs/vm_image.h>
#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/bytecode/stack_heights.h>
#include <gridwright/script/runtime/iterators.h>
#include <gridwright/script/text/dates.h>

namespace gridwright {
namespace {

/// The programs of the plan, in the order in which a run loads those that are equal.
std::vector<script::ProgramPtr> programsOfPlan(const Plan& plan) {
    std::vector<script::ProgramPtr> programs;
    for (const auto* list : {&plan.tasks, &plan.scripts, &plan.easings, &plan.functions, &plan.world->code})
        for (const PlannedCode& code : *list)
            programs.push_back(code.program);
    for (const auto& [id, chart] : plan.charts) {
        for (const chart_tables::Code& code : chart->compiled->codes)
            programs.push_back(code.program);
        programs.push_back(chart->compiled->domMethods);
    }
    std::erase(programs, nullptr);
    return programs;
}

ItemRef itemOfProgram(const vm_image::Program& program) {
    ItemRef item;
    const auto consider = [&]<typename... Kinds>(Of<Kinds>...) {
        ((program.itemKind == Kinds::kind ? void(item = Id<Kinds>{program.item}) : void()), ...);
    };
    consider(Of<TaskDefinition>(), Of<ScriptDefinition>(), Of<EasingDefinition>(), Of<HostFunction>(),
             Of<BrainScript>(), Of<BlockProgram>(), Of<Ability>(), Of<RunCode>());
    return item;
}

} // namespace

class Persistence::VmReader {
public:
    VmReader(const Archive& archive, WorldState& state, const vm_image::Image& image)
        : archive_(archive), plan_(*state.plan), machine_(*state.vm.machine_), heap_(machine_.heap), image_(image) {
        for (const auto& [number, word] : vm_image::hostFunctionWords(state))
            words_.emplace(word, Value(Tag::HostFunction, number));
        for (std::uint32_t i = 0; i < script::builtinPaths().size(); ++i)
            words_.emplace("builtin " + script::builtinPaths()[i], Value(Tag::Builtin, i));
    }

    void read() {
        loadPrograms();
        for (const vm_image::Cell& cell : image_.cells)
            cells_.push_back(allocate(cell));
        // Strings come first, since the others have them as keys.
        for (std::size_t i = 0; i < cells_.size(); ++i)
            if (cells_[i].isString() && !image_.cells[i].isKey) fillString(cells_[i], image_.cells[i]);
        for (std::size_t i = 0; i < cells_.size(); ++i)
            if (!cells_[i].isString()) fill(cells_[i], image_.cells[i]);
        checkChains();

        machine_.roots = handlesOf(image_.roots, [this](const auto& value) { return slotValue(value); });
        machine_.scopes = handlesOf(image_.scopes, [this](const auto& value) {
            return value.word == "empty" ? Value::empty() : Value(Tag::Scope, scopeOf(value));
        });
        require(machine_.scopes.values[0].is(Tag::Scope) && machine_.roots.values[0].isUndefined(),
                "the shared scope is missing");
        for (const auto& [constructor, prototype] : image_.prototypes) {
            const auto& [owner, object] =
                machine_.builtinPrototypes.emplace_back(valueOf(constructor), valueOf(prototype));
            require(owner.is(Tag::Builtin) && object.isObject(), "a builtin's prototype is not an object");
        }
        machine_.lastFiber = image_.lastFiber;
        for (const vm_image::Fiber& fiber : image_.fibers)
            readFiber(fiber);
        machine_.instructionsRun = image_.instructions;
        heap_.bytes_ = image_.bytes;
        machine_.nextCollection = image_.nextCollection;
        machine_.memoryCeiling = image_.memoryCeiling;
    }

private:
    using Value = script::Value;
    using Tag = Value::Tag;

    void require(bool satisfied, std::string_view cause) const { archive_.require(satisfied, cause); }

    /// The plan's own programs are taken where they match, so that the run does not load them a second time.
    void loadPrograms() {
        std::multimap<std::pair<std::string_view, ItemRef>, script::ProgramPtr> planned;
        for (const script::ProgramPtr& program : programsOfPlan(plan_))
            planned.emplace(std::pair(std::string_view(program->source), program->item), program);
        require(!image_.programs.empty(), "the library's program is missing");
        std::vector<script::ProgramPtr> programs(image_.programs.size(), script::prelude());
        // From the last, as the programs of an earlier plan may equal this one's.
        for (std::size_t i = programs.size(); i-- > 1;) {
            const vm_image::Program& saved = image_.programs[i];
            require(saved.kind != script::SourceKind::Library, "only the first program is the library's");
            const auto [first, end] = planned.equal_range({saved.source, itemOfProgram(saved)});
            const auto same =
                std::find_if(std::reverse_iterator(end), std::reverse_iterator(first), [&](const auto& own) {
                    return own.second->name == saved.name && own.second->kind == saved.kind &&
                           own.second->parameters == saved.parameters;
                });
            programs[i] = same.base() != first
                              ? planned.extract(std::prev(same.base())).mapped()
                              : archive_.require(script::compile(
                                    saved.source, {saved.name, saved.kind, saved.parameters, itemOfProgram(saved)}));
        }
        for (const script::ProgramPtr& program : programs)
            machine_.load(program);
        checkedPrograms_.resize(programs.size());
    }

    const script::Function& functionOf(std::uint32_t program, std::uint32_t function) {
        require(program < machine_.programs.size(), "there is no such program");
        const script::Program& own = *machine_.programs[program].program;
        if (!checkedPrograms_[program] && vm_image::digestOfCode(own) != image_.programs[program].code)
            archive_.fail(concat(own.name, " does not compile to the code that was saved"));
        checkedPrograms_[program] = true;
        require(function < own.functions.size(), "there is no such function");
        return own.functions[function];
    }

    Value anyValue(const vm_image::Value& saved) const {
        if (saved.word.empty()) return Value::number(saved.number);
        if (saved.word.starts_with('#')) {
            const auto number = parseNumber<std::size_t>(std::string_view(saved.word).substr(1));
            require(number && *number < cells_.size(), "there is no such cell");
            return cells_[*number];
        }
        const auto found = words_.find(saved.word);
        if (found == words_.end()) archive_.fail(concat("there is no value '", saved.word.substr(0, 100), '\''));
        return found->second;
    }

    /// What a variable or an element may hold.
    Value slotValue(const vm_image::Value& saved) const {
        const Value value = anyValue(saved);
        require(!value.is(Tag::Box) && !value.is(Tag::Scope), "a script holds something that is not a value");
        return value;
    }

    Value valueOf(const vm_image::Value& saved) const {
        const Value value = slotValue(saved);
        require(value != Value::empty(), "a value is missing");
        return value;
    }

    std::uint32_t scopeOf(const vm_image::Value& saved) const {
        const Value scope = anyValue(saved);
        require(scope.is(Tag::Scope), "a scope is missing");
        return scope.index();
    }

    template <typename Read>
    script::Handles handlesOf(const vm_image::Handles& saved, Read readValue) const {
        script::Handles handles{{}, saved.unused};
        std::ranges::transform(saved.values, std::back_inserter(handles.values), readValue);
        require(!handles.values.empty(), "the first handle is missing");
        checkFreeList(archive_, handles.unused, handles.values.size(),
                      [&](std::size_t handle) { return handles.values[handle] == Value::empty(); });
        return handles;
    }

    Value allocate(const vm_image::Cell& cell) {
        using enum vm_image::CellKind;
        if (cell.kind == String)
            return cell.isKey ? script::Heap::stringOf(heap_.intern(cell.text)) : heap_.makeString(cell.text);
        if (cell.kind == Box) return heap_.makeBox({});
        if (cell.kind == Scope) return heap_.makeScope(0);
        const Value object = heap_.makeObject(cell.kind == Array    ? Tag::Array
                                              : cell.kind == Object ? Tag::Object
                                                                    : Tag::Closure);
        heap_.object(object).kind = cell.object;
        if (heap_.object(object).isCollection()) heap_.makeCollection(heap_.object(object), cell.object);
        return object;
    }

    void fillString(Value string, const vm_image::Cell& cell) {
        const Value owner = cell.link.word.empty() ? string : anyValue(cell.link);
        require(owner.isString() && cell.length <= heap_.strings_[owner.index()].buffer.size(),
                "a string is longer than its text");
        heap_.strings_[string.index()].owner = owner.index();
        heap_.strings_[string.index()].length = cell.length;
    }

    void fillProperties(Value holder, const vm_image::Cell& cell) {
        const bool isScope = holder.is(Tag::Scope);
        for (const vm_image::Property& saved : cell.properties) {
            const Value name = anyValue(saved.key);
            require(name.isString(), "a property's name is not a string");
            Value value = isScope ? slotValue(saved.value) : valueOf(saved.value);
            if (saved.access >= script::Access::Accessor) {
                require(!isScope, "a variable cannot have a getter");
                value = heap_.makeArray(std::array{value, valueOf(saved.setter)});
            }
            const script::Key key = heap_.intern(name);
            heap_.define(isScope ? heap_.scope(holder.index()) : heap_.object(holder).properties, key, value).access =
                saved.access;
        }
    }

    void fillEntries(script::OrderedMap& map, const vm_image::Cell& cell) {
        const std::size_t count = cell.entries.size();
        require(cell.tableSize == 0 ? count == 0
                                    : std::has_single_bit(cell.tableSize) && cell.tableSize >= 2 * count &&
                                          cell.tableSize <= 8 * count + 8,
                "a Map's table does not fit its entries");
        map.slots_.resize(cell.tableSize);
        map.added_ = cell.entriesAdded;
        for (const vm_image::MapEntry& saved : cell.entries) {
            Value key = slotValue(saved.key);
            if (key.isString()) key = script::Heap::stringOf(heap_.intern(key));
            require(saved.serial < map.added_ && (map.entries_.empty() || map.entries_.back().serial < saved.serial),
                    "a Map's entries are out of order");
            if (key == Value::empty() && map.size_ == 0) ++map.firstLive_;
            require(key == Value::empty() || !map.find(key), "a Map has a key twice");
            if (key != Value::empty()) map.place(key, map.entries_.size());
            map.entries_.push_back({key, valueOf(saved.value), saved.serial});
        }
    }

    /// Whether the items are those that such an object keeps for itself.
    bool hasOwnItems(const script::Object& object) const {
        const script::Items& items = object.items;
        if (object.kind == script::ObjectKind::Date)
            return items.size() == 1 && items[0] == Value::number(script::clipTime(items[0].asNumber()));
        return object.kind == script::ObjectKind::Iterator ? script::isIteratorState(heap_, items) : items.empty();
    }

    void fill(Value holder, const vm_image::Cell& cell) {
        if (holder.is(Tag::Box)) return void(heap_.box(holder) = slotValue(cell.link));
        fillProperties(holder, cell);
        if (holder.is(Tag::Scope)) return void(heap_.scope(holder.index()).fallback = scopeOf(cell.link));
        script::Object& object = heap_.object(holder);
        object.frozen = cell.frozen;
        object.prototype = valueOf(cell.link);
        require(object.prototype.isNullish() || !object.prototype.isPrimitive(), "a prototype is not an object");
        for (const vm_image::Value& item : cell.items)
            object.items.append(holder.is(Tag::Closure) ? anyValue(item) : slotValue(item));
        if (holder.isObject()) require(hasOwnItems(object), "an object's inner state is not of its kind");
        if (object.isCollection()) fillEntries(heap_.entries(object), cell);
        if (!holder.is(Tag::Closure)) return;
        object.function = &functionOf(cell.program, cell.function);
        object.program = cell.program;
        object.scope = scopeOf(cell.scope);
        require(object.items.size() == object.function->captures.size() &&
                    std::ranges::all_of(object.items, [](Value item) { return item.is(Tag::Box); }),
                "a function's captured variables are missing");
    }

    /// No chain of prototypes or of fallbacks may go round.
    void checkChains() const {
        const auto next = [this](Value value) {
            if (script::Heap::holdsObject(value)) return heap_.object(value).prototype;
            return value.is(Tag::Scope) && value.index() != 0 ? Value(Tag::Scope, heap_.scope(value.index()).fallback)
                                                              : Value();
        };
        std::unordered_map<std::uint64_t, std::size_t> firstWalk;
        for (std::size_t walk = 0; walk < cells_.size(); ++walk)
            for (Value value = cells_[walk]; !next(value).isUndefined(); value = next(value)) {
                const auto [entry, isNew] = firstWalk.try_emplace(std::bit_cast<std::uint64_t>(value), walk);
                require(isNew || entry->second != walk, "something inherits from itself");
                if (!isNew) break;
            }
    }

    /// Each frame must end exactly where the value that it waits for will lie.
    void readFiber(const vm_image::Fiber& saved) {
        constexpr std::string_view misfit = "a waiting script's stack does not match its code";
        require(saved.id >= 1 && saved.id <= machine_.lastFiber && !machine_.parked.contains(saved.id),
                "a waiting script's id is not its own");
        script::ParkedFiber& fiber = machine_.parked[saved.id];
        fiber.countedBytes = saved.countedBytes;
        for (const vm_image::Value& value : saved.stack) {
            fiber.stack.push_back(saved.frames.empty() ? valueOf(value) : anyValue(value));
            require(!fiber.stack.back().is(Tag::Scope), misfit);
        }
        int top = 1;
        for (const vm_image::Frame& frame : saved.frames) {
            const script::Function& function = functionOf(frame.program, frame.function);
            const auto [heights, isNew] = heights_.try_emplace(&function);
            if (isNew) heights->second = script::stackHeights(function);
            require(frame.address >= 0 && frame.address < function.size && heights->second[frame.address] >= 1 &&
                        frame.result == top - 1 && frame.base > frame.result && frame.base <= frame.result + 2,
                    misfit);
            top = frame.base + function.slotCount + heights->second[frame.address];
            require(top <= std::ssize(fiber.stack), misfit);
            const Value callee = fiber.stack[frame.base - 1];
            require(function.captures.empty() ||
                        (callee.is(Tag::Closure) && heap_.object(callee).function == &function),
                    misfit);
            fiber.calls.push_back(
                {&function, frame.address, frame.base, frame.result, scopeOf(frame.scope), frame.program});
        }
        require(saved.frames.empty() ? !fiber.stack.empty() : top == std::ssize(fiber.stack), misfit);
    }

    const Archive& archive_;
    const Plan& plan_;
    script::Machine& machine_;
    script::Heap& heap_;
    const vm_image::Image& image_;
    std::unordered_map<std::string, Value> words_{
        {"undefined", Value()},
        {"null", Value::null()},
        {"true", Value::boolean(true)},
        {"false", Value::boolean(false)},
        {"empty", Value::empty()},
        {"globals", Value(Tag::Scope, 0)},
        {"NaN", Value::number(std::numeric_limits<double>::quiet_NaN())},
        {"Infinity", Value::number(std::numeric_limits<double>::infinity())},
        {"-Infinity", Value::number(-std::numeric_limits<double>::infinity())}};
    std::vector<Value> cells_;
    std::vector<bool> checkedPrograms_;
    std::map<const script::Function*, std::vector<int>> heights_;
};

void Persistence::readVm(Archive& archive, WorldState& state) {
    vm_image::Image image;
    describe(archive, image);
    for (std::size_t i = 0; i < state.host.functions.size(); ++i)
        state.vm.declareFunction(state.host.functions[i], HostState::firstFunction + static_cast<int>(i));
    // The charts declare this too, but the heap's count of bytes has it already.
    if (!state.plan->charts.empty()) state.vm.declareFunction("In", ChartRuntime::inFunction);
    VmReader(archive, state, image).read();
    archive.roots = image.roots.values.size();
    archive.scopes = image.scopes.values.size();
}

} // namespace gridwright
