// Writes values as short text for people: in the debugger, and in messages.
#include <gridwright/script/runtime/converter.h>

#include <gridwright/base/text.h>
#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/text/dates.h>
#include <gridwright/script/text/numbers.h>

namespace gridwright::script {
namespace {

constexpr std::size_t maxLength = 120;
constexpr int maxDepth = 3;
/// Displaying costs no instructions, so it skips at most this many deleted entries of a Map.
constexpr int maxDeletedEntries = 1000;

class Display {
public:
    explicit Display(const Heap& heap) : heap_(heap) {}

    std::string text;

    void write(Value value, int depth) {
        using enum Value::Tag;
        switch (value.tag()) {
        case Undefined: text += "undefined"; break;
        case Null: text += "null"; break;
        case Boolean: text += value.asBoolean() ? "true" : "false"; break;
        case Empty: text += "<empty>"; break;
        case Box: write(heap_.box(value), depth); break;
        case String: writeString(spellingOf(heap_.text(value))); break;
        case Array: writeArray(heap_.object(value), depth); break;
        case Object: writeObject(value, depth); break;
        case Closure:
            text += (heap_.object(value).function->isClass ? "class " : "function ") + functionName(heap_, value);
            break;
        case Builtin: text += concat(builtinOf(value).isNamespace() ? "" : "function ", builtinOf(value).name); break;
        case HostFunction: text += "function " + toUtf8(heap_.hostName(value)); break;
        default: text += formatNumber(value.asNumber());
        }
    }

private:
    void writeString(TextView string) {
        text += toUtf8(quoted(string.substr(0, maxLength)));
        if (string.size() > maxLength) text += "…";
    }

    /// Writes what goes before an entry, and says whether there is room for it.
    bool startEntry(bool first, int depth) {
        if (!first) text += ", ";
        if (depth < maxDepth && text.size() < maxLength) return true;
        text += "…";
        return false;
    }

    void writeArray(const Object& array, int depth) {
        text += '[';
        for (std::size_t i = 0; i < array.items.size() && startEntry(i == 0, depth); ++i)
            write(array.items[i], depth + 1);
        text += ']';
    }

    void writeObject(Value value, int depth) {
        const Object& object = heap_.object(value);
        if (object.kind == ObjectKind::Date) {
            const double time = object.items[0].asNumber();
            text += std::isnan(time) ? formatDate(time) : formatIsoDate(time);
            return;
        }
        const std::string name = className(object);
        text += name;
        if (object.isCollection()) return writeEntries(object, depth);
        text += name.empty() ? "{" : " {";
        bool first = true;
        for (const Property& property : object.properties) {
            if (property.key == noKey) continue;
            if (!startEntry(std::exchange(first, false), depth)) break;
            text += toUtf8(spellingOf(heap_.text(property.key)).substr(0, maxLength)) + ": ";
            if (property.isAccessor())
                text += heap_.object(property.value).items[0].isFunction() ? "<getter>" : "<setter>";
            else
                write(property.value, depth + 1);
        }
        text += '}';
    }

    void writeEntries(const Object& collection, int depth) {
        const OrderedMap& map = heap_.entries(collection);
        text += concat("(", map.size(), ") {");
        bool first = true;
        int passed = 0;
        for (const OrderedMap::Entry& entry : map.entries()) {
            if (!entry.live() && ++passed < maxDeletedEntries) continue;
            if (!startEntry(std::exchange(first, false), entry.live() ? depth : maxDepth)) break;
            write(entry.key, depth + 1);
            if (collection.kind == ObjectKind::Set) continue;
            text += " => ";
            write(entry.value, depth + 1);
        }
        text += '}';
    }

    /// Empty for a plain object.
    std::string className(const Object& object) const {
        const Property* const constructor =
            object.prototype.isObject() ? heap_.object(object.prototype).properties.find(constructorKey) : nullptr;
        const std::string name =
            constructor && constructor->value.isFunction() ? functionName(heap_, constructor->value) : "";
        return name == anonymous || name == "Object" ? "" : name;
    }

    const Heap& heap_;
};

} // namespace

std::string display(const Heap& heap, Value value) {
    Display writer(heap);
    writer.write(value, 0);
    return std::move(writer.text);
}

} // namespace gridwright::script
