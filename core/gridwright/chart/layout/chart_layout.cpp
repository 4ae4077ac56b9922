#include <gridwright/chart/layout/chart_layout.h>

#include <gridwright/chart/model/chart_text.h>

#include <cmath>
#include <limits>
#include <utility>

namespace gridwright {
namespace {

constexpr int padding = 40;
constexpr double screenAspect = 1.6;

int roundedUp(int length) {
    return (length + chartGridPitch - 1) / chartGridPitch * chartGridPitch;
}

/// Rounds up to two grid steps, so that half of it is on the grid too and centred states line up.
int roundedUpEvenly(int length) {
    return 2 * roundedUp((length + 1) / 2);
}

/// A state among its siblings, with its own and its descendants' transitions.
struct Node {
    ChartRect box;
    std::vector<int> successors; ///< States.
    ChartPoint largestLabel;     ///< The size of the largest label on an arrow that starts or ends here.
    int arrows = 0;
    bool ranked = false;
    bool leavesParent = false;

    ChartPoint gap() const {
        if (arrows == 0) return {20, 20};
        const int lanes = 10 * std::min(arrows, 6);
        return {roundedUp(std::max(largestLabel.x, 20) + 30 + lanes / 2), roundedUp(largestLabel.y + 30 + lanes)};
    }
};

using Layers = std::vector<std::vector<int>>;

/// Layers are placed left to right, or top to bottom. After `layersPerBand` of them, a new band runs the other way.
struct Flow {
    bool downward = false;
    int layersPerBand = 1;

    ChartPoint oriented(ChartPoint point) const { return downward ? ChartPoint{point.y, point.x} : point; }
};

class Layout {
public:
    Layout(Chart& chart, const ChartFont& font) : chart_(chart), font_(font), index_(chart), nodes_(index_.size()) {
        for (const ChartTransition& transition : chart.transitions)
            for (const int target : index_.find(transition.targets))
                addArrow(index_.find(transition.source), target, font.measure(transitionLabel(transition)));
    }

    void run() {
        for (int state = index_.size() - 1; state >= 0; --state)
            layOut(state);
    }

private:
    void addArrow(int source, int target, ChartRect label) {
        const int top = index_.commonAncestor(source, target);
        const auto climb = [&](int state) {
            Node& end = nodes_[state];
            if (state != top || source == target) {
                end.largestLabel = {std::max(end.largestLabel.x, label.width),
                                    std::max(end.largestLabel.y, label.height)};
                ++end.arrows;
            }
            end.leavesParent |= source == target || (state != top && (source == top || target == top));
            for (; state != top && index_.parent(state) != top; state = index_.parent(state))
                ++nodes_[index_.parent(state)].arrows;
            return state;
        };
        const int from = climb(source);
        const int to = climb(target);
        if (from != top && to != top) nodes_[from].successors.push_back(to);
    }

    /// Breadth first from the initial state, which keeps a state's successors together and most arrows short.
    Layers findLayers(int parent, std::vector<int> starts) {
        const std::size_t maxPerLayer = std::max<std::size_t>(3, std::lround(std::sqrt(starts.size())));
        if (!index_.initial(parent).empty()) {
            int first = index_.initial(parent)[0];
            while (index_.parent(first) != parent)
                first = index_.parent(first);
            starts.insert(starts.begin(), first);
        }
        Layers layers;
        const auto claim = [&](int state) {
            return !chart_.states[state].bounds && !std::exchange(nodes_[state].ranked, true);
        };
        for (const int start : starts) {
            if (!claim(start)) continue;
            for (std::vector<int> rank{start}; !rank.empty();) {
                for (std::size_t i = 0; i < rank.size(); ++i) {
                    if (i % maxPerLayer == 0) layers.emplace_back();
                    layers.back().push_back(rank[i]);
                }
                for (const int state : std::exchange(rank, {}))
                    std::ranges::copy_if(nodes_[state].successors, std::back_inserter(rank), claim);
            }
        }
        return layers;
    }

