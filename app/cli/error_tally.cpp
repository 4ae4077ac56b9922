#include "app/cli/error_tally.h"

#include <gridwright/base/text.h>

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
        std::size_t total = 0;
        for (const auto& [tick, count] : entry.countsByTick)
            total += tick <= last ? count : 0;
        if (total > 0) lines[entry.order] = total == 1 ? message : concat(message, " (", total, " times)");
    }
    std::erase(lines, "");
    return lines;
}

} // namespace gridwright::cli
