// A run's recent log, errors and events. Each copy of the run has its own, so it is correct after any rewind.
#pragma once

#include <gridwright/base/diagnostic.h>
#include <gridwright/base/uniform_grid.h>
#include <gridwright/chart/model/chart.h>
#include <gridwright/chart/runtime/chart_note.h>
#include <gridwright/scenario/systems.h>
#include <gridwright/time/duration.h>
#include <gridwright/world/state/ids.h>

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace gridwright {

/// Keeps the last `Limit` entries. Copies share all but the newest few, so a copy is cheap.
template <typename Entry, std::size_t Limit, std::size_t BlockSize = 128>
class RecentEntries {
public:
    static constexpr std::size_t limit = Limit;

    void add(Entry entry) {
        newest_.push_back(std::move(entry));
        ++total_;
        if (newest_.size() < BlockSize) return;
        blocks_.push_back(std::make_shared<const std::vector<Entry>>(std::move(newest_)));
        newest_.clear();
        if ((blocks_.size() - 1) * BlockSize >= Limit) blocks_.erase(blocks_.begin());
    }

    std::size_t size() const { return std::min(total_, Limit); }
    bool empty() const { return total_ == 0; }

    /// How many were ever added. Entry `i` is number `total() - size() + i` of them.
    std::size_t total() const { return total_; }

    /// The oldest is first.
    const Entry& operator[](std::size_t index) const {
        const std::size_t shared = blocks_.size() * BlockSize;
        index += shared + newest_.size() - size();
        return index < shared ? (*blocks_[index / BlockSize])[index % BlockSize] : newest_[index - shared];
    }

    const Entry& back() const { return (*this)[size() - 1]; }

    /// The memory that an earlier copy does not share, with `bytes` for each entry.
    std::size_t bytesSince(const RecentEntries& earlier, std::size_t bytes) const {
        return (std::min(total_ - earlier.total_, Limit) + newest_.size()) * bytes +
               blocks_.size() * sizeof(blocks_[0]);
    }

private:
    std::vector<std::shared_ptr<const std::vector<Entry>>> blocks_;
    std::vector<Entry> newest_;
    std::size_t total_ = 0;
};

/// What a tick did with the work that did not fit in its budget.
enum class Overrun : std::uint8_t {
    None,
    PutOff,  ///< The rest of the work keeps its order, and goes first in the next tick.
    Dropped, ///< The run would never catch up, so the rest of the work is dropped with an error.
};

enum class LogKind : std::uint8_t { Log, Posted, Queued, Cached, Error, World };

/// A line from `log()`, a message, an error, or a change to the world: to a door, a cell or an object, or the game's
/// end.
struct LogEntry {
    Tick tick = 0;
    Duration time{}; ///< Unscaled.
    LogKind kind = LogKind::Log;
    std::string subject; ///< A message's name, the title of the program that failed, or the change.
    std::string text;    ///< The line, the payload or the cause.
    int line = 0;        ///< The place of an error, when it has one.
    int column = 0;
    ItemRef item; ///< The item that failed.

    // For an error.
    Diagnostic diagnostic() const {
        return {.message = text, .item = item, .title = subject, .line = line, .column = column};
    }
    std::string describe() const { return diagnostic().describe(); }

    bool operator==(const LogEntry&) const = default;
};

/// The scheduler's counts of tasks in one tick.
struct TickSample {
    Tick tick = 0;
    Duration time{}; ///< Unscaled.
    std::uint32_t firings = 0;
    std::uint32_t front = 0;   ///< As the merge found it.
    std::uint32_t back = 0;    ///< At the end of the tick.
    std::uint32_t garbage = 0; ///< As the sweep found it.

    bool operator==(const TickSample&) const = default;
};

/// One firing of a named task.
struct NamedFiring {
    Tick tick = 0;
    Duration time{}; ///< Unscaled.
    std::string task;
};

/// One thing that a chart did, or did not do.
struct ChartEntry {
    Moment moment;
    Duration time{}; ///< Unscaled.
    ChartRef chart;
    ChartNote note;
    bool byTimer = false; ///< It followed from one of the chart's timers.

    bool operator==(const ChartEntry&) const = default;
};

enum class AgentEntryKind : std::uint8_t { Life, Transition, Message, Order, Path, Stat, Ability, World };
inline constexpr std::array<std::string_view, 8> agentEntryKindNames{"life", "transition", "message", "order",
                                                                     "path", "stat",       "ability", "world"};

struct AgentEntry {
    Moment moment;
    Duration time{}; ///< Unscaled.
    AgentId agent;
    AgentEntryKind kind = AgentEntryKind::Life;
    std::string text;
    std::string cause;            ///< In the history itself, empty for the agent's own chart.
    std::size_t brainEntries = 0; ///< `History::brains.total()` at the time, by which the two lists are merged.

    bool operator==(const AgentEntry&) const = default;
};

/// Counts of the agents, for the plots. One is taken every `interval` ticks.
struct Census {
    static constexpr Tick interval = 15;

    /// How many agents have this as their first active atomic state.
    struct StateCount {
        Id<Chart> chart;
        StateId state;
        std::uint32_t agents = 0;
    };

    /// A stat or a variable of a traced agent.
    struct Reading {
        AgentId agent;
        std::uint32_t name = 0; ///< Its hash.
        float value = 0;
    };

    Tick tick = 0;
    Duration time{}; ///< Unscaled.
    std::uint32_t agents = 0;
    std::uint32_t projectiles = 0;
    std::uint32_t projectilesMade = 0; ///< The objects in the pool.
    std::vector<StateCount> states;
    std::vector<Reading> readings;
};

struct Sound {
    std::string name;
    Point position;
    AgentId agent;
    Duration time{}; ///< Unscaled.
};

/// The wall time of one tick's systems, with all the scripts and charts that each set off. A replay measures anew.
struct SystemTimes {
    Tick tick = 0;
    /// In the order of `systemNames`.
    std::array<float, systemNames.size()> microseconds{};
    /// The agents and boxes that senses and triggers examined. Unlike a time, it does not depend on the machine.
    std::uint64_t examined = 0;
};

using ChartEntries = RecentEntries<ChartEntry, 50'000>;

struct History {
    /// A longer text is cut short here. `Watch::onLog` gets it whole.
    static constexpr std::size_t maxTextBytes = 1000;

    /// A repeated error is stored once, at its first occurrence. `countOf` gives the number of times.
    RecentEntries<LogEntry, 10'000> log;
    RecentEntries<LogEntry, 1000> errors; ///< Also in the log, where a flood of messages may push them out.
    RecentEntries<TickSample, 36'000> ticks;
    RecentEntries<NamedFiring, 10'000> firings;
    ChartEntries charts;
    ChartEntries brains; ///< The agents' charts, kept apart so that a crowd does not push the others out.
    RecentEntries<AgentEntry, 50'000> agents;
    RecentEntries<Census, 2400, 8> census;
    RecentEntries<Sound, 1000, 16> sounds;
    RecentEntries<SystemTimes, 3600> times; ///< Only in a scenario that has agent types.

    const ChartEntries& entriesOf(ChartRef chart) const { return chart.agent ? brains : charts; }

    /// How often the error has happened. 1 for any other entry, and for one that has left `errors`.
    std::int64_t countOf(const LogEntry& entry) const;

    /// The newest of `errors` that is about the item.
    std::optional<Error> latestErrorIn(ItemRef item) const;

    void addToLog(LogEntry entry);
    void addChartEntry(ChartEntry entry);
    void addAgentEntry(AgentEntry entry);
    void addCensus(Census sample);

    /// An estimate of the memory that an earlier copy does not share.
    std::size_t bytesSince(const History& earlier) const;

private:
    struct Tally {
        std::int64_t count = 0;
        std::size_t logged = 0; ///< The log's total, once the error was added to it.
    };

    std::map<std::uint64_t, Tally> tallies_; ///< For each of `errors`, by a hash of its place and its text.
    std::size_t textBytes_ = 0;
    std::size_t censusBytes_ = 0;
};

/// The text, with "(12 times)" after it unless `count` is 1.
std::string withCount(std::string text, std::int64_t count);

/// Cuts a text to about `History::maxTextBytes`.
void shortenText(std::string& text);

} // namespace gridwright
