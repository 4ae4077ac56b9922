// Recordings and save games on disk. Both open as a run that is ready to replay or to go on.
#pragma once

#include <gridwright/io/recording_file.h>

#include <QString>
#include <QStringDecoder>

namespace gridwright {

inline constexpr QLatin1StringView recordingSuffix("gwrun");
inline constexpr QLatin1StringView saveGameSuffix("gwsave");

/// Whether the extension is that of a recording or a save game.
bool isRunFile(const QString& path);

/// Reads a recording, and then whatever a game adds to it. Errors name the file.
class RecordingFile {
public:
    explicit RecordingFile(QString path) : path_(std::move(path)) {}

    /// The entries that the file has gained. If it was replaced or truncated, they are those of the new file, and so
    /// begin with a `recorded::Start`. After a cancelled call, the next one goes on from where that stopped.
    Result<std::vector<RecordingEntry>> readMore(Progress& progress);

    /// All entries so far. It fails if there is none.
    Result<std::vector<RecordingEntry>> readFirst(Progress& progress);

    /// The line at which reading has stopped for good.
    std::optional<Error> damage() const;
    /// Whether the file has ever lost what was read of it.
    bool wasReplaced() const { return replaced_; }
    bool endsInMidLine() const { return reader_.endsInMidLine(); }

private:
    std::vector<RecordingEntry> take(const QByteArray& bytes);
    std::vector<RecordingEntry> takeLastLine();

    QString path_;
    RecordingReader reader_;
    std::optional<QStringDecoder> decoder_; ///< For a file that is not in UTF-8.
    QByteArray lastLine_;                   ///< The text after the last line end.
    bool endedEarly_ = false;               ///< The reader has had a line end that the file has yet to give.
    bool replaced_ = false;
    qint64 taken_ = 0;
    QByteArray tail_; ///< The last bytes that were taken. While the file still has them, it is the same recording.
};

struct OpenedRun {
    Timeline timeline;                   ///< At its first tick.
    std::shared_ptr<RecordingFile> file; ///< Null for a save game.
};

/// Opens a recording as far as it can be read, or a save game. `budget` is for the timeline's keyframes.
Result<OpenedRun> openRun(const QString& path, std::size_t budget, Progress& progress);

/// Writes the run with its snapshots, in one step as `writeFile` does. If it is cancelled, nothing is written.
Status writeRecording(const Timeline& timeline, const QString& path, Progress& progress);

} // namespace gridwright
