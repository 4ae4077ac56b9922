#include <gridwright/chart/runtime/content_compiler.h>

#include <gridwright/base/text.h>

namespace gridwright::chart_tables {
namespace {

using script::SourceKind;

constexpr std::string_view domSource = R"(
function equip(node) {
    node.getAttribute = name => name in node.attributes ? node.attributes[name] : null;
    node.getElementsByTagName = tag => {
        const found = [];
        const search = parent => parent.children.forEach(child => {
            if (tag === "*" || child.tagName === tag) found.push(child);
            search(child);
        });
        search(node);
        return found;
    };
    node.children.forEach(child => equip(child));
    return node;
}
const document = equip({tagName: "#document", attributes: {}, children: [root]});
document.documentElement = root;
return document;
)";

} // namespace

ContentCompiler::ContentCompiler(const Chart& chart, CompiledChart& compiled) : chart_(chart), compiled_(compiled) {
    compiled_.blocks.emplace_back();
    for (const ChartFile& file : chart.files)
        if (file.document && file.document->name == "scxml") {
            invoked_.push_back({*file.document, file.path});
            compiled_.machineByPath[file.path] = static_cast<int>(invoked_.size());
        }
}

int ContentCompiler::add(Code code, std::string_view element, SourceLine line) {
    code.element = element;
    code.line = line.number;
    compiled_.codes.push_back(std::move(code));
    return static_cast<int>(compiled_.codes.size()) - 1;
}

int ContentCompiler::invalid(std::string message, const Markup& element) {
    return add({.kind = Code::Kind::Fault, .text = std::move(message)}, element.name, element.line);
}

int ContentCompiler::code(std::string_view source, SourceKind kind, std::string_view element, SourceLine line) {
    const auto mentions = [&](std::string_view name) { return source.find(name) != std::string_view::npos; };
    compiled_.readsEvent |= mentions("_event");
    compiled_.readsSession |= mentions("_sessionid") || mentions("_name") || mentions("_ioprocessors");
    auto program = script::compile(source, {.name = concat('<', element, '>'), .kind = kind});
    if (!program) return add({.kind = Code::Kind::Fault, .text = program.error().message}, element, line);
    return add({.program = std::move(*program)}, element, line);
}

int ContentCompiler::expression(const Markup& element, std::string_view attribute) {
    const std::string_view source = element.attributes[attribute];
    return trimmed(source).empty() ? none : code(source, SourceKind::Expression, element.name, element.line);
}

int ContentCompiler::location(const Markup& element, std::string_view attribute) {
    if (!element.attributes.has(attribute)) return none;
    return code(element.attributes[attribute], SourceKind::Location, element.name, element.line);
}

const ChartFile* ContentCompiler::fileOf(const Markup& element) const {
    const auto path = resolveSource(element.attributes["src"], path_);
    return path ? chart_.file(*path) : nullptr;
}

int ContentCompiler::missingFile(const Markup& element) {
    return invalid(concat("the chart has no copy of \"", element.attributes["src"], '"'), element);
}

int ContentCompiler::document(const Markup& root, const Markup& element) {
    Code code{.kind = Code::Kind::Document};
    if (root.is("scxml")) {
        invoked_.push_back({root, path_});
        code.machine = static_cast<int>(invoked_.size());
    } else {
        code.document = root;
        if (!compiled_.domMethods)
            compiled_.domMethods = *script::compile(domSource, {"XML", SourceKind::Body, {"root"}});
    }
    return add(std::move(code), element.name, element.line);
}

/// From `expr`, from `src`, or from what the element holds.
int ContentCompiler::value(const Markup& element) {
    if (const int computed = expression(element, "expr"); computed != none) return computed;
    std::string text = element.innerText();
    if (element.attributes.has("src")) {
        const ChartFile* file = fileOf(element);
        if (!file) return missingFile(element);
        if (file->document) return document(*file->document, element);
        text = file->text;
    }
    for (const Markup& node : element.children)
        if (node.kind == Markup::Kind::Element && !isEditorInfo(node)) return document(node, element);
    return text.empty() ? none : add({.kind = Code::Kind::Text, .text = std::move(text)}, element.name, element.line);
}

Operand ContentCompiler::operand(const Markup& element, std::string_view attribute) {
    return {std::string(trimmed(element.attributes[attribute])), expression(element, concat(attribute, "expr"))};
}

Data ContentCompiler::data(const Markup& element) {
    return {std::string(trimmed(element.attributes["id"])), value(element)};
}

