#include <gridwright/io/runs/vm_image.h>

#include <gridwright/world/bindings/script_api.h>

namespace gridwright {

constexpr auto savedNames(Of<script::SourceKind>) {
    return namesInOrder("script", "body", "expression", "location", "library");
}
constexpr auto savedNames(Of<script::Access>) {
    return namesInOrder("writable", "hidden", "constant", "read_only", "hidden_read_only", "accessor",
                        "hidden_accessor");
}
constexpr auto savedNames(Of<script::ObjectKind>) {
    return namesInOrder("plain", "error", "map", "set", "date", "iterator");
}
constexpr auto savedNames(Of<vm_image::CellKind>) {
    return namesInOrder("string", "box", "scope", "array", "object", "function");
}

namespace vm_image {

void describe(Archive& archive, Value& value) {
    if (archive.reading() ? archive.isText() : !value.word.empty())
        archive.scalar(value.word);
    else
        archive.scalar(value.number);
}

void describe(Archive& archive, Program& program) {
    archive("name", program.name);
    archive("item_kind", program.itemKind);
    archive("item", program.item);
    archive("kind", program.kind);
    archive("parameters", program.parameters);
    archive("source", program.source);
    archive("code", program.code);
}

void describe(Archive& archive, Property& property) {
    archive("key", property.key);
    archive("value", property.value);
    // Nearly all are plain, and those need not say so.
    archive.within("access", [&] {
        if (archive.reading() ? archive.isPresent() : property.access != script::Access::Writable)
            gridwright::describe(archive, property.access);
    });
    if (property.access >= script::Access::Accessor) archive("setter", property.setter);
}

void describe(Archive& archive, MapEntry& entry) {
    archive("key", entry.key);
    archive("value", entry.value);
    archive("serial", entry.serial);
}

namespace {

/// JSON cannot hold half of a surrogate pair, so a text that has one is saved as its units.
void describeText(Archive& archive, script::Text& text) {
    std::string utf8 = script::toUtf8(text);
    std::vector<std::uint16_t> units;
    if (script::toUtf16(utf8) != text) {
        units.assign(text.begin(), text.end());
        utf8.clear();
    }
    archive("text", utf8);
    archive("units", units);
    text = units.empty() ? script::toUtf16(utf8) : script::Text(units.begin(), units.end());
}

} // namespace

void describe(Archive& archive, Cell& cell) {
    archive("kind", cell.kind);
    archive("link", cell.link);
    if (cell.kind == CellKind::String) {
        describeText(archive, cell.text);
        archive("length", cell.length);
        archive("key", cell.isKey);
    }
    if (cell.kind >= CellKind::Scope) archive("properties", cell.properties);
    if (cell.kind >= CellKind::Array) {
        archive("items", cell.items);
        archive("frozen", cell.frozen);
    }
    if (cell.kind == CellKind::Object) {
        archive("object", cell.object);
        archive("entries", cell.entries);
        archive("entries_added", cell.entriesAdded, 0, std::uint64_t{1} << 53);
        archive("table_size", cell.tableSize);
    }
    if (cell.kind == CellKind::Function) {
        archive("program", cell.program);
        archive("function", cell.function);
        archive("scope", cell.scope);
    }
}

void describe(Archive& archive, Frame& frame) {
    archive("program", frame.program);
    archive("function", frame.function);
    archive("address", frame.address);
    archive("line", frame.line);
    archive("base", frame.base, 1, INT32_MAX / 2);
    archive("result", frame.result, 0, INT32_MAX / 2);
    archive("scope", frame.scope);
}

void describe(Archive& archive, Fiber& fiber) {
    archive("id", fiber.id);
    archive("stack", fiber.stack);
    archive("frames", fiber.frames);
    archive("counted_bytes", fiber.countedBytes);
}

void describe(Archive& archive, Handles& handles) {
    archive("values", handles.values);
    archive("free", handles.unused);
}

void describe(Archive& archive, Image& image) {
    const std::size_t mostBytes = 4 * script::Limits().memoryBytes;
    archive("programs", image.programs);
    archive("cells", image.cells);
    archive("roots", image.roots);
    archive("scopes", image.scopes);
    archive("prototypes", image.prototypes);
    archive("fibers", image.fibers);
    archive("last_fiber", image.lastFiber, 0, std::uint64_t{1} << 53);
    archive("instructions", image.instructions, 0, std::int64_t{1} << 60);
    archive("bytes", image.bytes, 0, 4 * mostBytes);
    archive("next_collection", image.nextCollection, 0, mostBytes);
    archive("memory_ceiling", image.memoryCeiling, 0, mostBytes);
}

std::string digestOfCode(const script::Program& program) {
    Hasher hasher;
    for (const script::Instruction& instruction : program.code)
        hasher.add(script::infoOf(instruction.op).name, instruction.argument);
    for (const script::Function& function : program.functions)
        hasher.add(function.entry, function.slotCount);
    return hashText(hasher.digest());
}

std::map<std::uint32_t, std::string> hostFunctionWords(const WorldState& state) {
    std::map<std::uint32_t, std::string> words;
    for (const ScriptFunction& function : scriptFunctions())
        words.emplace(words.size(), concat("api ", function.name));
    words.emplace(ChartRuntime::inFunction, "api In");
    for (std::size_t i = 0; i < state.host.functions.size(); ++i)
        words.emplace(HostState::firstFunction + i, "game " + state.host.functions[i]);
    return words;
}

} // namespace vm_image
} // namespace gridwright
