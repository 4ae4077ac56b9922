#include <gridwright/io/posthoc.h>

#include <gridwright/io/json_reader.h>

#include <cmath>
#include <unordered_map>

namespace gridwright {
namespace {

constexpr std::string_view preamble = R"({
"version": "1.4.0",
"views": {"main": [{"$": "rect", "x": "${{ $.x }}", "y": "${{ $.y }}", "width": 1, "height": 1, "fill": "${{ color[$.type] }}"}]},
"pivot": {"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 0.3},
"events": [)";

enum class Kind : std::uint8_t { Source, Destination, Generate, Expand, Close, End, Other };

/// Posthoc lets a solver name its events freely. These are the names that it knows.
Kind kindOf(std::string_view type) {
    const auto isAny = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(names, [&](std::string_view name) { return equalIgnoringCase(name, type); });
    };
    if (isAny({"source", "start"})) return Kind::Source;
    if (isAny({"destination", "goal"})) return Kind::Destination;
    if (isAny({"generate", "generating", "open", "opening", "update", "updating"})) return Kind::Generate;
    if (isAny({"expand", "expanding"})) return Kind::Expand;
    if (isAny({"close", "closing"})) return Kind::Close;
    return isAny({"end", "finish", "solution"}) ? Kind::End : Kind::Other;
}

class TraceBuilder {
public:
    TraceBuilder(Size mapSize, std::size_t byteLimit) : result_{std::make_unique<Trace>(mapSize, byteLimit)} {}

    Status add(const PosthocEvent& event) {
        const Kind kind = kindOf(event.type);
        if (kind == Kind::Other) return {};
        const auto found = nodeOf(event);
        if (!found) return found.error();
        Node& node = **found;
        if (nodes_.size() == 1 || kind == Kind::Source) result_.start = node.cell;
        if (kind == Kind::Destination || (kind == Kind::End && !goal_)) goal_ = &node;
        if (kind == Kind::Source || kind == Kind::Destination) return {};

        // Only a node's opening sets its parent: in published traces the later events repeat one that may be stale.
        if (kind == Kind::Generate || !node.seen) open(node, event);
        if (kind == Kind::Expand || (kind == Kind::Close && node.open)) {
            result_.trace->beginStep(node.cell);
            if (node.open) result_.trace->close(node.cell);
            node.open = false;
        }
        return {};
    }

    Result<ImportedTrace> finish() {
        if (nodes_.empty()) return Error{"it has no events of a search, such as \"expand\" and \"generate\""};
        if (goal_) result_.goal = goal_->cell;
        for (const Node* node = goal_; node && node->seen;
             node = node->cell == result_.start ? nullptr : node->parent) {
            if (result_.path.size() == nodes_.size()) return Error{"the parents of its goal form a loop"};
            result_.path.push_back(node->cell);
        }
        std::ranges::reverse(result_.path);
        return std::move(result_);
    }

private:
    struct Node {
        Cell cell;
        const Node* parent = nullptr;
        bool seen = false;
        bool open = false;
    };

    Result<Node*> nodeOf(const PosthocEvent& event) {
        if (const auto known = nodes_.find(event.id); known != nodes_.end()) return &known->second;
        if (!event.x || !event.y)
            return Error{concat("node ", event.id, " has no x and y, so this is not a grid trace")};
        const Size size = result_.trace->mapSize();
        const auto fits = [](double value, int limit) {
            return value >= 0 && value < limit && value == std::floor(value);
        };
        if (!fits(*event.x, size.width) || !fits(*event.y, size.height))
            return Error{concat(*event.x, ',', *event.y, " is not a cell of the open map, which is ", toString(size))};
        return &(nodes_[event.id] = {{static_cast<int>(*event.x), static_cast<int>(*event.y)}});
    }

