// The state of running charts. As in the SCXML standard, a session is one running instance of a chart. All of this is
// plain data, which refers to the VM and to timers by number.
#pragma once

#include <gridwright/chart/runtime/chart_instance.h>
#include <gridwright/chart/runtime/compiled_chart.h>
#include <gridwright/script/vm.h>
#include <gridwright/time/scheduler.h>

#include <deque>
#include <set>
#include <tuple>
#include <utility>

namespace gridwright {

namespace chart_tables {

/// A pool whose items keep their index and their address while others are added and released.
template <typename Item>
class Slots {
public:
    /// A reused item is not reset, so that its vectors keep their capacity.
    int acquire() {
        if (free_.empty()) {
            items_.emplace_back();
            return size() - 1;
        }
        const int slot = free_.back();
        free_.pop_back();
        return slot;
    }

    void release(int slot) { free_.push_back(slot); }
    void clear() {
        items_.clear();
        free_.clear();
    }
    int size() const { return static_cast<int>(items_.size()); }
    Item& operator[](int slot) { return items_[slot]; }
    const Item& operator[](int slot) const { return items_[slot]; }

private:
    friend struct gridwright::Persistence;

    std::deque<Item> items_;
    std::vector<int> free_;
};

struct Event {
    enum class Type : std::uint8_t { External, Internal, Platform };

    ChartEventId id = unknownEvent;
    Type type = Type::External;
    int sendId = none; ///< In `sendIds`.
    ChartInstance origin;
    /// A script object with any `name`, `sendid`, `invokeid` and `data` that the fields above cannot hold.
    script::Root details;
};

class EventQueue {
public:
    bool empty() const { return events_.empty(); }
    std::span<const Event> events() const { return std::span(events_).subspan(head_); }
    void push(const Event& event) { events_.push_back(event); }

    Event pop() {
        const Event event = events_[head_++];
        if (2 * head_ >= events_.size()) {
            events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(head_));
            head_ = 0;
        }
        return event;
    }

private:
    std::vector<Event> events_;
    std::size_t head_ = 0;
};

struct Invocation {
    int state = 0;
    int position = 0; ///< Among the state's invokes.
    ChartInstance child;
    std::string id;
};

/// The parts of a session that are allocated on demand, so that an idle session of a small chart stays tiny.
struct SessionExtras {
    EventQueue internal;
    EventQueue external;
    std::vector<Word> words;
    std::vector<int> statesToInvoke;
    std::vector<Invocation> invocations;
    ChartInstance parent;
    script::Root arguments; ///< The values that the parent passed.
    int delayedCount = 0;   ///< Kept only in a large chart, which always has its extras.
    std::string haltReason;

    bool unused() const {
        return internal.empty() && external.empty() && words.empty() && statesToInvoke.empty() && invocations.empty() &&
               !parent && haltReason.empty();
    }
};

struct DelayedEvent {
    Event event;
    ChartInstance sender; ///< None in a free slot.
    ChartInstance receiver;
    TaskHandle timer;
    // The delayed events of one sender form a doubly linked list of slots.
    int older = none;
    int newer = none;
};

struct Session {
    std::array<Word, 2> words{}; ///< The active set, history and bound data, unless they need `SessionExtras`.
    ChartInstance self;
    script::Scope scope;
    int extras = none;
    int delayed = none; ///< The latest of its delayed events.
    std::uint32_t machine : 24 = 0;
    ChartStatus status : 8 = ChartStatus::Gone;
};

struct Sessions {
    CompiledChartPtr chart;
    std::vector<script::ProgramId> programs; ///< For each of the chart's codes.
    std::optional<script::Scope> outerScope;
    bool bindsEvent = false;
    std::optional<int> missingDataFunction;
    Slots<Session> all;
    Slots<SessionExtras> extrasPool;
    Slots<DelayedEvent> delayed;
    /// The delayed events of large charts that have an id: the sender's serial, a hash of the id, and the slot.
    std::set<std::tuple<std::uint32_t, std::uint64_t, int>> delayedById;
    std::uint32_t created = 0;
    std::uint64_t generatedIds = 0;

    ChartInstance create(int machine);
    const Session* find(ChartInstance instance) const {
        const bool known = instance && static_cast<int>(instance.slot) < all.size();
        const Session* session = known ? &all[instance.slot] : nullptr;
        return session && session->self == instance ? session : nullptr;
    }
    Session* find(ChartInstance instance) { return const_cast<Session*>(std::as_const(*this).find(instance)); }

    const Machine& machineOf(const Session& session) const { return chart->machines[session.machine]; }
    /// Allocates them if the session has none.
    SessionExtras& extrasOf(Session& session);
    const SessionExtras& extrasOrEmpty(const Session& session) const;
    void releaseUnusedExtras(Session& session);

    const Word* wordsOf(const Session& session) const {
        return machineOf(session).totalWords <= std::ssize(session.words) ? session.words.data()
                                                                          : extrasPool[session.extras].words.data();
    }
    Word* wordsOf(Session& session) { return const_cast<Word*>(wordsOf(std::as_const(session))); }

    /// In document order.
    std::vector<int> activeStates(const Session& session) const;
    /// A session's family: itself and all that it has invoked, directly or not, with parents first.
    std::vector<ChartInstance> family(ChartInstance instance) const;
    /// Follows the invoking parents up to the session that has none.
    ChartInstance rootOf(ChartInstance instance) const;

    Event makeEvent(script::Vm& vm, std::string_view name, script::Value data = {}) const;
    std::string nameOf(const script::Vm& vm, const Event& event) const;
    void hash(Hasher& hasher) const;
};

script::Value detailOf(const script::Vm& vm, const Event& event, std::string_view key);
void setDetail(script::Vm& vm, Event& event, std::string_view key, script::Value value);

} // namespace chart_tables
} // namespace gridwright
