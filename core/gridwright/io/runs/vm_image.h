// A script VM as it is saved: the cells that scripts can still reach, numbered in the order in which they are met.
// Programs are saved as source, and builtins by name, so that a file holds no code but what the compiler makes of it.
#pragma once

#include <gridwright/io/runs/archive.h>
#include <gridwright/script/runtime/machine.h>

namespace gridwright::vm_image {

/// A finite number, or else a word: "undefined", "null", "true", "false", "empty", "NaN", "Infinity", "-Infinity",
/// "#12" for a cell, "globals" for the host's scope, or "builtin NAME", "api NAME" or "game NAME" for a function.
struct Value {
    double number = 0;
    std::string word;
};

struct Program {
    std::string name;
    std::string itemKind;
    std::uint32_t item = 0;
    script::SourceKind kind = script::SourceKind::Script;
    std::vector<std::string> parameters;
    std::string source;
    std::string code; ///< See `digestOfCode`.
};

struct Property {
    Value key;
    script::Access access = script::Access::Writable;
    Value value;  ///< Or an accessor's getter.
    Value setter; ///< Of an accessor.
};

struct MapEntry {
    Value key;
    Value value;
    std::uint64_t serial = 0;
};

enum class CellKind : std::uint8_t { String, Box, Scope, Array, Object, Function };

struct Cell {
    CellKind kind = CellKind::String;

    /// A string is the first `length` units of its own text, or of that of the string in `link`.
    script::Text text;
    std::uint32_t length = 0;
    bool isKey = false; ///< It is the one string of its text that names properties.

    Value link; ///< Also a box's content, a scope's fallback or an object's prototype.
    std::vector<Property> properties;
    std::vector<Value> items;
    script::ObjectKind object = script::ObjectKind::Plain;
    bool frozen = false;

    std::vector<MapEntry> entries; ///< With the deleted ones, which an iterator pays to pass.
    std::uint64_t entriesAdded = 0;
    std::size_t tableSize = 0;

    std::uint32_t program = 0;
    std::uint32_t function = 0;
    Value scope;
};

struct Frame {
    std::uint32_t program = 0;
    std::uint32_t function = 0;
    int address = 0;
    int line = 0; ///< For a release whose compiler gives other addresses.
    int base = 0;
    int result = 0;
    Value scope;
};

struct Fiber {
    script::FiberId id = 0;
    std::vector<Value> stack;
    std::vector<Frame> frames;
    std::size_t countedBytes = 0;
};

struct Handles {
    std::vector<Value> values;
    std::vector<std::uint32_t> unused;
};

struct Image {
    std::vector<Program> programs; ///< The first is the library's, which has no source here.
    std::vector<Cell> cells;
    Handles roots;
    Handles scopes;
    std::vector<std::pair<Value, Value>> prototypes;
    std::vector<Fiber> fibers;
    script::FiberId lastFiber = 0;
    std::int64_t instructions = 0;
    // With these the collector runs when it would have.
    std::size_t bytes = 0;
    std::size_t nextCollection = 0;
    std::size_t memoryCeiling = 0;
};

void describe(Archive& archive, Image& image);

/// Frames refer to instructions by address, so a program must compile to the same ones again.
std::string digestOfCode(const script::Program& program);

/// The word for each function that the run's VM gets from its host, by the function's number.
std::map<std::uint32_t, std::string> hostFunctionWords(const WorldState& state);

} // namespace gridwright::vm_image
