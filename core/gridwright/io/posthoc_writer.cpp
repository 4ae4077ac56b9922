#include <gridwright/io/posthoc.h>

#include <gridwright/base/text.h>
#include <gridwright/search/lines.h>

namespace gridwright {
namespace {

/// The start of the file, up to its first event. Posthoc evaluates what stands in ${{ }} for each event.
std::string preambleFor(Shape shape) {
    const auto shifted = [&](Shape::Kind kind, std::string_view along, std::string_view across) {
        if (shape.kind != kind) return std::string(along);
        return concat(along, " + (", across, shape.stagger == Shape::Stagger::Odd ? "" : " + 1", ") % 2 / 2");
    };
    const std::string x = shifted(Shape::Kind::HexRows, "$.x", "$.y");
    const std::string y = shifted(Shape::Kind::HexColumns, "$.y", "$.x");
    return concat("{\n", R"("version": "1.4.0",)", '\n', R"("views": {"main": [{"$": "rect", "x": "${{ )", x,
                  R"( }}", "y": "${{ )", y, R"( }}", "width": 1, "height": 1, "fill": "${{ color[$.type] }}"}]},)",
                  '\n', R"("pivot": {"x": "${{ )", x, R"( + 0.5 }}", "y": "${{ )", y, R"( + 0.5 }}", "scale": 0.3},)",
                  '\n', R"("events": [)");
}

/// Written as text, since a document of millions of events would take gigabytes. It holds only numbers and fixed words.
/// The view looks each type up in Posthoc's `color`, which has source, destination, generating, updating, expanding,
/// closing and end.
class PosthocEvents {
public:
    PosthocEvents(const Trace& trace, Shape shape) : text(preambleFor(shape)), trace_(trace) {}

    /// From 1, since Posthoc reads 0 as no parent. Each leg, and each half of one, is a tree with ids of its own.
    std::int64_t idOf(Cell cell, int tree = 0) const {
        return tree * trace_.mapSize().area() + cell.y * trace_.mapSize().width + cell.x + 1;
    }

    void add(std::string_view type, std::int64_t id, Cell cell, std::int64_t parentId = 0) {
        begin(type, id, cell, parentId);
        text += '}';
    }

    void add(std::string_view type, const Trace::Node& node) {
        const int tree = 2 * trace_.legOf(node) + node.backward;
        begin(type, idOf(node.cell, tree), node.cell, node.parent == node.cell ? 0 : idOf(node.parent, tree));
        member("g", static_cast<float>(node.g));
        member("h", static_cast<float>(node.h));
        member("f", static_cast<float>(node.key));
        if (node.bend) {
            member("bendX", node.bend->x);
            member("bendY", node.bend->y);
        }
        if (node.backward) member("direction", R"("backward")");
        text += '}';
    }

    std::string text;

private:
    void begin(std::string_view type, std::int64_t id, Cell cell, std::int64_t parentId) {
        text.append(text.back() == '[' ? "\n" : ",\n").append(R"({"type": ")").append(type).append("\"");
        member("id", id);
        member("x", cell.x);
        member("y", cell.y);
        if (parentId != 0) member("pId", parentId);
    }

    template <typename Value>
    void member(std::string_view key, Value value) {
        text.append(", \"").append(key).append("\": ").append(concat(value));
    }

    const Trace& trace_;
};

/// Whether straight lines through the parents of the last current cell give the path.
bool parentsGive(std::span<const Cell> path, const Trace& trace, int step) {
    if (trace.current(step) != path.back() || trace.isBackward(step)) return false;
    std::vector<Cell> cells;
    for (const Trace::Node& node : trace.ancestry(path.back(), step, false, static_cast<std::size_t>(step) + 1))
        cells.push_back(node.cell);
    std::ranges::reverse(cells);
    return std::ranges::equal(turnsOf(cells), path) || std::ranges::equal(cells, path);
}

} // namespace

WrittenTrace writePosthoc(const Trace& trace, Cell start, Cell goal, std::span<const Cell> path, std::size_t byteLimit,
                          Shape shape) {
    PosthocEvents events(trace, shape);
    events.add("source", events.idOf(start), start);
    events.add("destination", events.idOf(goal), goal);

    const auto currentNode = [&](int step) {
        return trace.ancestry(*trace.current(step), step, trace.isBackward(step), 1).front();
    };
    int written = 0;
    trace.replay(
        [&](int step) {
            if (events.text.size() > byteLimit) return false;
            written = step;
            if (!trace.isStack())
                events.add("expanding", *trace.node(*trace.current(step), step - 1, trace.isBackward(step)));
            else if (!trace.enteredNext(step - 1))
                events.add("closing", currentNode(step - 1));
            return true;
        },
        [&](const Trace::Node& node) {
            events.add("generating", node);
            if (trace.isStack()) events.add("expanding", node); // It opens a cell in the step that enters it.
        });

    if (!path.empty() && parentsGive(path, trace, written)) {
        events.add("end", currentNode(written));
    } else {
        // The path joins legs or halves, bends, was smoothed, or lies beyond these steps. It gets ids of its own.
        for (std::int64_t i = 0; i < std::ssize(path); ++i)
            events.add("end", -1 - i, path[i], -i);
    }
    events.text += "\n]}\n";
    return {std::move(events.text), written};
}

} // namespace gridwright