    /// Sets each node's position, and gives the size of the whole.
    ChartPoint arrange(const Layers& layers, Flow flow) {
        const int count = static_cast<int>(layers.size());
        const auto sizeOf = [&](int state) {
            return flow.oriented({nodes_[state].box.width, nodes_[state].box.height});
        };
        const auto gapOf = [&](int state) { return flow.oriented(nodes_[state].gap()); };
        const auto gapBetween = [&](int a, int b) { return std::max(gapOf(a).y, gapOf(b).y); };
        // Here x runs along the flow, and y across it.
        std::vector<ChartPoint> sizes(count);
        std::vector<ChartPoint> gaps(count);
        for (int i = 0; i < count; ++i)
            for (std::size_t k = 0; k < layers[i].size(); ++k) {
                const int state = layers[i][k];
                sizes[i].x = std::max(sizes[i].x, sizeOf(state).x);
                sizes[i].y += sizeOf(state).y + (k > 0 ? gapBetween(state, layers[i][k - 1]) : 0);
                gaps[i] = {std::max(gaps[i].x, gapOf(state).x), std::max(gaps[i].y, gapOf(state).y)};
            }

        ChartPoint whole;
        std::vector<ChartPoint> corners(count);
        for (int first = 0, bandGap = 0; first < count; first += flow.layersPerBand) {
            const int last = std::min(first + flow.layersPerBand, count);
            int along = 0;
            int thickness = 0;
            int gap = 0;
            for (int i = first; i < last; ++i) {
                corners[i].x = along + (i > first ? std::max(gaps[i].x, gaps[i - 1].x) : 0);
                along = corners[i].x + sizes[i].x;
                thickness = std::max(thickness, sizes[i].y);
                gap = std::max(gap, gaps[i].y);
            }
            whole.y += first > 0 ? std::max(gap, bandGap) : 0;
            for (int i = first; i < last; ++i)
                corners[i].y = whole.y + (hasArrows_ ? roundedUp((thickness - sizes[i].y) / 2) : 0);
            whole = {std::max(whole.x, along), whole.y + thickness};
            bandGap = gap;
        }

        for (int i = 0; i < count; ++i) {
            const bool backward = hasArrows_ && i / flow.layersPerBand % 2 == 1;
            ChartPoint at{backward ? whole.x - corners[i].x - sizes[i].x : corners[i].x, corners[i].y};
            for (std::size_t k = 0; k < layers[i].size(); ++k) {
                const int state = layers[i][k];
                at.y += k > 0 ? gapBetween(state, layers[i][k - 1]) : 0;
                const ChartPoint corner = flow.oriented({at.x + (sizes[i].x - sizeOf(state).x) / 2, at.y});
                nodes_[state].box.x = corner.x;
                nodes_[state].box.y = corner.y;
                at.y += sizeOf(state).y;
            }
        }
        return flow.oriented(whole);
    }

    /// Tries flows of many shapes, and keeps the one that is small, fits a screen and has short arrows.
    ChartPoint arrangeBest(const Layers& layers) {
        const int count = static_cast<int>(layers.size());
        Flow best;
        double lowest = std::numeric_limits<double>::max();
        for (const bool downward : {false, true})
            for (int perBand = count; perBand > 0; perBand -= 1 + perBand / 8) {
                const ChartPoint size = arrange(layers, {downward, perBand});
                const double score = std::max(size.x / screenAspect, 1.0 * size.y) + std::sqrt(1.0 * size.x * size.y) +
                                     2 * meanArrowLength(layers);
                if (score < lowest) best = {downward, perBand};
                lowest = std::min(lowest, score);
            }
        return arrange(layers, best);
    }

    double meanArrowLength(const Layers& layers) const {
        double total = 0;
        int count = 0;
        for (const auto& layer : layers)
            for (const int state : layer)
                for (const int next : nodes_[state].successors) {
                    const ChartPoint from = nodes_[state].box.centre();
                    const ChartPoint to = nodes_[next].box.centre();
                    total += std::abs(from.x - to.x) + std::abs(from.y - to.y);
                    ++count;
                }
        return total / std::max(count, 1);
    }

    /// The room for a state's own text, and for the arrows that end on it.
    ChartRect ownSize(int state) const {
        if (isPseudoState(chart_.states[state].kind)) return {0, 0, 40, 40};
        std::vector<std::string> lines = stateDetails(chart_, index_, state);
        lines.push_back(describeState(chart_.states[state]));
        const ChartRect text = font_.measure(lines);
        return {0, 0, roundedUpEvenly(std::max(text.width + 30, 80)), roundedUp(text.height + 14)};
    }

