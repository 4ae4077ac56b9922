#include <gridwright/chart/model/chart_markup.h>

#include <gridwright/base/text.h>
#include <gridwright/chart/model/chart_index.h>

#include <cmath>
#include <map>
#include <unordered_set>
#include <utility>

namespace gridwright {
namespace {

constexpr std::string_view timerPrefix = "gridwright-after-";
constexpr const char* idAttribute = "gridwright:id";
constexpr const char* lampElement = "gridwright:lamp";
constexpr const char* fileElement = "gridwright:file";
constexpr std::array<std::pair<std::string_view, std::string_view>, 2> knownPrefixes{
    {{"qt", "http://www.qt.io/2015/02/scxml-ext"}, {"gridwright", "urn:gridwright:chart"}}};

/// QtScxml ignores a delay that has a fraction.
void useWholeMilliseconds(std::vector<Markup>& nodes) {
    visitElements(nodes, [](Markup& element) {
        if (element.name == "send")
            if (const auto delay = parseDelay(element.attributes["delay"]))
                element.attributes.set("delay", concat(delay->count(), "ms"));
        return !holdsValue(element) || element.child("scxml");
    });
}

std::optional<StateKind> stateKindOf(const Markup& element) {
    for (const StateKind kind :
         {StateKind::State, StateKind::Parallel, StateKind::Final, StateKind::Initial, StateKind::ShallowHistory})
        if (element.is(elementName(kind))) return kind;
    return std::nullopt;
}

/// Qt Creator writes "x;y;left;top;width;height": an origin, from the parent's origin, and a rectangle around it.
std::optional<std::array<int, 6>> parseGeometry(std::string text) {
    std::ranges::replace(text, ';', ' ');
    const std::vector<std::string> fields = splitWords(text);
    std::array<int, 6> numbers{};
    if (fields.size() != numbers.size()) return std::nullopt;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto number = parseNumber<double>(fields[i]);
        if (!number || !(std::abs(*number) <= maxChartCoordinate)) return std::nullopt;
        numbers[i] = static_cast<int>(std::lround(*number));
    }
    if (numbers[4] <= 0 || numbers[5] <= 0) return std::nullopt;
    return numbers;
}

/// Ids count up in document order, so a file states only those that break the sequence.
class IdSequence {
public:
    std::uint32_t read(MarkupAttributes& attributes) {
        const auto stated = parseNumber<std::int32_t>(attributes.take(idAttribute));
        last_ = stated.value_or(0) > 0 ? *stated : last_ + 1;
        if (used_.contains(last_)) last_ = highest_ + 1;
        used_.insert(last_);
        highest_ = std::max(highest_, last_);
        return last_;
    }

    void write(std::uint32_t id, MarkupAttributes& attributes) {
        if (id != last_ + 1) attributes.set(idAttribute, concat(id));
        last_ = id;
    }

private:
    std::uint32_t last_ = 0;
    std::uint32_t highest_ = 0;
    std::unordered_set<std::uint32_t> used_;
};

class Reader {
public:
    Result<Chart> read(Markup root) {
        chart_.states.clear();
        chart_.name = root.attributes.take("name");
        root.attributes.take("xmlns");
        root.attributes.take("version");
        for (const auto& [prefix, uri] : knownPrefixes)
            if (const std::string name = concat("xmlns:", prefix); root.attributes[name] == uri)
                root.attributes.take(name);
        useWholeMilliseconds(root.children);
        if (const Status status = readState(root, {.kind = StateKind::Root}, {}, 0); !status) return status.error();
        return std::move(chart_);
    }

private:
    /// `parentOrigin` is where Qt Creator's origin lies in the parent's rectangle.
    Status readState(Markup& element, ChartState state, ChartPoint parentOrigin, int depth) {
        if (depth > maxChartDepth)
            return Error{concat("states are nested more than ", maxChartDepth, " deep"), element.line.number};
        if (std::ssize(chart_.states) > maxChartStates)
            return Error{concat("the chart has more than ", maxChartStates, " states"), element.line.number};
        MarkupAttributes& attributes = element.attributes;
        state.id = {stateIds_.read(attributes)};
        state.line = element.line;
        if (state.kind != StateKind::Root) state.name = trimmed(attributes.take("id"));
        if (state.kind == StateKind::Root || state.kind == StateKind::State)
            state.initial = splitWords(attributes.take("initial"));
        if (isHistory(state.kind) && (attributes["type"] == "deep" || attributes["type"] == "shallow"))
            state.kind = attributes.take("type") == "deep" ? StateKind::DeepHistory : StateKind::ShallowHistory;
        state.attributes = std::move(attributes);
        const ChartPoint origin = depth == 0 ? ChartPoint{} : takeGeometry(element, state, parentOrigin);

        std::vector<std::pair<Markup*, ChartState>> children;
        std::vector<std::string> comments;
        const std::size_t firstTransition = chart_.transitions.size();
        for (Markup& node : element.children) {
            if (node.kind == Markup::Kind::Comment) {
                comments.push_back(std::move(node.text));
            } else if (const auto kind = stateKindOf(node)) {
                children.emplace_back(
                    &node,
                    ChartState{.parent = state.id, .kind = *kind, .commentsBefore = std::exchange(comments, {})});
            } else if (node.is("transition")) {
                readTransition(node, state.id, std::exchange(comments, {}));
            } else if (depth > 0 || !readExtension(node)) {
                for (std::string& comment : std::exchange(comments, {}))
                    state.content.push_back(Markup::comment(std::move(comment)));
                state.content.push_back(std::move(node));
            }
        }
        state.commentsAtEnd = std::move(comments);
        recogniseTimers(state, std::span(chart_.transitions).subspan(firstTransition));
        joinStrayText(state.content);
        chart_.states.push_back(std::move(state));
        for (auto& [node, child] : children)
            if (Status status = readState(*node, std::move(child), origin, depth + 1); !status) return status;
        return {};
    }

