// An XML node as a plain value. Charts hold their actions, their data and whatever other tools wrote in this form.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridwright {

inline constexpr std::string_view scxmlNamespace = "http://www.w3.org/2005/07/scxml";
/// The element in which Qt Creator keeps positions and other drawing details.
inline constexpr const char* editorInfo = "qt:editorinfo";

/// Where something stood in the text that it was read from, or 0. Comparisons ignore it.
struct SourceLine {
    int number = 0;

    bool operator==(const SourceLine&) const { return true; }
};

struct MarkupAttribute {
    std::string name;
    std::string value;

    bool operator==(const MarkupAttribute&) const = default;
};

/// In the order in which they were written.
struct MarkupAttributes {
    std::vector<MarkupAttribute> items;

    const std::string* find(std::string_view name) const;
    bool has(std::string_view name) const { return find(name) != nullptr; }
    /// The value, or an empty string.
    std::string_view operator[](std::string_view name) const;
    void set(std::string_view name, std::string value);
    /// Removes an attribute, and gives its value or an empty string.
    std::string take(std::string_view name);

    bool operator==(const MarkupAttributes&) const = default;
};

struct Markup {
    enum class Kind { Element, Text, Comment };

    Kind kind = Kind::Element;
    std::string name; ///< Of an element.
    std::string text; ///< Of a text or a comment.
    MarkupAttributes attributes;
    std::vector<Markup> children;
    SourceLine line;

    static Markup element(std::string name, std::vector<MarkupAttribute> attributes = {},
                          std::vector<Markup> children = {});
    static Markup textNode(std::string text);
    static Markup comment(std::string text);

    /// An element of SCXML's namespace, which the standard may or may not know, as opposed to another tool's.
    bool isScxml() const;
    bool is(std::string_view tag) const {
        return name == tag && (isScxml() || tag.find(':') != std::string_view::npos);
    }
    const Markup* child(std::string_view tag) const;
    /// The text children, joined.
    std::string innerText() const;

    bool operator==(const Markup&) const = default;
};

/// Visits the SCXML elements in and under `nodes`. It goes below an element only if `visit` returns true.
template <typename Nodes, typename Visit>
void visitElements(Nodes& nodes, const Visit& visit) {
    for (auto& node : nodes)
        if (node.isScxml() && visit(node)) visitElements(node.children, visit);
}

/// Whether the element's children are a value or another chart, rather than a part of this one.
bool holdsValue(const Markup& element);
bool isEditorInfo(const Markup& node);

std::vector<std::string> splitWords(std::string_view text);
std::string joinWords(const std::vector<std::string>& words, std::string_view separator = " ");

} // namespace gridwright