Payload ContentCompiler::payload(const Markup& element) {
    Payload result;
    const auto addVariable = [&](std::string_view name, std::string_view variable, const Markup& place) {
        result.parameters.push_back(
            {std::string(name), code(variable, SourceKind::Expression, place.name, place.line),
             element.name == "invoke" ? code(variable, SourceKind::Location, place.name, place.line) : none});
    };
    for (const std::string& name : splitWords(element.attributes["namelist"]))
        addVariable(name, name, element);
    for (const Markup& node : element.children) {
        if (node.is("content")) result.content = value(node);
        if (!node.is("param")) continue;
        if (node.attributes.has("location"))
            addVariable(node.attributes["name"], node.attributes["location"], node);
        else
            result.parameters.push_back({std::string(node.attributes["name"]), expression(node, "expr")});
    }
    return result;
}

Invoke ContentCompiler::invoke(const Markup& element) {
    const Markup* finalize = element.child("finalize");
    return {.type = operand(element, "type"),
            .source = operand(element, "src"),
            .id = std::string(element.attributes["id"]),
            .idLocation = location(element, "idlocation"),
            .autoforward = element.attributes["autoforward"] == "true",
            .payload = payload(element),
            .finalize = finalize ? block(finalize->children) : none,
            .line = element.line.number};
}

int ContentCompiler::block(std::span<const Markup> nodes) {
    std::vector<Action> actions;
    for (const Markup& node : nodes)
        if (auto compiled = action(node)) actions.push_back(std::move(*compiled));
    if (actions.empty()) return 0;
    compiled_.blocks.push_back(std::move(actions));
    return static_cast<int>(compiled_.blocks.size()) - 1;
}

std::optional<Action> ContentCompiler::action(const Markup& element) {
    if (!element.isScxml()) return std::nullopt;
    const std::string& name = element.name;
    const MarkupAttributes& attributes = element.attributes;
    if (name == "raise") return Raise{compiled_.findEvent(trimmed(attributes["event"]))};
    if (name == "assign") return assign(element);
    if (name == "if") return branches(element);
    if (name == "send") return send(element);
    if (name == "cancel") return Cancel{operand(element, "sendid")};
    if (name == "log") return Log{std::string(attributes["label"]), expression(element, "expr")};
    if (name == "script") {
        const ChartFile* file = fileOf(element);
        if (attributes.has("src") && !file) return Evaluate{missingFile(element)};
        return Evaluate{code(file ? file->text : element.innerText(), SourceKind::Script, name, element.line)};
    }
    if (name == "foreach") {
        if (!script::isVariableName(attributes["item"]) ||
            (attributes.has("index") && !script::isVariableName(attributes["index"])))
            return Evaluate{invalid("the item and the index must be names of variables", element)};
        return Foreach{code(attributes["array"], SourceKind::Expression, name, element.line),
                       std::string(attributes["item"]), std::string(attributes["index"]), block(element.children)};
    }
    return Evaluate{invalid("there is no such action", element)};
}

Action ContentCompiler::assign(const Markup& element) {
    const Evaluate steps{value(element),
                         code(element.attributes["location"], SourceKind::Location, element.name, element.line)};
    const auto compiles = [&](int part) { return part != none && compiled_.codes[part].kind == Code::Kind::Program; };
    if (!compiles(steps.code) || !compiles(steps.location)) return steps;
    // Both halves are sound, so they can be joined, which saves a run of the VM.
    const int joined = code(concat(element.attributes["location"], "\n= (", element.attributes["expr"], "\n)"),
                            SourceKind::Expression, element.name, element.line);
    return compiles(joined) ? Evaluate{joined} : steps;
}

Action ContentCompiler::branches(const Markup& element) {
    If choice;
    const Markup* head = &element;
    for (auto first = element.children.begin();;) {
        const auto last = std::find_if(first, element.children.end(),
                                       [](const Markup& node) { return node.is("elseif") || node.is("else"); });
        const int condition = head->name == "else"
                                  ? none
                                  : code(head->attributes["cond"], SourceKind::Expression, head->name, head->line);
        choice.branches.emplace_back(condition, block({first, last}));
        if (last == element.children.end()) return choice;
        head = &*last;
        first = last + 1;
    }
}

Action ContentCompiler::send(const Markup& element) {
    Send result{.event = operand(element, "event"),
                .target = operand(element, "target"),
                .type = operand(element, "type"),
                .delay = operand(element, "delay"),
                .idLocation = location(element, "idlocation"),
                .payload = payload(element),
                .line = element.line.number};
    result.knownEvent = compiled_.findEvent(result.event.text);
    if (result.delay.code == none) result.knownDelay = parseDelay(result.delay.text.empty() ? "0" : result.delay.text);
    if (const std::string* id = element.attributes.find("id")) {
        const auto [entry, added] = sendIds_.emplace(*id, static_cast<int>(sendIds_.size()));
        if (added) compiled_.sendIds.push_back(*id);
        result.id = entry->second;
    }
    return result;
}

} // namespace gridwright::chart_tables
