// JSON as JavaScript reads and writes it, straight from and to the heap.
#include <gridwright/script/runtime/converter.h>

#include <gridwright/base/text.h>
#include <gridwright/script/text/dates.h>
#include <gridwright/script/text/numbers.h>

#include <algorithm>

namespace gridwright::script {
namespace {

constexpr TextView escapeLetters = u"\"\\bfnrt/";
constexpr TextView escapedUnits = u"\"\\\b\f\n\r\t/";

void checkNesting(std::size_t depth) {
    if (depth >= maxDataNesting) throwRangeError(concat("JSON can nest at most ", maxDataNesting, " levels deep"));
}

bool hasJson(Value value) {
    return !value.isUndefined() && value != Value::empty() && typeName(value) != "function";
}

class Writer {
public:
    Writer(Converter& convert, TextView indent) : convert_(convert), heap_(convert.heap()), indent_(indent) {}

    Text text;

    void write(Value value) {
        convert_.spend(4);
        if (!hasJson(value) || (value.isNumber() && !std::isfinite(value.asNumber()))) return add(u"null");
        if (value.isString()) return addQuoted(heap_.text(value));
        if (value.isPrimitive()) return convert_.appendValue(text, value);
        if (!Heap::holdsObject(value)) return add(u"{}");

        const Object& object = heap_.object(value);
        if (convert_.overrides(value, toJsonKey)) throwNeedsScript("an object's own toJSON");
        if (object.kind == ObjectKind::Date) return addDate(object.items[0].asNumber());
        if (std::ranges::find(open_, value) != open_.end())
            throwTypeError("JSON cannot hold a value that contains itself");
        checkNesting(open_.size());
        convert_.spend(open_.size() / 4 + 4 * object.properties.size());
        add(value.isArray() ? u"[" : u"{");
        open_.push_back(value);
        const std::size_t start = text.size();
        value.isArray() ? writeItems(object, start) : writeProperties(object, start);
        open_.pop_back();
        if (text.size() > start) breakLine();
        add(value.isArray() ? u"]" : u"}");
    }

private:
    void add(TextView more) { convert_.append(text, more); }

    void addQuoted(TextView string) {
        convert_.spend(string.size());
        add(quoted(string));
    }

    void addDate(double time) {
        convert_.spend(100);
        std::isnan(time) ? add(u"null") : addQuoted(toUtf16(formatIsoDate(time)));
    }

    void breakLine() {
        if (indent_.empty()) return;
        add(u"\n");
        convert_.spend(open_.size());
        for (std::size_t level = open_.size(); level > 0; --level)
            add(indent_);
    }

    void startEntry(std::size_t start) {
        if (text.size() > start) add(u",");
        breakLine();
    }

    void writeItems(const Object& array, std::size_t start) {
        for (const Value item : array.items) {
            startEntry(start);
            write(item);
        }
    }

    void writeProperties(const Object& object, std::size_t start) {
        for (const Property& property : heap_.enumerable(object)) {
            if (property.isAccessor()) throwNeedsScript("a getter");
            if (!hasJson(property.value)) continue;
            startEntry(start);
            addQuoted(heap_.text(property.key));
            add(indent_.empty() ? u":" : u": ");
            write(property.value);
        }
    }

    Converter& convert_;
    const Heap& heap_;
    TextView indent_;
    std::vector<Value> open_;
};

class Reader {
public:
    Reader(Heap& heap, Converter& convert, TextView json) : heap_(heap), convert_(convert), json_(json), rest_(json) {}

    Value readAll() {
        convert_.spend(json_.size() / 2);
        const Value value = read(0);
        skipSpace();
        if (!rest_.empty()) expected("the end");
        return value;
    }

private:
    [[noreturn]] void expected(std::string_view wanted) const {
        throw Thrown{"SyntaxError",
                     concat("expected ", wanted, " at character ", json_.size() - rest_.size() + 1, " of the JSON")};
    }

