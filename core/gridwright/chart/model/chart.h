// A statechart as its author wrote it: a plain value that may have faults, and that loses nothing of an SCXML file.
#pragma once

#include <gridwright/base/id.h>
#include <gridwright/chart/model/markup.h>

#include <chrono>
#include <cstdint>

namespace gridwright {

inline constexpr int maxChartStates = 50'000;
inline constexpr int maxChartDepth = 100;
inline constexpr int maxChartCoordinate = 1'000'000;

struct ChartPoint {
    int x = 0;
    int y = 0;

    ChartPoint operator+(ChartPoint other) const { return {x + other.x, y + other.y}; }
    ChartPoint operator-(ChartPoint other) const { return {x - other.x, y - other.y}; }
    bool operator==(const ChartPoint&) const = default;
};

/// In pixels at 100% zoom.
struct ChartRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    int right() const { return x + width; }
    int bottom() const { return y + height; }
    ChartPoint topLeft() const { return {x, y}; }
    ChartPoint centre() const { return {x + width / 2, y + height / 2}; }
    ChartRect moved(ChartPoint by) const { return {x + by.x, y + by.y, width, height}; }
    /// The same rectangle, measured from `origin`.
    ChartRect relativeTo(ChartPoint origin) const { return moved({-origin.x, -origin.y}); }
    ChartRect grown(int by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
    ChartRect united(const ChartRect& other) const;
    bool contains(const ChartRect& other) const { return united(other) == *this; }
    /// The border counts as inside.
    bool containsPoint(ChartPoint point) const { return contains({point.x, point.y, 0, 0}); }
    bool overlaps(const ChartRect& other) const;

    bool operator==(const ChartRect&) const = default;
};

/// A `State` with children is compound. `Initial` is SCXML's `<initial>` element, whose one transition can have
/// actions.
enum class StateKind : std::uint8_t { Root, State, Parallel, Final, Initial, ShallowHistory, DeepHistory };

constexpr bool isHistory(StateKind kind) {
    return kind == StateKind::ShallowHistory || kind == StateKind::DeepHistory;
}

/// A pseudo-state only points at other states, and is never active.
constexpr bool isPseudoState(StateKind kind) {
    return kind == StateKind::Initial || isHistory(kind);
}

/// Whether a state of one kind may stand directly in a state of another.
bool canContain(StateKind parent, StateKind child);

struct ChartState;
struct ChartTransition;
using StateId = Id<ChartState>;
using TransitionId = Id<ChartTransition>;

/// A state of any kind. Its children are the states that name it as their `parent`.
struct ChartState {
    StateId id;
    StateId parent;
    StateKind kind = StateKind::State;
    std::string name;                 ///< SCXML's `id`.
    std::vector<std::string> initial; ///< Names. When empty, an `Initial` child decides, or else the first child.
    std::optional<ChartRect> bounds;  ///< From the parent's top left corner.
    /// `onentry`, `onexit`, `datamodel`, `invoke`, `donedata` and `script`, with comments and other tools' elements.
    std::vector<Markup> content;
    MarkupAttributes attributes; ///< Those that have no field above.
    std::vector<std::string> commentsBefore;
    std::vector<std::string> commentsAtEnd;
    SourceLine line;

    bool operator==(const ChartState&) const = default;
};

/// With no targets it only runs its actions. With no events and no delay it is taken as soon as its condition holds.
struct ChartTransition {
    TransitionId id;
    StateId source;
    std::vector<std::string> targets; ///< Names, which a faulty chart may lack.
    std::vector<std::string> events;  ///< Event descriptors.
    /// Instead of events: fires once the source has been active this long.
    std::optional<std::chrono::milliseconds> after;
    std::string condition; ///< An expression. Empty is always true.
    bool internal = false; ///< It does not exit its source, if the targets are inside that.
    std::vector<Markup> actions;
    MarkupAttributes attributes;
    std::vector<std::string> commentsBefore;
    SourceLine line;

    bool eventless() const { return events.empty() && !after; }
    bool operator==(const ChartTransition&) const = default;
};

/// The point through which an author has pulled the arrow, if any. It is relative to the source's top left corner, so
/// that it moves with the source.
std::optional<ChartPoint> bendOf(const ChartTransition& transition);
void setBend(ChartTransition& transition, std::optional<ChartPoint> bend);

/// The same in the scene, where the source stands at `source`.
std::optional<ChartPoint> bendInScene(const ChartTransition& transition, ChartRect source);

/// A light on the output panel, lit while its expression (usually a variable's name) is truthy.
struct ChartLamp {
    std::string label;
    std::string expression;
    std::string colour; ///< As "#rrggbb".
    std::string group;  ///< The lamps of a group share a housing.

    bool operator==(const ChartLamp&) const = default;
};

/// The copy of a file that a `src` names.
struct ChartFile {
    std::string path; ///< From the chart's folder.
    std::string text;
    std::optional<Markup> document; ///< The text's root element, if it is XML.

    bool operator==(const ChartFile&) const = default;
};

struct Chart {
    static constexpr std::string_view kind = "chart";
    static constexpr std::size_t limit = 1000; ///< In a scenario.

    Id<Chart> id; ///< Within a scenario. SCXML does not hold it.
    std::string name;
    /// In document order: the root first, and each state followed by its descendants.
    std::vector<ChartState> states{{.id = {1}, .kind = StateKind::Root, .attributes = {{{"datamodel", "ecmascript"}}}}};
    /// In the order of their sources, and then of priority.
    std::vector<ChartTransition> transitions;
    std::vector<ChartLamp> lamps;
    std::vector<ChartFile> files;
    std::vector<std::string> commentsAfter;
    HighestIds highestIds; ///< New states and transitions get higher ones. A scenario keeps it up to date.

    const ChartState& root() const { return states.front(); }
    /// The first state with this name, or null.
    const ChartState* stateNamed(std::string_view stateName) const;
    /// The embedded file with this path, or null.
    const ChartFile* file(std::string_view path) const;

    bool operator==(const Chart&) const = default;
};

/// Reads a CSS2 time such as "250ms" or ".5s", to the nearest millisecond.
std::optional<std::chrono::milliseconds> parseDelay(std::string_view text);

/// Whether an event descriptor, such as "door", "door.*" or "*", matches an event's name, such as "door.open".
bool matchesEvent(std::string_view descriptor, std::string_view event);

/// A descriptor without its optional ending: "door" for "door.*", and empty for "*".
std::string_view descriptorStem(std::string_view descriptor);

/// The path from the chart's folder that `src` means in the file `from`. Nothing, if it leads out of that folder.
std::optional<std::string> resolveSource(std::string_view src, std::string_view from = {});

} // namespace gridwright
