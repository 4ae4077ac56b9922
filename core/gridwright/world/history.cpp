#include <gridwright/world/history.h>

namespace gridwright {

void History::addToLog(LogEntry entry) {
    if (entry.text.size() > maxTextBytes) {
        std::size_t end = maxTextBytes;
        while (end > 0 && (entry.text[end] & 0xc0) == 0x80) // Not in the middle of a character.
            --end;
        entry.text = entry.text.substr(0, end) + "...";
    }
    textBytes_ += entry.subject.size() + entry.text.size();
    if (entry.kind == LogKind::Error) errors.add(entry);
    log.add(std::move(entry));
}

std::size_t History::bytesSince(const History& earlier) const {
    const std::size_t meanText = textBytes_ / std::max<std::size_t>(log.total(), 1);
    return log.bytesSince(earlier.log, sizeof(LogEntry) + meanText) +
           errors.bytesSince(earlier.errors, sizeof(LogEntry) + meanText) +
           ticks.bytesSince(earlier.ticks, sizeof(TickSample)) +
           firings.bytesSince(earlier.firings, sizeof(NamedFiring));
}

} // namespace gridwright
