// Makes the image of a run's VM.
#include <gridwright/io/runs/persistence.h>
#include <gridwright/io/runs/vm_image.h>
#include <gridwright/script/bytecode/builtins.h>

#include <cmath>

namespace gridwright {

class Persistence::VmWriter {
public:
    explicit VmWriter(const WorldState& state)
        : machine_(*state.vm.machine_), heap_(machine_.heap), hostWords_(vm_image::hostFunctionWords(state)) {}

    vm_image::Image image() {
        vm_image::Image image{.roots = handlesOf(machine_.roots),
                              .scopes = handlesOf(machine_.scopes),
                              .lastFiber = machine_.lastFiber,
                              .instructions = machine_.instructionsRun,
                              .bytes = heap_.bytes(),
                              .nextCollection = machine_.nextCollection,
                              .memoryCeiling = machine_.memoryCeiling};
        for (const script::LoadedProgram& loaded : machine_.programs) {
            const script::Program& program = *loaded.program;
            image.programs.push_back({program.name, std::string(program.item.kind), program.item.id, program.kind,
                                      program.parameters, image.programs.empty() ? "" : program.source,
                                      vm_image::digestOfCode(program)});
        }
        for (const auto& [constructor, prototype] : machine_.builtinPrototypes)
            image.prototypes.emplace_back(valueOf(constructor), valueOf(prototype));
        for (const script::FiberId id : machine_.parkedIds())
            image.fibers.push_back(fiberOf(id));
        while (image.cells.size() < met_.size())
            image.cells.push_back(cellOf(met_[image.cells.size()]));
        return image;
    }

private:
    using Value = script::Value;
    using Tag = Value::Tag;

    static vm_image::Value word(std::string text) { return {0, std::move(text)}; }

    vm_image::Value valueOf(Value value) {
        if (const double number = value.asNumber(); value.isNumber())
            return std::isfinite(number) ? vm_image::Value{number}
                                         : word(std::isnan(number) ? "NaN"
                                                : number > 0       ? "Infinity"
                                                                   : "-Infinity");
        if (value == Value(Tag::Scope, 0)) return word("globals");
        switch (value.tag()) {
        case Tag::Undefined: return word("undefined");
        case Tag::Null: return word("null");
        case Tag::Boolean: return word(value.asBoolean() ? "true" : "false");
        case Tag::Empty: return word("empty");
        case Tag::Builtin: return word("builtin " + script::builtinPaths()[value.index()]);
        case Tag::HostFunction: return word(hostWords_.at(value.index()));
        default: break;
        }
        const auto [entry, isNew] = numbers_.try_emplace(std::bit_cast<std::uint64_t>(value), met_.size());
        if (isNew) met_.push_back(value);
        return word(concat('#', entry->second));
    }

    std::vector<vm_image::Value> valuesOf(std::span<const Value> values) {
        std::vector<vm_image::Value> saved;
        saved.reserve(values.size());
        for (const Value value : values)
            saved.push_back(valueOf(value));
        return saved;
    }

    vm_image::Handles handlesOf(const script::Handles& handles) { return {valuesOf(handles.values), handles.unused}; }

    static std::uint32_t positionOf(const script::Function& function) {
        return static_cast<std::uint32_t>(&function - function.program->functions.data());
    }

    vm_image::Fiber fiberOf(script::FiberId id) {
        const script::ParkedFiber& parked = machine_.parked.at(id);
        vm_image::Fiber fiber{id, valuesOf(parked.stack), {}, parked.countedBytes};
        for (const script::ParkedFiber::Call& call : parked.calls) {
            const script::Function& function = *call.function;
            fiber.frames.push_back(
                {call.program, positionOf(function), call.address,
                 function.program->sourceOf(function.code + std::max(call.address - 1, 0)).place.line, call.base,
                 call.result, valueOf({Tag::Scope, call.scope})});
        }
        return fiber;
    }

    std::vector<vm_image::Property> propertiesOf(const script::Properties& properties) {
        std::vector<vm_image::Property> saved;
        for (const script::Property& property : properties) {
            if (property.key == script::noKey) continue;
            vm_image::Property& own =
                saved.emplace_back(valueOf(script::Heap::stringOf(property.key)), property.access);
            own.value = valueOf(property.isAccessor() ? heap_.object(property.value).items[0] : property.value);
            if (property.isAccessor()) own.setter = valueOf(heap_.object(property.value).items[1]);
        }
        return saved;
    }

    vm_image::Cell cellOf(Value value) {
        using enum vm_image::CellKind;
        if (value.is(Tag::Box)) return {.kind = Box, .link = valueOf(heap_.box(value))};
        if (value.is(Tag::Scope)) {
            const script::Globals& scope = heap_.scope(value.index());
            return {.kind = Scope, .link = valueOf({Tag::Scope, scope.fallback}), .properties = propertiesOf(scope)};
        }
        if (value.isString()) {
            const auto& string = heap_.strings_[value.index()];
            if (string.owner == value.index())
                return {.text = string.buffer,
                        .length = string.length,
                        .isKey = string.key == value.index() && string.length == string.buffer.size()};
            return {.length = string.length, .link = valueOf(script::Heap::stringOf(string.owner))};
        }
        const script::Object& object = heap_.object(value);
        vm_image::Cell cell{.kind = value.isArray()    ? Array
                                    : value.isObject() ? Object
                                                       : Function,
                            .link = valueOf(object.prototype),
                            .properties = propertiesOf(object.properties),
                            .items = valuesOf(object.items),
                            .object = object.kind,
                            .frozen = object.frozen};
        if (object.function) {
            cell.program = object.program;
            cell.function = positionOf(*object.function);
            cell.scope = valueOf({Tag::Scope, object.scope});
        }
        if (object.isCollection()) {
            const script::OrderedMap& map = heap_.entries(object);
            for (const script::OrderedMap::Entry& entry : map.entries_)
                cell.entries.push_back({valueOf(entry.key), valueOf(entry.value), entry.serial});
            cell.entriesAdded = map.added_;
            cell.tableSize = map.slots_.size();
        }
        return cell;
    }

    const script::Machine& machine_;
    const script::Heap& heap_;
    std::map<std::uint32_t, std::string> hostWords_;
    std::unordered_map<std::uint64_t, std::size_t> numbers_;
    std::vector<Value> met_;
};

void Persistence::writeVm(Archive& archive, WorldState& state) {
    vm_image::Image image = VmWriter(state).image();
    describe(archive, image);
}

} // namespace gridwright
