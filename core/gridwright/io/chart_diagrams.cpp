#include <gridwright/io/chart_diagrams.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_content.h>
#include <gridwright/chart/model/chart_markup.h>
#include <gridwright/chart/model/chart_text.h>
#include <gridwright/io/scxml.h>

namespace gridwright {
namespace {

/// Users' names go only into labels, so no name can clash with a keyword.
std::string node(int state) {
    return concat('s', state);
}

std::string title(const ChartState& state) {
    if (isHistory(state.kind)) return concat(state.kind == StateKind::DeepHistory ? "H* " : "H ", state.name);
    return describeState(state);
}

std::string dotLabel(const std::vector<std::string>& lines) {
    std::string label = "label=\"";
    for (const char c : joinWords(lines, "\n"))
        label += c == '\n' ? "\\n" : c == '&' ? "&amp;" : c == '"' || c == '\\' ? concat('\\', c) : concat(c);
    return label + '"';
}

bool isAlphanumeric(char c) {
    return (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

/// Whether Mermaid's grammar, or the Markdown in its labels, could give a meaning to the ASCII character at `at`.
bool isMermaidSyntax(std::string_view text, std::size_t at) {
    const char c = text[at];
    const std::string_view before = text.substr(0, at);
    const char next = at + 1 < text.size() ? text[at + 1] : ' ';
    if (static_cast<unsigned char>(c) < ' ' ||
        std::string_view("\"#%&:;<>[]{}`\\*$~").find(c) != std::string_view::npos)
        return true;
    if (c == '_') return before.empty() || !isAlphanumeric(before.back()) || !isAlphanumeric(next); // Emphasis.
    if (c == '-' || c == '+') return before.empty();                                                // A list.
    if (c == '.' || c == ')') return next == ' ' && before.find_first_not_of("0123456789") == std::string_view::npos;
    // A line with "direction TB" anywhere in it, even in quotes, only sets the diagram's direction.
    constexpr std::string_view keyword = "direction";
    return equalIgnoringCase(text.substr(at, keyword.size()), keyword) && at + keyword.size() < text.size() &&
           !isAlphanumeric(text[at + keyword.size()]);
}

/// Mermaid has no quoting that holds everywhere, but it reads "#35;" as the character of that number.
std::string mermaidText(std::string_view text) {
    std::string safe;
    for (std::size_t at = 0; at < text.size(); ++at) {
        // While it parses, Mermaid spells the start of such a number "ﬂ°", and its end "¶ß".
        if (text.substr(at).starts_with("°") || text.substr(at).starts_with("¶"))
            safe += concat('#', static_cast<unsigned char>(text[++at]), ';');
        else
            safe += isMermaidSyntax(text, at) ? concat('#', int{text[at]}, ';') : concat(text[at]);
    }
    return safe;
}

class DiagramWriter {
public:
    explicit DiagramWriter(const Chart& chart) : chart_(chart), index_(chart) {}

    std::string dot() {
        line(0, "digraph chart {");
        line(1, "compound=true;");
        line(1, "node [shape=box, style=rounded];");
        dotChildren(0);
        for (int state = 0; state < index_.size(); ++state)
            for (const int start : index_.initial(state))
                if (chart_.states[start].kind != StateKind::Initial) dotEdge(state, start, {}, true);
        forEachArrow(
            [&](int from, int to, const ChartTransition& arrow) { dotEdge(from, to, transitionLabel(arrow), false); });
        line(0, "}");
        return std::move(text_);
    }

    std::string mermaid() {
        line(0, "stateDiagram-v2");
        arrowsIn_.resize(index_.size());
        forEachArrow([&](int from, int to, const ChartTransition& arrow) {
            const std::string label = mermaidText(joinWords(transitionLabel(arrow)));
            // Mermaid moves a state into the last block that names it, unless that is the top one.
            const int above = index_.parent(from);
            const bool siblings = above == index_.parent(to) && chart_.states[above].kind != StateKind::Parallel;
            arrowsIn_[siblings ? above : 0].push_back(
                concat(node(from), " --> ", node(to), label.empty() ? "" : " : ", label));
        });
        mermaidChildren(0);
        return std::move(text_);
    }

private:
    void line(int depth, const std::string& text) {
        text_.append(4 * static_cast<std::size_t>(depth), ' ').append(text) += '\n';
    }

    template <typename Visit>
    void forEachArrow(const Visit& visit) const {
        for (const ChartTransition& transition : chart_.transitions)
            for (const int target : index_.find(transition.targets))
                if (const int source = index_.find(transition.source); source > 0) visit(source, target, transition);
    }

    bool isCluster(int state) const { return state > 0 && !index_.children(state).empty(); }

    /// An edge needs a node at each end, so a cluster has a point inside, which is also its initial marker.
    void dotChildren(int parent) {
        const int depth = index_.depth(parent) + 1;
        const auto& starts = index_.initial(parent);
        const bool marks = !starts.empty() && chart_.states[starts[0]].kind != StateKind::Initial;
        line(depth, concat(node(parent), " [shape=point, style=", marks ? "filled" : "invis", "];"));
        for (const int child : index_.children(parent)) {
            const ChartState& state = chart_.states[child];
            std::vector<std::string> lines = stateDetails(chart_, index_, child);
            lines.insert(lines.begin(), title(state));
            if (isCluster(child)) {
                line(depth, concat("subgraph cluster_", node(child), " {"));
                line(depth + 1,
                     concat(dotLabel(lines), "; style=", state.kind == StateKind::Parallel ? "dashed;" : "rounded;"));
                dotChildren(child);
                line(depth, "}");
                continue;
            }
            const char* shape = state.kind == StateKind::Final     ? ", peripheries=2"
                                : state.kind == StateKind::Initial ? ", shape=point"
                                : isHistory(state.kind)            ? ", shape=ellipse"
                                                                   : "";
            line(depth, concat(node(child), " [", dotLabel(lines), shape, "];"));
        }
    }

    void dotEdge(int from, int to, const std::vector<std::string>& label, bool marker) {
        std::string attributes = dotLabel(label);
        const int top = index_.commonAncestor(from, to);
        if (!marker && isCluster(from) && from != top) attributes += ", ltail=cluster_" + node(from);
        if (isCluster(to) && to != top) attributes += ", lhead=cluster_" + node(to);
        line(1, concat(node(from), " -> ", node(to), " [", attributes, "];"));
    }

    void mermaidChildren(int parent) {
        const int depth = index_.depth(parent) + 1;
        for (const int child : index_.children(parent)) {
            if (chart_.states[parent].kind == StateKind::Parallel && child != parent + 1) line(depth, "--");
            line(depth, concat("state \"", mermaidText(title(chart_.states[child])), "\" as ", node(child),
                               isCluster(child) ? " {" : ""));
            if (isCluster(child)) {
                mermaidChildren(child);
                line(depth, "}");
            }
            if (chart_.states[child].kind == StateKind::Final) line(depth, node(child) + " --> [*]");
        }
        for (int start : index_.initial(parent)) {
            while (index_.parent(start) != parent)
                start = index_.parent(start);
            line(depth, "[*] --> " + node(start));
        }
        for (const std::string& arrow : arrowsIn_[parent])
            line(depth, arrow);
    }

    const Chart& chart_;
    ChartIndex index_;
    std::vector<std::vector<std::string>> arrowsIn_;
    std::string text_;
};

} // namespace

std::string writeDot(const Chart& chart) {
    return DiagramWriter(chart).dot();
}

std::string writeMermaid(const Chart& chart) {
    return DiagramWriter(chart).mermaid();
}

std::vector<std::string> diagramLosses(const Chart& chart) {
    std::vector<std::string> losses{"what it takes to run the chart, such as long guards and actions in full"};
    bool data = false;
    visitOwnElements(chart, [&](const Markup& element) { data |= element.name == "data"; });
    if (data) losses.emplace_back("variables");
    if (!chart.lamps.empty()) losses.emplace_back("lamps");
    return losses;
}

Export toScxml(const Chart& chart) {
    Export exported{writeScxml(chart)};
    if (!chart.files.empty())
        exported.losses.emplace_back(
            "the files that the chart names in a way that other tools read, so keep them beside it");
    return exported;
}

Export toDot(const Chart& chart) {
    Export exported{writeDot(chart), diagramLosses(chart)};
    exported.losses.emplace_back("the states' places");
    return exported;
}

Export toMermaid(const Chart& chart) {
    Export exported{writeMermaid(chart), diagramLosses(chart)};
    exported.losses.emplace_back("the states' places, and the actions written inside them");
    if (std::ranges::any_of(chart.states, isHistory, &ChartState::kind))
        exported.losses.emplace_back("history states, which become states titled H");
    return exported;
}

Export exportFirstChart(const Scenario& scenario, Export (*write)(const Chart&)) {
    Export exported = write(scenario.charts.front());
    for (std::size_t i = 1; i < scenario.charts.size(); ++i)
        exported.losses.push_back(concat("more than one chart, so ", titleOf(scenario.charts[i]), " is left out"));
    if (scenario != Scenario{.workspace = scenario.workspace, .charts = scenario.charts})
        exported.losses.emplace_back("the rest of the scenario, such as its notes, map and scripts");
    return exported;
}

} // namespace gridwright