    void open(Node& node, const PosthocEvent& event) {
        const auto parent = event.parentId.empty() ? nodes_.end() : nodes_.find(event.parentId);
        node.parent = parent == nodes_.end() || &parent->second == &node ? nullptr : &parent->second;
        const double g = event.g.value_or(0);
        result_.trace->open(
            {node.cell, node.parent ? node.parent->cell : node.cell, g, event.h.value_or(event.f.value_or(g) - g)},
            node.open);
        node.seen = node.open = true;
    }

    std::unordered_map<std::string, Node> nodes_;
    const Node* goal_ = nullptr;
    ImportedTrace result_;
};

} // namespace

// Written as text, since a document of millions of events would take gigabytes. It holds only numbers and fixed words.
std::string writePosthoc(const Trace& trace, Cell start, Cell goal, std::span<const Cell> path) {
    std::string text(preamble);
    const auto id = [&](Cell cell) {
        return cell.y * trace.mapSize().width + cell.x + 1;
    }; // Posthoc reads 0 as no parent.
    const auto write = [&](std::string_view type, Cell cell, const std::optional<Trace::Node>& node = {}) {
        text += concat(text.back() == '[' ? "\n" : ",\n", R"({"type": ")", type, R"(", "id": )", id(cell), R"(, "x": )",
                       cell.x, R"(, "y": )", cell.y);
        if (node && node->parent != cell) text += concat(R"(, "pId": )", id(node->parent));
        if (node)
            text += concat(R"(, "g": )", node->g, R"(, "h": )", static_cast<float>(node->h), R"(, "f": )",
                           static_cast<float>(trace.rank(*node)));
        text += '}';
    };
    write("source", start);
    write("destination", goal);

    // A depth-first search opens a cell in the step that enters it, and that has to come first here.
    std::optional<Cell> entering;
    trace.replay(
        [&](int step) {
            const Cell current = *trace.current(step);
            const bool wasOpen = trace.state(current, step - 1) == Trace::State::Open;
            entering = wasOpen ? std::nullopt : std::optional(current);
            if (trace.order() == Trace::Order::Stack && trace.openCount(step) < trace.openCount(step - 1))
                write("close", *trace.current(step - 1));
            else if (wasOpen || trace.order() != Trace::Order::Stack)
                write("expanding", current, trace.node(current, step - 1));
        },
        [&](const Trace::Node& node) {
            write("generating", node.cell, node);
            if (entering == node.cell && trace.order() == Trace::Order::Stack) write("expanding", node.cell, node);
        });

    // The last word on the path's parents, which joins the halves of a bidirectional search.
    for (std::size_t i = 1; i < path.size(); ++i) {
        const auto node = trace.node(path[i], trace.lastStep());
        if (!node || node->parent != path[i - 1])
            write("updating", path[i], Trace::Node{path[i], path[i - 1], node ? node->g : 0});
    }
    if (!path.empty()) write("end", path.back(), trace.node(path.back(), trace.lastStep()));
    return text + "\n]}\n";
}

Result<std::vector<PosthocEvent>> readPosthocJson(std::string_view text) {
    std::vector<PosthocEvent> events;
    const Status read = readJson(text, [&](const JsonReader& json) {
        for (const JsonReader& item : json["events"].items()) {
            const auto name = [&](std::string_view key) {
                const auto value = item.find(key);
                return !value ? std::string() : value->isText() ? value->text() : concat(value->number());
            };
            const auto number = [&](std::string_view key) { return parseNumber<double>(name(key)); };
            events.push_back({name("type"), name("id"), name("pId"), number("x"), number("y"), number("g"), number("h"),
                              number("f")});
        }
    });
    if (!read) return read.error();
    return events;
}

Result<ImportedTrace> traceFromEvents(std::span<const PosthocEvent> events, Size mapSize, std::size_t byteLimit) {
    TraceBuilder builder(mapSize, byteLimit);
    for (std::size_t i = 0; i < events.size(); ++i)
        if (const Status added = builder.add(events[i]); !added)
            return Error{concat("events[", i, "]: ", added.error().message)};
    return builder.finish();
}

} // namespace gridwright
