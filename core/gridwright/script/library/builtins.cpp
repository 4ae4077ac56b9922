#include <gridwright/script/bytecode/builtins.h>

#include <gridwright/base/text.h>
#include <gridwright/script/library/groups.h>

#include <unordered_map>

namespace gridwright::script {
namespace {

struct TextHash : std::hash<TextView> {
    using is_transparent = void;
};

struct Table {
    std::string_view name;
    /// An Empty value marks a name that JavaScript has and the language does not support.
    std::unordered_map<Text, Value, TextHash, std::equal_to<>> members;
    std::vector<Value> functions; ///< In the order of their group.

    std::optional<Value> find(TextView member) const {
        const auto found = members.find(member);
        return found == members.end() ? std::nullopt : std::optional(found->second);
    }
};

struct Library {
    std::vector<Builtin> builtins;
    std::vector<std::string> paths;
    Table function = add("Function#", functionMethods(), Receiver::Function); // First, for callBuiltin.
    Table global = add("", globals());
    Table common = add("Object#", commonMethods());
    Table array = add("Array#", arrayMethods(), Receiver::Array);
    Table string = add("String#", stringMethods(), Receiver::String);
    Table number = add("Number#", numberMethods(), Receiver::Number);
    Table boolean = add("Boolean#", {"", {{"toString", textOfSelf}}});
    Table replaceable =
        add("", {"", {{"console"}, {"Date", constructDate}, {"Map", constructMap}, {"Set", constructSet}}});
    Table internal = add("$", internalFunctions());
    std::vector<std::pair<Text, Value>> replaceableList;
    std::unordered_map<std::uint32_t, Table> statics;
    std::unordered_map<std::uint32_t, std::vector<Value>> prototypes;

    Library() {
        for (const Group& group : {mathMembers(), jsonMembers(), objectMembers(), arrayMembers(), stringMembers(),
                                   numberMembers(), consoleMembers(), dateMembers()})
            statics[named(group.name).index()] = add(concat(group.name, '.'), group);
        for (const auto& [name, methods] : std::to_array<std::pair<std::string_view, Table>>(
                 {{"Object", common},
                  {"Array", array},
                  {"String", string},
                  {"Number", number},
                  {"Error", add("Error#", errorMethods())},
                  {"Map", add("Map#", mapMethods(), Receiver::Map)},
                  {"Set", add("Set#", setMethods(), Receiver::Set)},
                  {"Date", add("Date#", dateMethods(), Receiver::Date)},
                  {"Iterator", add("Iterator#", iteratorMethods(), Receiver::Iterator)}}))
            prototypes[named(name).index()] = methods.functions;
        for (const std::string_view name : {"Object", "Array", "Map", "Set", "Date", "Error", "RangeError",
                                            "ReferenceError", "SyntaxError", "TypeError"})
            builtins[named(name).index()].isConstructor = true;
        for (const Value each : replaceable.functions)
            replaceableList.emplace_back(toUtf16(builtins[each.index()].name), each);
        for (const auto& [owner, name] : {std::pair(&array, "Array"),
                                          {&string, "String"},
                                          {&number, "Number"},
                                          {&boolean, "Boolean"},
                                          {&common, "Object"}})
            owner->members[u"constructor"] = named(name);
    }

    Value named(std::string_view name) const {
        const Text text = toUtf16(name);
        for (const Table* table : {&global, &replaceable, &internal})
            if (const auto found = table->find(text)) return *found;
        return {};
    }

    Table add(std::string_view path, const Group& group, Receiver receiver = Receiver::Anything) {
        Table table{group.name};
        for (const Builtin& builtin : group.functions) {
            table.members[toUtf16(builtin.name)] =
                table.functions.emplace_back(Value::Tag::Builtin, static_cast<std::uint32_t>(builtins.size()));
            builtins.emplace_back(builtin).receiver = receiver;
            paths.push_back(concat(path, builtin.name));
        }
        for (const auto& [name, value] : group.constants)
            table.members[toUtf16(name)] = value;
        for (std::string_view names = group.unsupported; !names.empty();) {
            const std::string_view name = names.substr(0, names.find(' '));
            table.members[toUtf16(name)] = Value::empty();
            names.remove_prefix(std::min(names.size(), name.size() + 1));
        }
        return table;
    }

    const Table* staticsOf(Value target) const {
        const auto found = target.is(Value::Tag::Builtin) ? statics.find(target.index()) : statics.end();
        return found == statics.end() ? nullptr : &found->second;
    }

    const Table* methodsOf(Value target) const {
        if (target.isFunction()) return typeName(target) == "function" ? &function : nullptr;
        if (target.isBoolean()) return &boolean;
        return target.isArray() ? &array : target.isString() ? &string : target.isNumber() ? &number : nullptr;
    }
};

const Library& library() {
    static const Library instance;
    return instance;
}

} // namespace

const Builtin& builtinOf(Value builtin) {
    return library().builtins[builtin.index()];
}

const std::vector<std::string>& builtinPaths() {
    return library().paths;
}

std::optional<Value> findGlobalConstant(std::string_view name) {
    const auto found = library().global.find(toUtf16(name));
    return found == Value::empty() ? std::nullopt : found;
}

bool isUnsupportedGlobal(std::string_view name) {
    return library().global.find(toUtf16(name)) == Value::empty();
}

std::span<const std::pair<Text, Value>> replaceableGlobals() {
    return library().replaceableList;
}

const std::vector<std::string>& builtinGlobalNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> found;
        for (const Table* table : {&library().global, &library().replaceable})
            for (const auto& [name, value] : table->members)
                if (value != Value::empty()) found.push_back(toUtf8(name));
        std::ranges::sort(found);
        return found;
    }();
    return names;
}

bool isReplaceableGlobal(std::string_view name) {
    return library().replaceable.find(toUtf16(name)).has_value();
}

Value findBuiltin(std::string_view name) {
    return library().named(name);
}

bool isBuiltinConstructor(Value value) {
    return value.is(Value::Tag::Builtin) && builtinOf(value).isConstructor;
}

std::span<const Value> methodsOf(Value constructor) {
    const auto& prototypes = library().prototypes;
    const auto found = constructor.is(Value::Tag::Builtin) ? prototypes.find(constructor.index()) : prototypes.end();
    return found == prototypes.end() ? std::span<const Value>() : found->second;
}

Member findMember(Value target, TextView name) {
    const Library& tables = library();
    const Table* const statics = tables.staticsOf(target);
    for (const Table* table : {statics, tables.methodsOf(target), &tables.common}) {
        const auto found = table ? table->find(name) : std::nullopt;
        if (!found) continue;
        if (*found != Value::empty()) return {*found, table != statics};
        return {.refusal = table == statics ? concat("'", table->name, ".", toUtf8(name), "' is not supported")
                                            : concat(table->name, "'", toUtf8(name), "' is not supported")};
    }
    return {};
}

const Function& preludeFunction(Value builtin) {
    static const std::vector<const Function*> functions = [] {
        std::vector<const Function*> found;
        for (const Builtin& each : library().builtins)
            found.push_back(each.script.empty() ? nullptr : &preludeFunction(each.script));
        return found;
    }();
    return *functions[builtin.index()];
}

} // namespace gridwright::script
