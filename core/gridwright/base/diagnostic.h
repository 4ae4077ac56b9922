// Something that is wrong in a scenario, and where: what checks find, and why a script or a chart failed.
#pragma once

#include <gridwright/base/item_ref.h>
#include <gridwright/base/result.h>

#include <array>

namespace gridwright {

struct ChartState;
struct ChartTransition;

enum class Severity : std::uint8_t { Error, Warning };
inline constexpr std::array<std::string_view, 2> severityNames{"error", "warning"};

struct Diagnostic {
    /// For code that has to tell one cause from another.
    enum class Kind : std::uint8_t {
        Other,
        Limit, ///< A limit stopped a script, which `catch` cannot prevent.
        // Errors in charts.
        RepeatedName,
        MissingTarget,
        BadStructure,
        BadValue,
        BadExpression,
        MissingFile,
        EventlessLoop,
        // Warnings, from here on.
        UnknownAttribute,
        Unreachable,
        DeadEnd,
        Shadowed,
        NoHistoryDefault,
        NotIncluded,
        UndeclaredName,
    };

    Severity severity = Severity::Error;
    Kind kind = Kind::Other;
    std::string message;
    ItemRef item;
    std::string title; ///< Names the item in `where`.
    int line = 0;      ///< In the item's source, from 1, or 0.
    int column = 0;
    /// In a chart, where an editor should jump. For a part of an invoked chart, that is the invoking state.
    Id<ChartState> state;
    Id<ChartTransition> transition;

    bool isError() const { return severity == Severity::Error; }
    /// Without the item.
    Error error() const { return {message, line, column}; }
    /// "script 'main':3:7"
    std::string where() const;
    /// "script 'main':3:7: cause"
    std::string describe() const { return error().describe(title); }

    bool operator==(const Diagnostic&) const = default;
};

inline std::string Diagnostic::where() const {
    return title + (line > 0 ? ':' + std::to_string(line) : "") + (column > 0 ? ':' + std::to_string(column) : "");
}

template <typename Item>
Diagnostic errorIn(const Item& item, const Error& error) {
    return {
        .message = error.message, .item = item.id, .title = titleOf(item), .line = error.line, .column = error.column};
}

template <typename Item>
Diagnostic warningIn(const Item& item, const std::string& message) {
    return {.severity = Severity::Warning, .message = message, .item = item.id, .title = titleOf(item)};
}

} // namespace gridwright