    static ChartPoint takeGeometry(Markup& element, ChartState& state, ChartPoint parentOrigin) {
        const auto info = std::ranges::find_if(element.children, isEditorInfo);
        if (info == element.children.end()) return {};
        const auto geometry = parseGeometry(std::string(info->attributes["geometry"]));
        // The writer replaces these attributes, so they are dropped even if they cannot be parsed.
        for (Markup& node : element.children)
            if (isEditorInfo(node)) {
                node.attributes.take("geometry");
                node.attributes.take("scenegeometry");
            }
        std::erase(element.children, Markup::element(editorInfo));
        if (!geometry) return {};
        const auto [x, y, left, top, width, height] = *geometry;
        state.bounds = {parentOrigin.x + x + left, parentOrigin.y + y + top, width, height};
        return {-left, -top};
    }

    void readTransition(Markup& element, StateId source, std::vector<std::string> comments) {
        MarkupAttributes& attributes = element.attributes;
        ChartTransition transition{.id = {transitionIds_.read(attributes)},
                                   .source = source,
                                   .targets = splitWords(attributes.take("target")),
                                   .events = splitWords(attributes.take("event")),
                                   .condition = attributes.take("cond"),
                                   .actions = std::move(element.children),
                                   .commentsBefore = std::move(comments),
                                   .line = element.line};
        if (attributes["type"] == "internal" || attributes["type"] == "external")
            transition.internal = attributes.take("type") == "internal";
        transition.attributes = std::move(attributes);
        chart_.transitions.push_back(std::move(transition));
    }

    /// The only action of a `tag` handler, if it is a `kind` element with no children and this many attributes.
    static const Markup* soleAction(const Markup& handler, std::string_view tag, std::string_view kind,
                                    int attributes) {
        if (!handler.is(tag) || handler.children.size() != 1) return nullptr;
        const Markup& action = handler.children[0];
        return action.is(kind) && action.children.empty() && std::ssize(action.attributes.items) == attributes
                   ? &action
                   : nullptr;
    }

    /// Turns the markup of `TimerMarkup` back into `after`. Other editors reorder attributes, so each is compared by
    /// name.
    static void recogniseTimers(ChartState& state, std::span<ChartTransition> transitions) {
        std::map<std::string_view, Markup*> entries;
        std::map<std::string_view, Markup*> exits;
        for (Markup& node : state.content) {
            if (const Markup* send = soleAction(node, "onentry", "send", 3))
                entries.emplace(send->attributes["id"], &node);
            if (const Markup* cancel = soleAction(node, "onexit", "cancel", 1))
                exits.emplace(cancel->attributes["sendid"], &node);
        }
        for (ChartTransition& transition : transitions) {
            if (transition.events.size() != 1 || !isTimerEvent(transition.events[0])) continue;
            const auto entry = entries.extract(transition.events[0]);
            const auto exit = exits.extract(transition.events[0]);
            if (!entry || !exit) continue;
            const MarkupAttributes& send = entry.mapped()->children[0].attributes;
            if (send["event"] == transition.events[0]) transition.after = parseDelay(send["delay"]);
            if (!transition.after) continue;
            transition.events.clear();
            *entry.mapped() = *exit.mapped() = {};
        }
        std::erase(state.content, Markup());
        // A comment that stood before a timer's handlers is written just before the transitions.
        std::vector<std::string> comments;
        for (; !state.content.empty() && state.content.back().kind == Markup::Kind::Comment; state.content.pop_back())
            comments.push_back(std::move(state.content.back().text));
        if (comments.empty()) return;
        std::vector<std::string>& before = transitions.front().commentsBefore;
        before.insert(before.begin(), comments.rbegin(), comments.rend());
    }

