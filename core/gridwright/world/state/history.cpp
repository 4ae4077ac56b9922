#include <gridwright/world/state/history.h>

#include <gridwright/base/hash.h>
#include <gridwright/base/text.h>

namespace gridwright {
namespace {

std::uint64_t tallyKey(const LogEntry& error) {
    Hasher hasher;
    hasher.add(error.item.id, error.subject, error.text, error.line, error.column);
    return hasher.digest();
}

} // namespace

std::string withCount(std::string text, std::int64_t count) {
    if (count != 1) text += concat(" (", count, " times)");
    return text;
}

void shortenText(std::string& text) {
    if (text.size() <= History::maxTextBytes) return;
    std::size_t end = History::maxTextBytes;
    while (end > 0 && (text[end] & 0xc0) == 0x80) // Not in the middle of a character.
        --end;
    text = text.substr(0, end) + "...";
}

void History::addAgentEntry(AgentEntry entry) {
    shortenText(entry.text);
    agents.add(std::move(entry));
}

void History::addCensus(Census sample) {
    censusBytes_ +=
        sample.states.size() * sizeof(Census::StateCount) + sample.readings.size() * sizeof(Census::Reading);
    census.add(std::move(sample));
}

void History::addChartEntry(ChartEntry entry) {
    shortenText(entry.note.text);
    (entry.chart.agent ? brains : charts).add(std::move(entry));
}

std::int64_t History::countOf(const LogEntry& entry) const {
    const auto tally = entry.kind == LogKind::Error ? tallies_.find(tallyKey(entry)) : tallies_.end();
    return tally == tallies_.end() ? 1 : tally->second.count;
}

std::optional<Error> History::latestErrorIn(ItemRef item) const {
    for (std::size_t i = errors.size(); item && i-- > 0;)
        if (errors[i].item == item) return errors[i].diagnostic().error();
    return std::nullopt;
}

void History::addToLog(LogEntry entry) {
    shortenText(entry.text);
    if (entry.kind == LogKind::Error) {
        Tally& tally = tallies_[tallyKey(entry)];
        if (++tally.count == 1) {
            if (errors.size() == errors.limit) tallies_.erase(tallyKey(errors[0]));
            errors.add(entry);
        } else if (log.total() - tally.logged < log.limit) {
            return; // The log still has it.
        }
        tally.logged = log.total() + 1;
    }
    textBytes_ += entry.subject.size() + entry.text.size();
    log.add(std::move(entry));
}

std::size_t History::bytesSince(const History& earlier) const {
    const std::size_t meanText = textBytes_ / std::max<std::size_t>(log.total(), 1);
    const std::size_t meanCensus = censusBytes_ / std::max<std::size_t>(census.total(), 1);
    constexpr std::size_t usualText = 64;
    constexpr std::size_t tallyBytes = 64;
    return tallies_.size() * tallyBytes + agents.bytesSince(earlier.agents, sizeof(AgentEntry) + usualText) +
           census.bytesSince(earlier.census, sizeof(Census) + meanCensus) +
           sounds.bytesSince(earlier.sounds, sizeof(Sound)) + times.bytesSince(earlier.times, sizeof(SystemTimes)) +
           log.bytesSince(earlier.log, sizeof(LogEntry) + meanText) +
           errors.bytesSince(earlier.errors, sizeof(LogEntry) + meanText) +
           ticks.bytesSince(earlier.ticks, sizeof(TickSample)) +
           firings.bytesSince(earlier.firings, sizeof(NamedFiring)) +
           charts.bytesSince(earlier.charts, sizeof(ChartEntry)) +
           brains.bytesSince(earlier.brains, sizeof(ChartEntry));
}

} // namespace gridwright