    /// Places the children that have no bounds, and sizes the state to hold them.
    void layOut(int state) {
        ChartRect size = state == 0 ? ChartRect{} : ownSize(state);
        std::vector<int> unplaced;
        ChartPoint corner{padding, size.height + 20};
        ChartPoint margin{chart_.states[state].kind == StateKind::Parallel ? 20 : padding, 20};
        hasArrows_ = false;
        for (const int child : index_.children(state)) {
            if (const auto& bounds = chart_.states[child].bounds) {
                corner.y = std::max(corner.y, roundedUp(bounds->bottom()) + padding);
                size = size.united({0, 0, bounds->right() + padding, bounds->bottom() + padding});
                continue;
            }
            unplaced.push_back(child);
            const Node& node = nodes_[child];
            hasArrows_ |= !node.successors.empty();

            if (node.arrows > 0)
                margin.y = std::max(margin.y, node.leavesParent ? node.gap().y : roundedUp(node.largestLabel.y + 10));
        }
        if (!unplaced.empty()) {
            const ChartPoint inner = arrangeBest(findLayers(state, unplaced));
            for (const int child : unplaced) {
                // A label stands beside an arrow that leaves from about the middle.
                const int middle = nodes_[child].box.centre().x;
                margin.x = std::max(margin.x,
                                    roundedUp(nodes_[child].largestLabel.x + 30 - std::min(middle, inner.x - middle)));
            }
            corner = {margin.x, corner.y + margin.y - 20};
            for (const int child : unplaced)
                chart_.states[child].bounds = nodes_[child].box.moved(corner);
            size = size.united({0, 0, inner.x + 2 * margin.x, corner.y + inner.y + margin.y});
        } else if (index_.children(state).empty()) {
            size.height = std::max(size.height, std::clamp(10 * nodes_[state].arrows, 40, 120));
        }
        nodes_[state].box = {0, 0, roundedUpEvenly(size.width), roundedUpEvenly(size.height)};
        if (auto& bounds = chart_.states[state].bounds; bounds && !unplaced.empty())
            bounds = bounds->united({bounds->x, bounds->y, size.width, size.height});
    }

    Chart& chart_;
    const ChartFont& font_;
    ChartIndex index_;
    std::vector<Node> nodes_;
    bool hasArrows_ = false; ///< Whether arrows join the siblings being arranged. If not, they go in plain rows.
};

} // namespace

ChartRect ChartFont::measure(const std::vector<std::string>& lines) const {
    int width = 0;
    for (const std::string& line : lines)
        width = std::max(width, textWidth ? textWidth(line) : 7 * countCharacters(line));
    return {0, 0, width, lineHeight * static_cast<int>(lines.size())};
}

void layOutChart(Chart& chart, const ChartFont& font) {
    for (ChartState& state : chart.states)
        state.bounds.reset();
    // Bends, and Qt Creator's notes on corners and label positions, would no longer fit.
    for (ChartTransition& transition : chart.transitions) {
        setBend(transition, std::nullopt);
        std::erase_if(transition.actions, isEditorInfo);
    }
    Layout(chart, font).run();
}

void completeLayout(Chart& chart, const ChartFont& font) {
    const auto placed = [](const ChartState& state) { return state.bounds.has_value(); };
    if (!std::all_of(chart.states.begin() + 1, chart.states.end(), placed)) Layout(chart, font).run();
}

std::vector<ChartRect> sceneBounds(const Chart& chart) {
    const ChartIndex index(chart);
    std::vector<ChartRect> scene(index.size());
    for (int i = 1; i < index.size(); ++i)
        scene[i] = chart.states[i].bounds.value_or(ChartRect{}).moved(scene[index.parent(i)].topLeft());
    return scene;
}

ChartRect sceneBounds(const Chart& chart, StateId state) {
    return sceneBounds(chart)[std::max(ChartIndex(chart).find(state), 0)];
}

ChartRect withChildMargins(ChartRect child) {
    return {child.x - 10, child.y - 30, child.width + 20, child.height + 40};
}

void growAncestors(Chart& chart, const std::vector<StateId>& states) {
    const ChartIndex index(chart);
    std::vector<bool> changed(index.size());
    for (const StateId state : states)
        changed[std::max(index.find(state), 0)] = true;
    for (int parent = index.size() - 1; parent > 0; --parent) {
        auto& outer = chart.states[parent].bounds;
        if (!outer) continue;
        ChartRect needed{0, 0, outer->width, outer->height};
        for (const int child : index.children(parent))
            if (const auto& box = chart.states[child].bounds; box && changed[child]) {
                needed = needed.united(withChildMargins(*box));
                changed[parent] = true;
            }
        outer = needed.moved(outer->topLeft());
        for (const int child : index.children(parent))
            if (auto& box = chart.states[child].bounds) box = box->relativeTo(needed.topLeft());
    }
}

} // namespace gridwright
