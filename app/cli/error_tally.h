// Collects a run's errors, so that one which repeats is shown once.
#pragma once

#include <gridwright/world/state/ids.h>

#include <map>
#include <string>
#include <vector>

namespace gridwright::cli {

class ErrorTally {
public:
    void add(const std::string& message, Tick tick = 0);

    /// The errors up to the end of tick `last`, in the order in which they first came, as in "cause (12 times)".
    std::vector<std::string> lines(Tick last = 0) const;

    /// Roughly the memory that it takes.
    std::size_t bytes() const { return bytes_; }

private:
    struct Entry {
        std::size_t order = 0;
        std::vector<std::pair<Tick, std::int64_t>> countsByTick;
    };

    std::map<std::string, Entry> entries_;
    std::size_t bytes_ = 0;
};

} // namespace gridwright::cli
