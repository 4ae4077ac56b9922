// Turns an idle chart into a few bytes and back, so that a search can keep millions of its states.
#pragma once

#include <gridwright/chart/runtime/chart_runtime.h>
#include <gridwright/script/packer.h>

namespace gridwright {

/// The bytes hold the active states, history, variables, invoked charts and delayed events, but not when those are due.
/// Two charts that would go on alike give the same bytes.
class ChartPacker {
public:
    /// The runtime must have one instance, which has started.
    ChartPacker(ChartRuntime& runtime, script::Vm& vm);

    /// Replaces `bytes`. The chart must be idle, and not halted.
    void pack(std::string& bytes);
    /// The timers of the delayed events that were last packed, in the order of the bytes.
    const std::vector<TaskHandle>& timers() const { return timers_; }
    /// Delayed event `i` of the bytes gets the token `i`, and a timer whose serial is `i + 1`. No timer is started.
    void unpack(std::string_view bytes);
    std::size_t textLength() const { return variables_.textLength(); }

private:
    void packSession(const chart_tables::Session& session, std::string& bytes);
    void packDelayed(std::string& bytes);
    void unpackSession(chart_tables::Session& session, std::string_view& bytes);
    void dropAllButTheRoot();

    chart_tables::Sessions& sessions_;
    script::Vm& vm_;
    script::Packer variables_;
    bool idsShow_; ///< Whether code can read the numbers of sessions and sends, which otherwise are left out.
    std::vector<std::vector<chart_tables::Word>> masks_; ///< For each machine, the bits of its words that matter.

    // These carry nothing from one call to the next.
    std::vector<ChartInstance> family_;
    std::vector<script::Scope> scopes_;
    std::vector<script::Value> details_;
    std::vector<std::pair<std::array<int, 5>, int>> delayed_; ///< What each is, and its slot.
    std::vector<TaskHandle> timers_;
};

/// Whether the chart's code may read that field of `_event`.
bool readsEventField(const CompiledChart& chart, std::string_view field);

} // namespace gridwright
