// String, and the methods of strings.
#include <gridwright/script/library/groups.h>

#include <gridwright/base/text.h>
#include <gridwright/script/runtime/operators.h>

namespace gridwright::script {
namespace {

constexpr std::size_t none = TextView::npos;

/// It lasts until the next string is made.
TextView textOf(const Call& call) {
    return call.heap().text(call.self);
}

Value between(Call& call, std::size_t start, std::size_t end) {
    return call.makeString(textOf(call).substr(start, std::max(start, end) - start));
}

bool matchesAt(Call& call, TextView text, TextView wanted, std::size_t position) {
    if (position > text.size() || wanted.size() > text.size() - position) return false;
    const auto matched = std::ranges::mismatch(wanted, text.substr(position)).in1 - wanted.begin();
    call.spend(1 + static_cast<std::size_t>(matched) / 4);
    return matched == std::ssize(wanted);
}

/// Pays as it goes, since a search can take the product of the two lengths.
std::size_t search(Call& call, TextView text, TextView wanted, std::size_t from) {
    if (wanted.empty()) return from <= text.size() ? from : none;
    for (;; ++from) {
        const std::size_t candidate = text.find(wanted[0], from);
        call.spend((std::min(candidate, text.size()) - std::min(from, text.size())) / 4);
        if (candidate == none || matchesAt(call, text, wanted, candidate)) return candidate;
        if (wanted.size() > text.size() - candidate) return none;
        from = candidate;
    }
}

std::size_t findArgument(Call& call) {
    const Text wanted = call.text(0);
    return search(call, textOf(call), wanted, call.clamped(1, textOf(call).size()));
}

Value indexValue(std::size_t index) {
    return index == none ? Value::number(-1) : numberOf(index);
}

/// JavaScript reads the argument as a regular expression, which is plain text unless it has one of these symbols.
Value searchPlainText(Call& call) {
    const Text wanted = call[0].isUndefined() ? Text() : call.text(0);
    if (wanted.find_first_of(u"\\^$.*+?()[]{}|") != none)
        throwTypeError("regular expressions are not supported; use 'indexOf' in place of 'search'");
    return indexValue(search(call, textOf(call), wanted, 0));
}

Value lastIndexOf(Call& call) {
    const TextView text = textOf(call);
    const Text wanted = call.text(0);
    if (wanted.size() > text.size()) return indexValue(none);
    const std::size_t last = text.size() - wanted.size();
    std::size_t position = std::isnan(call.number(1)) ? last : call.clamped(1, last);
    while (position != none && !matchesAt(call, text, wanted, position))
        --position;
    return indexValue(position);
}

Value startsWith(Call& call) {
    const Text wanted = call.text(0);
    return Value::boolean(matchesAt(call, textOf(call), wanted, call.clamped(1, textOf(call).size())));
}

Value endsWith(Call& call) {
    const TextView text = textOf(call);
    return Value::boolean(text.substr(0, call.clamped(1, text.size(), infinity)).ends_with(call.text(0)));
}

/// The position that charAt and its like take, or none.
std::size_t unitPosition(Call& call) {
    const double position = call.integer(0);
    return position >= 0 && position < static_cast<double>(textOf(call).size()) ? static_cast<std::size_t>(position)
                                                                                : none;
}

Value charAt(Call& call) {
    const std::size_t position = unitPosition(call);
    return position == none ? between(call, 0, 0) : between(call, position, position + 1);
}

Value charCodeAt(Call& call) {
    const std::size_t position = unitPosition(call);
    return Value::number(position == none ? notANumber : textOf(call)[position]);
}

Value codePointOf(Call& call) {
    const std::size_t position = unitPosition(call);
    return position == none ? Value() : numberOf(codePointAt(textOf(call), position));
}

Value at(Call& call) {
    const auto position = call.position(textOf(call).size());
    return position ? between(call, *position, *position + 1) : Value();
}

Value slice(Call& call) {
    const std::size_t length = textOf(call).size();
    const std::size_t start = call.relative(0, length);
    return between(call, start, call.relative(1, length, infinity));
}

Value substring(Call& call) {
    const std::size_t a = call.clamped(0, textOf(call).size());
    const std::size_t b = call.clamped(1, textOf(call).size(), infinity);
    return between(call, std::min(a, b), std::max(a, b));
}

Value substr(Call& call) {
    const std::size_t length = textOf(call).size();
    const std::size_t start = call.relative(0, length);
    return between(call, start, start + call.clamped(1, length - start, infinity));
}

template <bool Start, bool End>
Value trim(Call& call) {
    TextView text = textOf(call);
    call.spend(text.size() / 2);
    if (Start) text = trimStart(text);
    return call.makeString(End ? trimEnd(text) : text);
}

Text repeated(Call& call, TextView pattern, double length) {
    call.spendOnAllocation(length * sizeof(char16_t));
    Text text(pattern);
    while (static_cast<double>(text.size()) < length)
        text.append(text, 0, static_cast<std::size_t>(length) - text.size());
    text.resize(static_cast<std::size_t>(length));
    return text;
}

Value repeat(Call& call) {
    const double count = call.integer(0);
    if (count < 0 || std::isinf(count)) throwRangeError("cannot repeat a string " + formatNumber(count) + " times");
    const TextView text = textOf(call);
    return call.makeString(count == 0 ? Text() : repeated(call, text, count * static_cast<double>(text.size())));
}

template <bool AtStart>
Value pad(Call& call) {
    const TextView text = textOf(call);
    const double missing = call.integer(0) - static_cast<double>(text.size());
    const Text filler = call[1].isUndefined() ? u" " : call.text(1);
    if (missing <= 0 || filler.empty()) return call.self;
    Text padded = repeated(call, filler, missing);
    return call.makeString(padded.insert(AtStart ? padded.size() : 0, text));
}

Value concatStrings(Call& call) {
    Value text = call.self;
    for (const Value argument : call.arguments) {
        call.spendOnAllocation(objectBytes);
        text = concatenate(call.machine, text, argument);
    }
    return text;
}

Value split(Call& call) {
    const Text text = call.toText(call.self);
    const Text separator = call.text(0);
    const auto limit = static_cast<std::uint32_t>(call[1].isUndefined() ? -1 : toInt32(call.number(1)));
    std::vector<Value> parts;
    for (std::size_t start = 0; parts.size() < limit && (!separator.empty() || start < text.size());) {
        const std::size_t end = call[0].isUndefined() ? none
                                : separator.empty()   ? start + 1
                                                      : search(call, text, separator, start);
        parts.push_back(call.makeString(TextView(text).substr(start, end - start)));
        if (end == none) break;
        start = end + separator.size();
    }
    return call.makeArray(parts);
}

/// Reads the patterns $$, $&, $` and $'.
void appendReplacement(Call& call, Text& result, TextView replacement, TextView text, std::size_t start,
                       std::size_t end) {
    const std::array<TextView, 4> meanings{u"$", text.substr(start, end - start), text.substr(0, start),
                                           text.substr(end)};
    call.spend(1 + replacement.size());
    for (std::size_t i = 0; i < replacement.size(); ++i) {
        const bool marked = replacement[i] == '$' && i + 1 < replacement.size();
        const std::size_t pattern = marked ? TextView(u"$&`'").find(replacement[i + 1]) : none;
        call.append(result, pattern == none ? replacement.substr(i, 1) : meanings[pattern]);
        if (pattern != none) ++i;
    }
}

template <bool All>
Value replace(Call& call) {
    if (call[1].isFunction()) throwTypeError(concat("giving '", call.builtin.name, "' a function is not supported"));
    const TextView text = textOf(call);
    const Text wanted = call.text(0);
    const Text replacement = call.text(1);
    Text result;
    std::size_t copied = 0;
    for (std::size_t match = search(call, text, wanted, 0); match != none;) {
        call.append(result, text.substr(copied, match - copied));
        copied = match + wanted.size();
        appendReplacement(call, result, replacement, text, match, copied);
        match = All ? search(call, text, wanted, std::max(copied, match + 1)) : none;
    }
    call.append(result, text.substr(copied));
    return call.makeString(result);
}

/// Capitals from `first` to `last`, at each `step`, whose small letters lie `offset` further on.
struct Alphabet {
    char16_t first;
    char16_t last;
    int offset;
    int step = 1;
};

constexpr auto alphabets = std::to_array<Alphabet>({{u'A', u'Z', 32},
                                                    {u'À', u'Ö', 32},
                                                    {u'Ø', u'Þ', 32},
                                                    {u'Ā', u'Į', 1, 2},
                                                    {u'Ĳ', u'Ķ', 1, 2},
                                                    {u'Ĺ', u'Ň', 1, 2},
                                                    {u'Ŋ', u'Ŷ', 1, 2},
                                                    {u'Ÿ', u'Ÿ', -121},
                                                    {u'Ź', u'Ž', 1, 2},
                                                    {u'Ѐ', u'Џ', 80},
                                                    {u'А', u'Я', 32}});

/// The blocks, and single characters, that have letter case and that `alphabets` leaves out.
constexpr auto otherCased = std::to_array<std::pair<char32_t, char32_t>>({{u'µ', u'µ'},
                                                                          {u'İ', u'ı'},
                                                                          {u'ŉ', u'ŉ'},
                                                                          {u'ſ', 0x3ff},
                                                                          {0x460, 0x58f},
                                                                          {0x10a0, 0x10ff},
                                                                          {0x13a0, 0x13ff},
                                                                          {0x1c80, 0x1fff},
                                                                          {0x2126, 0x2184},
                                                                          {0x24b6, 0x24e9},
                                                                          {0x2c00, 0x2d2f},
                                                                          {0xa640, 0xa7ff},
                                                                          {0xab30, 0xabbf},
                                                                          {0xfb00, 0xfb17},
                                                                          {0xff21, 0xff5a},
                                                                          {0x10400, 0x1e943}});

template <bool Upper>
Value changeCase(Call& call) {
    const TextView text = textOf(call);
    call.spend(2 * text.size());
    Text result;
    for (std::size_t i = 0; i < text.size(); i += unitsAt(text, i)) {
        char32_t point = codePointAt(text, i);
        if (point >= 0x80 &&
            std::ranges::any_of(otherCased, [=](auto block) { return point >= block.first && point <= block.second; }))
            throwTypeError("changing the case of '" + toUtf8(text.substr(i, unitsAt(text, i))) + "' is not supported");
        for (const Alphabet& alphabet : alphabets) {
            const int capital = static_cast<int>(point) - (Upper ? alphabet.offset : 0);
            if (capital < alphabet.first || capital > alphabet.last || (capital - alphabet.first) % alphabet.step != 0)
                continue;
            point = static_cast<char32_t>(Upper ? capital : capital + alphabet.offset);
            break;
        }
        if (Upper && point == u'ß')
            result += u"SS";
        else
            appendCodePoint(result, point);
    }
    return call.makeString(result);
}

Value fromCharCode(Call& call) {
    Text text;
    for (std::size_t i = 0; i < call.arguments.size(); ++i)
        text += static_cast<char16_t>(toInt32(call.number(i)));
    return call.makeString(text);
}

} // namespace

Group stringMembers() {
    return {"String", {{"fromCharCode", fromCharCode}}, "fromCodePoint raw"};
}

Group stringMethods() {
    return {"the string method ",
            {{"charAt", charAt},
             {"charCodeAt", charCodeAt},
             {"codePointAt", codePointOf},
             {"at", at},
             {"indexOf", [](Call& call) { return indexValue(findArgument(call)); }},
             {"includes", [](Call& call) { return Value::boolean(findArgument(call) != none); }},
             {"lastIndexOf", lastIndexOf},
             {"search", searchPlainText},
             {"startsWith", startsWith},
             {"endsWith", endsWith},
             {"slice", slice},
             {"substring", substring},
             {"substr", substr},
             {"trim", trim<true, true>},
             {"trimStart", trim<true, false>},
             {"trimEnd", trim<false, true>},
             {"repeat", repeat},
             {"padStart", pad<true>},
             {"padEnd", pad<false>},
             {"concat", concatStrings},
             {"toString", textOfSelf},
             {"split", split},
             {"replace", replace<false>},
             {"replaceAll", replace<true>},
             {"toUpperCase", changeCase<true>},
             {"toLowerCase", changeCase<false>}},
            "isWellFormed localeCompare match matchAll normalize toLocaleLowerCase toLocaleUpperCase "
            "toWellFormed trimLeft trimRight"};
}

} // namespace gridwright::script