    /// Joins adjacent text nodes. They would be written side by side, and so read back as one.
    static void joinStrayText(std::vector<Markup>& content) {
        std::vector<Markup> joined;
        for (Markup& node : content) {
            const bool isText = node.kind == Markup::Kind::Text;
            if (isText && !joined.empty() && joined.back().kind == Markup::Kind::Text)
                joined.back().text += node.text;
            else
                joined.push_back(std::move(node));
        }
        content = std::move(joined);
    }

    bool readExtension(Markup& node) {
        MarkupAttributes& attributes = node.attributes;
        if (node.name == lampElement)
            chart_.lamps.push_back({attributes.take("label"), attributes.take("expr"), attributes.take("colour"),
                                    attributes.take("group")});
        else if (node.name == fileElement)
            chart_.files.push_back({attributes.take("path"), node.innerText()});
        else
            return false;
        return true;
    }

    Chart chart_;
    IdSequence stateIds_;
    IdSequence transitionIds_;
};

/// How many levels of elements there are.
int depthOf(const std::vector<Markup>& nodes) {
    int deepest = 0;
    for (const Markup& node : nodes)
        if (node.kind == Markup::Kind::Element) deepest = std::max(deepest, 1 + depthOf(node.children));
    return deepest;
}

bool usesPrefix(const Markup& node, const std::string& prefix) {
    const auto named = [&](const auto& thing) { return thing.name.starts_with(prefix); };
    return named(node) || std::ranges::any_of(node.attributes.items, named) ||
           std::ranges::any_of(node.children, [&](const Markup& child) { return usesPrefix(child, prefix); });
}

class Writer {
public:
    explicit Writer(const Chart& chart) : chart_(chart), index_(chart) {}

    Markup write() {
        Markup root = writeState(0, {});
        MarkupAttributes head{{{"xmlns", std::string(scxmlNamespace)}}};
        for (const auto& [prefix, uri] : knownPrefixes)
            if (const std::string name = concat("xmlns:", prefix);
                !root.attributes.has(name) && usesPrefix(root, concat(prefix, ':')))
                head.set(name, std::string(uri));
        head.set("version", "1.0");
        setUnlessEmpty(head, "name", chart_.name);
        root.attributes.items.insert(root.attributes.items.begin(), head.items.begin(), head.items.end());
        useWholeMilliseconds(root.children);
        return root;
    }

private:
    static void setUnlessEmpty(MarkupAttributes& attributes, std::string_view name, std::string value) {
        if (!value.empty()) attributes.set(name, std::move(value));
    }

    static void addRest(MarkupAttributes& attributes, const MarkupAttributes& rest) {
        for (const auto& [name, value] : rest.items)
            if (!attributes.has(name)) attributes.set(name, value);
    }

    static void addComments(Markup& element, const std::vector<std::string>& comments) {
        for (const std::string& comment : comments)
            element.children.push_back(Markup::comment(comment));
    }

    /// `corner` is the parent's top left in the scene.
    Markup writeState(int position, ChartPoint corner) {
        const ChartState& state = chart_.states[position];
        Markup element = Markup::element(std::string(elementName(state.kind)));
        setUnlessEmpty(element.attributes, "id", state.name);
        setUnlessEmpty(element.attributes, "initial", joinWords(state.initial));
        if (state.kind == StateKind::DeepHistory) element.attributes.set("type", "deep");
        addRest(element.attributes, state.attributes);
        stateIds_.write(state.id.value, element.attributes);

        if (position == 0) writeExtensions(element);
        for (const int transition : index_.transitionsFrom(position))
            if (chart_.transitions[transition].after) {
                TimerMarkup timer(chart_.transitions[transition]);
                element.children.push_back(std::move(timer.onEntry));
                element.children.push_back(std::move(timer.onExit));
            }
        element.children.insert(element.children.end(), state.content.begin(), state.content.end());
        if (state.bounds && position > 0) {
            corner = {corner.x + state.bounds->x, corner.y + state.bounds->y};
            writeGeometry(element, position, corner);
        }
        for (const int transition : index_.transitionsFrom(position)) {
            addComments(element, chart_.transitions[transition].commentsBefore);
            element.children.push_back(writeTransition(chart_.transitions[transition]));
        }
        for (const int child : index_.children(position)) {
            addComments(element, chart_.states[child].commentsBefore);
            element.children.push_back(writeState(child, corner));
        }
        addComments(element, state.commentsAtEnd);
        return element;
    }

