#include "app/cli/error_tally.h"

#include <gridwright/world/state/history.h>

namespace gridwright::cli {

void ErrorTally::add(const std::string& message, Tick tick) {
    const auto [entry, added] = entries_.try_emplace(message, Entry{entries_.size()});
    if (added) bytes_ += sizeof(*entry) + message.size();
    auto& counts = entry->second.countsByTick;
    if (added || counts.back().first != tick) {
        counts.emplace_back(tick, 0);
        bytes_ += sizeof(counts.back());
    }
    ++counts.back().second;
}

std::vector<std::string> ErrorTally::lines(Tick last) const {
    std::vector<std::string> lines(entries_.size());
    for (const auto& [message, entry] : entries_) {
        std::int64_t total = 0;
        for (const auto& [tick, count] : entry.countsByTick)
            total += tick <= last ? count : 0;
        if (total > 0) lines[entry.order] = withCount(message, total);
    }
    std::erase(lines, "");
    return lines;
}

} // namespace gridwright::cli
