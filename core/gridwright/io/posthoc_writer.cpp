#include <gridwright/io/posthoc.h>

#include <gridwright/base/text.h>

namespace gridwright {
namespace {

constexpr std::string_view preamble = R"({
"version": "1.4.0",
"views": {"main": [{"$": "rect", "x": "${{ $.x }}", "y": "${{ $.y }}", "width": 1, "height": 1, "fill": "${{ color[$.type] }}"}]},
"pivot": {"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 0.3},
"events": [)";

} // namespace

// Written as text, since a document of millions of events would take gigabytes. It holds only numbers and fixed words.
WrittenTrace writePosthoc(const Trace& trace, Cell start, Cell goal, std::span<const Cell> path,
                          std::size_t byteLimit) {
    std::string text(preamble);
    const auto member = [&](std::string_view key, auto number) { text.append(key).append(concat(number)); };
    // From 1, since Posthoc reads 0 as no parent.
    const auto id = [&](Cell cell) { return cell.y * trace.mapSize().width + cell.x + 1; };
    const auto write = [&](std::string_view type, Cell cell, const std::optional<Trace::Node>& node = {}) {
        text.append(text.back() == '[' ? "\n" : ",\n").append(R"({"type": ")").append(type);
        member(R"(", "id": )", id(cell));
        member(R"(, "x": )", cell.x);
        member(R"(, "y": )", cell.y);
        if (node && node->parent != cell) member(R"(, "pId": )", id(node->parent));
        if (node) {
            member(R"(, "g": )", static_cast<float>(node->g));
            member(R"(, "h": )", static_cast<float>(node->h));
            member(R"(, "f": )", static_cast<float>(trace.rank(*node)));
        }
        text += '}';
    };
    write("source", start);
    write("destination", goal);

    // A depth-first search opens a cell in the step that enters it, and that has to come first here.
    const bool depthFirst = trace.order() == Trace::Order::Stack;
    std::optional<Cell> entering;
    int written = 0;
    trace.replay(
        [&](int step) {
            if (text.size() > byteLimit) return false;
            written = step;
            const Cell current = *trace.current(step);
            const bool wasOpen = trace.state(current, step - 1) == Trace::State::Open;
            entering = wasOpen ? std::nullopt : std::optional(current);
            if (depthFirst && trace.openCount(step) < trace.openCount(step - 1))
                write("close", *trace.current(step - 1));
            else if (wasOpen || !depthFirst)
                write("expanding", current, trace.node(current, step - 1));
            return true;
        },
        [&](const Trace::Node& node) {
            write("generating", node.cell, node);
            if (entering == node.cell && depthFirst) write("expanding", node.cell, node);
        });

    // The last word on the path's parents, which joins the halves of a bidirectional search.
    for (std::size_t i = 1; i < path.size(); ++i) {
        const auto node = trace.node(path[i], written);
        if (!node || node->parent != path[i - 1])
            write("updating", path[i], Trace::Node{path[i], path[i - 1], node ? node->g : 0});
    }
    if (!path.empty()) write("end", path.back(), trace.node(path.back(), written));
    text += "\n]}\n";
    return {std::move(text), written};
}

} // namespace gridwright
