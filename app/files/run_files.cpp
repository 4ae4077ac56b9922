#include "app/files/run_files.h"

#include "app/files/disk.h"
#include "app/files/formats.h"
#include "app/files/streamed_files.h"

#include <gridwright/io/save_game.h>

#include <QFile>
#include <QJsonDocument>

namespace gridwright {
namespace {

Result<OpenedRun> openSaveGame(const QString& path, std::size_t budget) {
    const auto bytes = readFile(path);
    if (!bytes) return bytes.error();
    const auto saved = readSave({bytes->constData(), static_cast<std::size_t>(bytes->size())});
    if (!saved) return inFile(path, saved.error());
    OpenedRun run{Timeline(startOf(saved->simulation()), budget)};
    for (const Input& input : saved->pendingInputs())
        if (const Status taken = run.timeline.act(input); !taken) return inFile(path, taken.error());
    return run;
}

Result<OpenedRun> openRecording(const QString& path, std::size_t budget, Progress& progress) {
    const auto file = std::make_shared<RecordingFile>(path);
    auto entries = file->readFirst(progress);
    if (!entries) return entries.error();
    OpenedRun run{Timeline(std::get<recorded::Start>(entries->front()), budget), file};
    for (RecordingEntry& entry : std::span(*entries).subspan(1))
        if (const Status taken = run.timeline.append(std::move(entry)); !taken) return inFile(path, taken.error());
    return run;
}

} // namespace

bool isRunFile(const QString& path) {
    return hasSuffix(path, recordingSuffix) || hasSuffix(path, saveGameSuffix);
}

Result<std::vector<RecordingEntry>> RecordingFile::readMore(Progress& progress) {
    constexpr qint64 pieceBytes = 1 << 20;
    constexpr qint64 markBytes = 4;
    QFile file(path_);
    if (const Status opened = openToRead(file); !opened) return inFile(path_, opened.error());
    if (!file.seek(taken_ - tail_.size()) || file.read(tail_.size()) != tail_) {
        *this = RecordingFile(path_);
        replaced_ = true;
        file.seek(0);
    }
    // Only up to its present size, or a fast game would keep this going.
    const qint64 size = file.size();
    std::vector<RecordingEntry> entries;
    while (size >= markBytes && taken_ < size && !reader_.error() &&
           progress.report(static_cast<double>(taken_), static_cast<double>(size))) {
        const QByteArray piece = file.read(pieceBytes);
        if (file.error() != QFile::NoError)
            return inFile(path_, {"cannot read it: " + file.errorString().toStdString()});
        if (piece.isEmpty()) break;
        std::ranges::move(take(piece), std::back_inserter(entries));
    }
    if (!progress.cancelled()) std::ranges::move(takeLastLine(), std::back_inserter(entries));
    return entries;
}

Result<std::vector<RecordingEntry>> RecordingFile::readFirst(Progress& progress) {
    auto entries = readMore(progress);
    if (!entries || !entries->empty()) return entries;
    return damage().value_or(inFile(
        path_, {endsInMidLine() ? "it was cut short in its first line, so it has nothing to replay" : "it is empty"}));
}

std::vector<RecordingEntry> RecordingFile::take(const QByteArray& bytes) {
    constexpr qsizetype tailBytes = 4096;
    // PowerShell's `>` writes UTF-16.
    if (const auto marked = taken_ == 0 ? QStringConverter::encodingForData(bytes) : std::nullopt;
        marked && marked != QStringConverter::Utf8)
        decoder_.emplace(*marked);
    taken_ += bytes.size();
    tail_ = (tail_ + bytes.right(tailBytes)).right(tailBytes);
    QByteArray text = decoder_ ? QString((*decoder_)(bytes)).toUtf8() : bytes;
    if (const qsizetype end = text.lastIndexOf('\n'); end < 0) {
        lastLine_ += text;
    } else {
        lastLine_ = text.sliced(end + 1);
        if (std::exchange(endedEarly_, false)) text.remove(text.indexOf('\n'), 1); // So that no line counts twice.
    }
    return reader_.read({text.constData(), static_cast<std::size_t>(text.size())});
}

/// Some text editors drop a file's last line end. A line that is whole without it is taken.
std::vector<RecordingEntry> RecordingFile::takeLastLine() {
    if (!endsInMidLine() || QJsonDocument::fromJson(lastLine_).isNull()) return {};
    lastLine_.clear();
    endedEarly_ = true;
    return reader_.read("\n");
}

std::optional<Error> RecordingFile::damage() const {
    return reader_.error() ? std::optional(inFile(path_, *reader_.error())) : std::nullopt;
}

Result<OpenedRun> openRun(const QString& path, std::size_t budget, Progress& progress) try {
    return hasSuffix(path, saveGameSuffix) ? openSaveGame(path, budget) : openRecording(path, budget, progress);
} catch (const std::bad_alloc&) {
    return inFile(path, {"there is not enough memory to open it"});
}

Status writeRecording(const Timeline& timeline, const QString& path, Progress& progress) {
    return writeFiles({path}, [&](QIODevice& file) -> Status {
        std::optional<Error> failure;
        const auto write = [&](std::string_view line) {
            if (const auto size = static_cast<qint64>(line.size()); !failure && file.write(line.data(), size) != size)
                failure = Error{"cannot write it: " + file.errorString().toStdString()};
        };
        if (!timeline.record(recordTo(write), &progress)) return Error{"not written, because it was cancelled"};
        return failure ? Status(*failure) : Status();
    });
}

} // namespace gridwright
