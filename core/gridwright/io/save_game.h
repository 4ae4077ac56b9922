// Save games: a run, with its scenario, to bytes and back. docs/recordings.md describes the format.
#pragma once

#include <gridwright/world/hosted_run.h>

namespace gridwright {

inline constexpr int saveFormatVersion = 1;
/// Of a save game once it is unpacked.
inline constexpr std::size_t maxSaveBytes = std::size_t{256} << 20;

/// Fails in the middle of a tick, and after a tick that put off work.
Result<std::string> writeSave(const HostedRun& run);

/// The run goes on to the same hashes as the one that was saved. Its history is empty, and the game must define its
/// functions again.
Result<HostedRun> readSave(std::string_view bytes);

} // namespace gridwright
