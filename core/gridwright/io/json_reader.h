// Reads JSON so that every complaint names its place, such as `map.terrains[2].cost`.
#pragma once

#include <gridwright/base/id.h>
#include <gridwright/base/result.h>
#include <gridwright/base/text.h>

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <vector>

namespace gridwright {

/// A value in a parsed document. An accessor that meets the wrong thing ends `readJson` with an error.
class JsonReader {
public:
    /// A member that must be there.
    JsonReader operator[](std::string_view key) const;

    /// A member that may be missing or null.
    std::optional<JsonReader> find(std::string_view key) const;

    /// Refuses any other member, since saving again would drop it without a word.
    void allowOnly(std::span<const std::string_view> keys) const;
    void allowOnly(std::initializer_list<std::string_view> keys) const { allowOnly(std::span(keys)); }

    std::vector<JsonReader> items(std::size_t most = SIZE_MAX) const;
    std::vector<std::pair<std::string, JsonReader>> members() const;

    bool isText() const;
    const std::string& text() const;
    bool boolean() const;
    double number() const;
    std::int64_t integer(std::int64_t lowest, std::int64_t highest) const;

    template <typename Thing>
    Id<Thing> id() const {
        return {static_cast<std::uint32_t>(integer(1, UINT32_MAX))};
    }

    template <typename Enum>
    Enum choice(std::span<const std::string_view> names) const {
        if (const auto value = parseEnum<Enum>(names, text())) return *value;
        fail(concat("expected ", listChoices(names), ", not \"", text(), '"'));
    }

    /// The result's value, or its error at this place.
    template <typename T>
    T require(Result<T> result) const {
        if (!result) fail(result.error().message);
        return *std::move(result);
    }

    [[noreturn]] void fail(const std::string& cause) const;

    const nlohmann::json& json() const { return *value_; }

private:
    friend Status readJson(std::string_view, const std::function<void(const JsonReader&)>&);
    JsonReader(const nlohmann::json& value, std::string path) : value_(&value), path_(std::move(path)) {}
    void expect(bool satisfied, std::string_view kind) const;
    JsonReader member(const nlohmann::json& value, std::string_view key) const;

    const nlohmann::json* value_;
    std::string path_;
};

inline constexpr int maxJsonDepth = 100;

/// Parses `text` and hands its root to `read`.
Status readJson(std::string_view text, const std::function<void(const JsonReader&)>& read);

} // namespace gridwright