    void skipSpace() { rest_.remove_prefix(std::min(rest_.find_first_not_of(u" \t\n\r"), rest_.size())); }

    bool take(TextView word) {
        if (!rest_.starts_with(word)) return false;
        rest_.remove_prefix(word.size());
        return true;
    }

    bool accept(TextView word) {
        skipSpace();
        return take(word);
    }

    Value read(std::size_t depth) {
        convert_.spendOnAllocation(objectBytes);
        if (accept(u"null")) return Value::null();
        if (take(u"true")) return Value::boolean(true);
        if (take(u"false")) return Value::boolean(false);
        if (take(u"\"")) return heap_.makeString(readString());
        const bool isArray = take(u"[");
        if (!isArray && !take(u"{")) return readNumber();

        checkNesting(depth);
        const Value container = heap_.makeObject(isArray ? Value::Tag::Array : Value::Tag::Object);
        const TextView closer = isArray ? u"]" : u"}";
        if (accept(closer)) return container;
        do {
            const Key key = isArray ? noKey : readKey();
            const Value value = read(depth + 1);
            if (isArray)
                heap_.append(heap_.object(container), value);
            else
                heap_.define(heap_.object(container), key, value);
        } while (accept(u","));
        if (!accept(closer)) expected(concat("',' or '", toUtf8(closer), "'"));
        return container;
    }

    Key readKey() {
        if (!accept(u"\"")) expected("a name in double quotes");
        const Key key = heap_.intern(readString());
        if (!accept(u":")) expected("':'");
        return key;
    }

    Text readString() {
        Text text;
        while (!take(u"\"")) {
            if (rest_.empty() || rest_[0] < ' ') expected("a closing quote");
            if (take(u"\\u")) {
                const ScannedNumber unit = scanDigits(rest_.substr(0, 4), 16);
                if (unit.length != 4) expected("four hexadecimal digits");
                text += static_cast<char16_t>(unit.value);
                rest_.remove_prefix(4);
                continue;
            }
            if (take(u"\\")) {
                const std::size_t escape = rest_.empty() ? TextView::npos : escapeLetters.find(rest_[0]);
                if (escape == TextView::npos) expected("an escape");
                text += escapedUnits[escape];
            } else {
                text += rest_[0];
            }
            rest_.remove_prefix(1);
        }
        return text;
    }

    void takeDigits(std::string_view wanted) {
        const std::size_t length = scanDigits(rest_, 10).length;
        if (length == 0) expected(wanted);
        rest_.remove_prefix(length);
    }

    Value readNumber() {
        const TextView start = rest_;
        take(u"-");
        if (!take(u"0")) takeDigits("a value");
        if (take(u".")) takeDigits("a digit");
        if (take(u"e") || take(u"E")) {
            if (!take(u"+")) take(u"-");
            takeDigits("a digit");
        }
        return Value::number(scanSigned(start.substr(0, start.size() - rest_.size())).value);
    }

    Heap& heap_;
    Converter& convert_;
    TextView json_;
    TextView rest_;
};

} // namespace

std::optional<Text> writeJson(Converter& convert, Value value, TextView indent) {
    if (!hasJson(value)) return std::nullopt;
    Writer writer(convert, indent);
    writer.write(value);
    return std::move(writer.text);
}

Value readJson(Heap& heap, Converter& convert, TextView json) {
    return Reader(heap, convert, json).readAll();
}

Text quoted(TextView text) {
    Text json = u"\"";
    for (std::size_t i = 0; i < text.size(); i += unitsAt(text, i)) {
        const char32_t point = codePointAt(text, i);
        if (point >= ' ' && point != '"' && point != '\\' && !isSurrogate(point)) {
            appendCodePoint(json, point);
        } else if (const std::size_t escape = escapedUnits.find(text[i]); escape != TextView::npos) {
            json += {u'\\', escapeLetters[escape]};
        } else {
            json += u"\\u" + toUtf16(formatRadix(0x10000 + point, 16)).substr(1);
        }
    }
    return json + u'"';
}

} // namespace gridwright::script
