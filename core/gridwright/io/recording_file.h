// The .gwrun file: a line of JSON for each entry of a recording. docs/recordings.md describes the format.
#pragma once

#include <gridwright/world/timeline.h>

namespace gridwright {

inline constexpr int recordingFormatVersion = 1;

/// A recorder that hands `write` each entry's line. Flush each one, and a crash loses nothing.
Recorder recordTo(std::function<void(std::string_view)> write);

/// Reads a file in pieces of any size, so that it can follow one that is still being written.
class RecordingReader {
public:
    static constexpr std::size_t maxLineBytes = std::size_t{512} << 20;
    /// Over nine days, at 60 ticks a second.
    static constexpr Tick maxTicks = 50'000'000;

    RecordingReader();
    RecordingReader(RecordingReader&& other) noexcept;
    RecordingReader& operator=(RecordingReader&& other) noexcept;
    ~RecordingReader();

    /// Takes the file's next bytes, and gives the entries of the lines that they complete. The file's first entry is a
    /// `recorded::Start`. It stops before a line that it cannot read, and takes no more after that.
    std::vector<RecordingEntry> read(std::string_view bytes);

    /// Why it stopped, with the line.
    const std::optional<Error>& error() const;
    /// Whether the bytes so far end in the middle of a line.
    bool endsInMidLine() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// As the lines of a recording after its first.
std::string writePlaythrough(const Playthrough& played);
/// An error has the line.
Result<Playthrough> readPlaythrough(std::string_view text);

/// Those of the scenario's kept runs, in order.
std::vector<Result<Playthrough>> playthroughsOf(const Scenario& scenario);

struct OpenedRecording {
    Timeline timeline; ///< At its first tick.
    /// Set if the file was cut short or damaged after its first line. The timeline has all that came before.
    std::optional<Error> cutShort;
};

/// Reads a whole file.
Result<OpenedRecording> readRecording(std::string_view text);

} // namespace gridwright