    /// Each origin is its state's centre, as it is for a state that Qt Creator has just made.
    void writeGeometry(Markup& element, int position, ChartPoint corner) const {
        const ChartRect own = *chart_.states[position].bounds;
        const int above = index_.parent(position);
        const ChartRect parent = above == 0 ? ChartRect{} : chart_.states[above].bounds.value_or(ChartRect{});
        auto info = std::ranges::find_if(element.children, isEditorInfo);
        if (info == element.children.end())
            info = element.children.insert(element.children.begin(), Markup::element(editorInfo));
        const int halfWidth = own.width / 2;
        const int halfHeight = own.height / 2;
        const std::string size = concat(';', own.width, ';', own.height);
        info->attributes.take("geometry");
        info->attributes.take("scenegeometry");
        info->attributes.set("geometry",
                             concat(own.centre().x - parent.width / 2, ';', own.centre().y - parent.height / 2, ';',
                                    -halfWidth, ';', -halfHeight, size));
        info->attributes.set("scenegeometry", concat(corner.x + halfWidth, ';', corner.y + halfHeight, ';', corner.x,
                                                     ';', corner.y, size));
    }

    Markup writeTransition(const ChartTransition& transition) {
        Markup element = Markup::element("transition", {}, transition.actions);
        setUnlessEmpty(element.attributes, "event",
                       transition.after ? TimerMarkup(transition).event : joinWords(transition.events));
        setUnlessEmpty(element.attributes, "cond", transition.condition);
        setUnlessEmpty(element.attributes, "target", joinWords(transition.targets));
        if (transition.internal) element.attributes.set("type", "internal");
        addRest(element.attributes, transition.attributes);
        transitionIds_.write(transition.id.value, element.attributes);
        return element;
    }

    void writeExtensions(Markup& root) const {
        for (const ChartLamp& lamp : chart_.lamps) {
            root.children.push_back(Markup::element(
                lampElement, {{"label", lamp.label}, {"expr", lamp.expression}, {"colour", lamp.colour}}));
            setUnlessEmpty(root.children.back().attributes, "group", lamp.group);
        }
        for (const ChartFile& file : chart_.files)
            root.children.push_back(Markup::element(fileElement, {{"path", file.path}}, {Markup::textNode(file.text)}));
    }

    const Chart& chart_;
    ChartIndex index_;
    IdSequence stateIds_;
    IdSequence transitionIds_;
};

} // namespace

TimerMarkup::TimerMarkup(const ChartTransition& transition)
    : event(concat(timerPrefix, transition.id.value)),
      onEntry(Markup::element(
          "onentry", {},
          {Markup::element("send",
                           {{"event", event}, {"id", event}, {"delay", concat(transition.after->count(), "ms")}})})),
      onExit(Markup::element("onexit", {}, {Markup::element("cancel", {{"sendid", event}})})) {}

bool isAutomaticEvent(std::string_view event) {
    return isTimerEvent(event) || matchesEvent("done.state", event) || matchesEvent("done.invoke", event) ||
           matchesEvent("error", event);
}

bool isTimerEvent(std::string_view event) {
    return event.starts_with(timerPrefix);
}

bool isDrawnPart(const Markup& element) {
    return stateKindOf(element) || element.is("transition");
}

std::string_view elementName(StateKind kind) {
    constexpr std::array<std::string_view, 7> names{"scxml",   "state",   "parallel", "final",
                                                    "initial", "history", "history"};
    return names[static_cast<std::size_t>(kind)];
}

Result<Chart> chartFromMarkup(Markup root) {
    if (root.name != "scxml")
        return Error{concat("the root element is <", root.name, ">, not <scxml>"), root.line.number};
    return Reader().read(std::move(root));
}

Status checkMarkupDepth(const Chart& chart) {
    const ChartIndex index(chart);
    for (int position = 0; position < index.size(); ++position) {
        int below = depthOf(chart.states[position].content);
        for (const int own : index.transitionsFrom(position))
            below = std::max(below, 1 + depthOf(chart.transitions[own].actions));
        if (index.depth(position) + below > maxMarkupDepth)
            return Error{concat("a chart's elements nest at most ", maxMarkupDepth, " deep, with its states")};
    }
    return {};
}

Markup chartToMarkup(const Chart& chart) {
    return Writer(chart).write();
}

} // namespace gridwright
