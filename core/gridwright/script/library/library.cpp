#include <gridwright/script/library/library.h>

#include <gridwright/base/text.h>
#include <gridwright/script/library/native.h>

#include <unordered_map>

namespace gridwright::script {
namespace {

struct TextHash : std::hash<TextView> {
    using is_transparent = void;
};

struct Table {
    std::string_view name;
    /// An Empty value stands for a name that is left out.
    std::unordered_map<Text, Value, TextHash, std::equal_to<>> members;

    std::optional<Value> find(TextView member) const {
        const auto found = members.find(member);
        return found == members.end() ? std::nullopt : std::optional(found->second);
    }
};

struct Library {
    std::vector<Builtin> builtins;
    Table global = add(globals());
    Table common = add(commonMethods());
    Table function = add({"the function property ", {}, "apply bind call length name prototype"});
    Table array = add(arrayMethods(), Receiver::Array);
    Table string = add(stringMethods(), Receiver::String);
    Table number = add(numberMethods(), Receiver::Number);
    std::unordered_map<std::uint32_t, Table> statics;

    Library() {
        for (const Group& group :
             {mathMembers(), jsonMembers(), objectMembers(), arrayMembers(), stringMembers(), numberMembers()})
            statics[global.find(toUtf16(group.name))->index()] = add(group);
    }

    Table add(const Group& group, Receiver receiver = Receiver::Anything) {
        Table table{group.name};
        for (const Builtin& builtin : group.functions) {
            table.members[toUtf16(builtin.name)] = {Value::Tag::Builtin, static_cast<std::uint32_t>(builtins.size())};
            builtins.emplace_back(builtin).receiver = receiver;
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

std::optional<Value> findGlobalConstant(std::string_view name) {
    const auto found = library().global.find(toUtf16(name));
    return found == Value::empty() ? std::nullopt : found;
}

bool isUnsupportedGlobal(std::string_view name) {
    return library().global.find(toUtf16(name)) == Value::empty();
}

bool isConstructor(Value value) {
    if (!value.is(Value::Tag::Builtin)) return false;
    const std::string_view name = builtinOf(value).name;
    return name == "Array" || name == "Object" || name.ends_with("Error");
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
            found.push_back(each.scripted ? &preludeFunction(each.name) : nullptr);
        return found;
    }();
    return *functions[builtin.index()];
}

} // namespace gridwright::script
