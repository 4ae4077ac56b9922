#include <gridwright/io/json_reader.h>

#include <gridwright/io/lines.h>

#include <nlohmann/json.hpp>

namespace gridwright {
namespace {

struct Refusal {
    Error error;
};

/// Where the string that begins at `open` ends, or npos.
std::size_t closingQuote(std::string_view text, std::size_t open) {
    std::size_t quote = open;
    do {
        quote = text.find('"', quote + 1);
    } while (quote != std::string_view::npos && (quote - text.find_last_not_of('\\', quote - 1)) % 2 == 0);
    return quote;
}

/// What the parser does not check. It would spend 80 bytes on each opening bracket, and keep only the last of equal
/// keys.
Status checkShape(std::string_view text) {
    std::vector<std::string_view> keys;
    std::vector<std::size_t> firstKeys; // Of each open object or array.
    std::string_view lastString;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"') {
            const std::size_t end = closingQuote(text, i);
            if (end == std::string_view::npos) break;
            lastString = text.substr(i, end + 1 - i);
            i = end;
        } else if (c == ':' && !lastString.empty()) {
            keys.push_back(std::exchange(lastString, {}));
        } else if ((c == ']' || c == '}') && !firstKeys.empty()) {
            const auto own = std::span(keys).subspan(firstKeys.back());
            std::ranges::sort(own);
            if (const auto twin = std::ranges::adjacent_find(own); twin != own.end())
                return errorAt(text, std::max(twin[0].data(), twin[1].data()) - text.data(),
                               concat("the key ", twin->substr(0, 100), " is given twice"));
            keys.resize(firstKeys.back());
            firstKeys.pop_back();
        } else if (c == '[' || c == '{') {
            firstKeys.push_back(keys.size());
            if (firstKeys.size() > maxJsonDepth)
                return errorAt(text, i, concat("nested more than ", maxJsonDepth, " deep"));
        }
    }
    return {};
}

/// The library's message without its code, its place, and the text that it quotes, which may be a whole row.
std::string causeOf(const nlohmann::json::exception& exception) {
    std::string_view message = exception.what();
    const std::size_t dash = message.find(" - ");
    message.remove_prefix(dash == std::string_view::npos ? message.find(' ') + 1 : dash + 3);
    return concat("not valid JSON: ", message.substr(0, std::min<std::size_t>(message.find("; last read"), 200)));
}

} // namespace

JsonReader JsonReader::operator[](std::string_view key) const {
    if (auto found = find(key)) return *found;
    fail(concat('"', key, "\" is missing"));
}

std::optional<JsonReader> JsonReader::find(std::string_view key) const {
    expect(value_->is_object(), "an object");
    const auto found = value_->find(key);
    if (found == value_->end() || found->is_null()) return std::nullopt;
    return member(*found, key);
}

void JsonReader::allowOnly(std::span<const std::string_view> keys) const {
    expect(value_->is_object(), "an object");
    for (const auto& entry : value_->items())
        if (std::ranges::find(keys, entry.key()) == keys.end())
            fail(concat("unknown key \"", entry.key(), "\"; expected ", listChoices(keys)));
}

std::vector<JsonReader> JsonReader::items(std::size_t most) const {
    expect(value_->is_array(), "an array");
    if (value_->size() > most) fail(concat("expected at most ", most, " items"));
    std::vector<JsonReader> items;
    items.reserve(value_->size());
    for (const auto& item : *value_)
        items.push_back({item, concat(path_, '[', items.size(), ']')});
    return items;
}

std::vector<std::pair<std::string, JsonReader>> JsonReader::members() const {
    expect(value_->is_object(), "an object");
    std::vector<std::pair<std::string, JsonReader>> members;
    for (const auto& entry : value_->items())
        members.emplace_back(entry.key(), member(entry.value(), entry.key()));
    return members;
}

bool JsonReader::isText() const {
    return value_->is_string();
}

const std::string& JsonReader::text() const {
    expect(isText(), "a string");
    return value_->get_ref<const std::string&>();
}

bool JsonReader::boolean() const {
    expect(value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

double JsonReader::number() const {
    expect(value_->is_number(), "a number");
    return value_->get<double>();
}

std::int64_t JsonReader::integer(std::int64_t lowest, std::int64_t highest) const {
    const double value = number();
    if (value == std::floor(value) && std::abs(value) < 0x1p63) {
        const auto whole = value_->get<std::int64_t>();
        if (whole >= lowest && whole <= highest) return whole;
    }
    fail(concat("expected a whole number from ", lowest, " to ", highest, ", not ", value_->dump()));
}

void JsonReader::fail(const std::string& cause) const {
    throw Refusal{{path_.empty() ? cause : concat(path_, ": ", cause)}};
}

void JsonReader::expect(bool satisfied, std::string_view kind) const {
    if (!satisfied) fail(concat("expected ", kind, ", found ", value_->type_name()));
}

JsonReader JsonReader::member(const nlohmann::json& value, std::string_view key) const {
    return {value, concat(path_, path_.empty() ? "" : ".", key)};
}

Status readJson(std::string_view text, const std::function<void(const JsonReader&)>& read) {
    if (auto checked = checkShape(text); !checked) return checked;
    try {
        const auto root = nlohmann::json::parse(text);
        read({root, {}});
        return {};
    } catch (const nlohmann::json::parse_error& error) {
        return errorAt(text, error.byte - 1, causeOf(error));
    } catch (const nlohmann::json::exception& error) {
        return Error{causeOf(error)};
    } catch (const Refusal& refusal) {
        return refusal.error;
    }
}

} // namespace gridwright
