#include <gridwright/chart/model/markup.h>

#include <algorithm>

namespace gridwright {

const std::string* MarkupAttributes::find(std::string_view name) const {
    const auto found = std::ranges::find(items, name, &MarkupAttribute::name);
    return found == items.end() ? nullptr : &found->value;
}

std::string_view MarkupAttributes::operator[](std::string_view name) const {
    const std::string* value = find(name);
    return value ? std::string_view(*value) : std::string_view();
}

void MarkupAttributes::set(std::string_view name, std::string value) {
    const auto found = std::ranges::find(items, name, &MarkupAttribute::name);
    if (found == items.end())
        items.push_back({std::string(name), std::move(value)});
    else
        found->value = std::move(value);
}

std::string MarkupAttributes::take(std::string_view name) {
    std::string value((*this)[name]);
    std::erase_if(items, [name](const MarkupAttribute& item) { return item.name == name; });
    return value;
}

Markup Markup::element(std::string name, std::vector<MarkupAttribute> attributes, std::vector<Markup> children) {
    return {.name = std::move(name), .attributes = {std::move(attributes)}, .children = std::move(children)};
}

Markup Markup::textNode(std::string text) {
    return {.kind = Kind::Text, .text = std::move(text)};
}

Markup Markup::comment(std::string text) {
    return {.kind = Kind::Comment, .text = std::move(text)};
}

bool Markup::isScxml() const {
    if (kind != Kind::Element || name.find(':') != std::string::npos) return false;
    const std::string* space = attributes.find("xmlns");
    return !space || *space == scxmlNamespace;
}

const Markup* Markup::child(std::string_view tag) const {
    const auto found = std::ranges::find_if(children, [tag](const Markup& node) { return node.is(tag); });
    return found == children.end() ? nullptr : &*found;
}

std::string Markup::innerText() const {
    std::string joined;
    for (const Markup& node : children)
        if (node.kind == Kind::Text) joined += node.text;
    return joined;
}

bool holdsValue(const Markup& element) {
    return element.name == "content" || element.name == "data" || element.name == "assign";
}

bool isEditorInfo(const Markup& node) {
    return node.name == editorInfo;
}

std::vector<std::string> splitWords(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    std::vector<std::string> words;
    for (std::size_t start = text.find_first_not_of(spaces); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(spaces, start);
        words.emplace_back(text.substr(start, end - start));
        start = text.find_first_not_of(spaces, end);
    }
    return words;
}

std::string joinWords(const std::vector<std::string>& words, std::string_view separator) {
    std::string text;
    for (const std::string& word : words)
        text.append(&word == words.data() ? "" : separator).append(word);
    return text;
}

} // namespace gridwright
