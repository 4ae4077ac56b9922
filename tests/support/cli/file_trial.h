// What has to hold for any file at all. The fuzzer looks for one that breaks it, and a test replays what it has found.
#pragma once

#include <QString>

namespace gridwright::testing {

struct Trial {
    bool opened = false;
    std::string fault; ///< Empty when all is well.
};

/// A file is either refused with its name, or opens as a scenario that saves, opens again as the same, runs, and
/// rewinds to the same hashes. A `.js` file is a scenario's one script, and a `.trace.json` or `.trace.yaml` file a
/// search trace.
Trial tryFile(const QString& path);

} // namespace gridwright::testing
