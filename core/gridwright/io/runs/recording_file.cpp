#include <gridwright/io/recording_file.h>

#include <gridwright/base/overloaded.h>
#include <gridwright/io/lines.h>
#include <gridwright/io/runs/persistence.h>

namespace gridwright {
namespace {

/// What one line of a recording leaves for the next, when writing and when reading.
class RecordingLines {
public:
    nlohmann::json write(RecordingEntry entry) {
        nlohmann::json json;
        Archive archive(json);
        describeEntry(archive, entry);
        // These say what a line is, so they are there even if they are zero.
        std::visit(Overloaded{[&](const recorded::Start&) { json["gwrun"] = recordingFormatVersion; },
                              [&](const recorded::Ticks& ticks) { json["tick"] = ticks.last; },
                              [&](const recorded::Rewind& rewind) { json["rewind"] = rewind.tick; },
                              [](const recorded::Bookmark&) {}},
                   entry);
        return json;
    }

    RecordingEntry read(Archive& archive) {
        const nlohmann::json& line = archive.in();
        RecordingEntry entry;
        if (line.contains("gwrun") || !started_)
            checkFormat(archive, "gwrun", "recording", recordingFormatVersion);
        else if (line.contains("bookmark"))
            entry = recorded::Bookmark{};
        else if (line.contains("rewind"))
            entry = recorded::Rewind{};
        else if (line.contains("tick"))
            entry = recorded::Ticks{};
        else
            archive.fail("expected a tick, a bookmark or a rewind");
        describeEntry(archive, entry);
        return entry;
    }

    /// For lines that have no first one.
    void skipStart() { started_ = true; }

private:
    static constexpr std::size_t mostBookmarks = 10 * recorded::maxBookmarks;

    void describeEntry(Archive& archive, RecordingEntry& entry) {
        archive.plans = &plans_;
        std::visit([&](auto& kind) { describeLine(archive, kind); }, entry);
    }

    void describeLine(Archive& archive, recorded::Start& start) {
        archive.within("scenario", [&] { plans_.describeWhole(archive, start.plan); });
        archive.within("state", [&] {
            if (archive.reading() && archive.isPresent())
                start.state = std::make_shared<const Simulation>(Persistence::readRun(archive, start.plan));
            else if (start.state)
                Persistence::writeRun(archive, *start.state);
        });
        archive.require(++bookmarks_ <= mostBookmarks, "there are too many parts"); // Each part may become one.
        started_ = true;
        first_ = start.state ? start.state->tick() : 0;
        next_ = start.state ? first_ + 1 : 0;
        step_ = {};
    }

    void describeLine(Archive& archive, recorded::Ticks& ticks) {
        archive("tick", ticks.last);
        if (archive.reading() && ticks.last < next_) archive.fail(concat("tick ", ticks.last, " is out of order"));
        if (archive.reading() && ticks.last - first_ > RecordingReader::maxTicks)
            archive.fail(concat("a recording holds at most ", RecordingReader::maxTicks, " ticks"));
        // The step is there only when it changes.
        Duration step = ticks.step == step_ ? Duration{} : ticks.step;
        archive("step", step, Duration{}, maxStep);
        if (step > Duration{}) step_ = step;
        ticks.step = step_;
        archive("inputs", ticks.inputs);
        archive("answers", ticks.answers);
        const std::string hash = archive.pass("hash", ticks.hash ? hashText(*ticks.hash) : "");
        if (!hash.empty()) ticks.hash = parseHash(hash);
        archive.require(hash.empty() || ticks.hash, "the hash is not 16 hexadecimal digits");
        archive.require(ticks.last == 0 ? ticks.inputs.empty() : step_ > Duration{},
                        "each tick but tick 0 needs a step, and only those have inputs");
        next_ = ticks.last + 1;
    }

    void describeLine(Archive& archive, recorded::Rewind& rewind) {
        archive("rewind", rewind.tick, first_, next_ - 1);
        next_ = rewind.tick + 1;
    }

    void describeLine(Archive& archive, recorded::Bookmark& mark) {
        archive("bookmark", mark.name);
        archive("tick", mark.tick, first_, std::max(next_ - 1, first_));
        // A name that was taken has a number after it.
        archive.require(!trimmed(mark.name).empty() && mark.name.size() <= 2 * maxNameBytes,
                        "the name is empty or too long");
        archive.require(++bookmarks_ <= mostBookmarks, "there are too many bookmarks");
    }

    static std::optional<std::uint64_t> parseHash(std::string_view text) {
        std::uint64_t hash = 0;
        const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), hash, 16);
        return text.size() == 16 && end == text.data() + text.size() ? std::optional(hash) : std::nullopt;
    }

    PlanCodec plans_;
    bool started_ = false;
    Tick first_ = 0;
    Tick next_ = 0;
    Duration step_{};
    std::size_t bookmarks_ = 0;
};

} // namespace

Recorder recordTo(std::function<void(std::string_view)> write) {
    return [lines = std::make_shared<RecordingLines>(), out = std::move(write)](const RecordingEntry& entry) {
        out(jsonLine(lines->write(entry)));
    };
}

std::string writePlaythrough(const Playthrough& played) {
    RecordingLines lines;
    std::string text;
    for (const recorded::Ticks& ticks : played)
        text += jsonLine(lines.write(ticks));
    return std::string(trimmed(text));
}

Result<Playthrough> readPlaythrough(std::string_view text) {
    RecordingLines entries;
    entries.skipStart();
    Playthrough played;
    const auto take = [&](Archive& archive) {
        RecordingEntry entry = entries.read(archive);
        auto* ticks = std::get_if<recorded::Ticks>(&entry);
        const auto isEdit = [](const Input& input) { return std::holds_alternative<Revise>(input); };
        if (!ticks || std::ranges::any_of(ticks->inputs, isEdit)) archive.fail("expected a tick that has no edit");
        ticks->hash.reset();
        played.push_back(std::move(*ticks));
    };
    for (Lines lines(text); const auto line = lines.next();)
        if (const Status taken = trimmed(*line).empty() ? Status() : readArchive(*line, take); !taken)
            return lines.error(taken.error().message, taken.error().column);
    return played;
}

std::vector<Result<Playthrough>> playthroughsOf(const Scenario& scenario) {
    std::vector<Result<Playthrough>> played;
    played.reserve(scenario.testing.tests.size());
    for (const KeptRun& test : scenario.testing.tests)
        played.push_back(readPlaythrough(test.inputs));
    return played;
}

struct RecordingReader::State {
    RecordingLines lines;
    std::string unfinished;
    int line = 1;
    std::optional<Error> error;
};

RecordingReader::RecordingReader() : state_(std::make_unique<State>()) {}
RecordingReader::RecordingReader(RecordingReader&& other) noexcept = default;
RecordingReader& RecordingReader::operator=(RecordingReader&& other) noexcept = default;
RecordingReader::~RecordingReader() = default;

std::vector<RecordingEntry> RecordingReader::read(std::string_view bytes) {
    std::vector<RecordingEntry> entries;
    State& state = *state_;
    while (!state.error) {
        const std::size_t end = bytes.find('\n');
        if (state.unfinished.size() + std::min(end, bytes.size()) > maxLineBytes) {
            state.error = Error{concat("a line may have at most ", maxLineBytes >> 20, " MiB"), state.line};
            break;
        }
        state.unfinished += bytes.substr(0, end);
        if (end == std::string_view::npos) break;
        bytes.remove_prefix(end + 1);
        if (!trimmed(state.unfinished).empty())
            if (const Status taken = readArchive(
                    state.unfinished, [&](Archive& archive) { entries.push_back(state.lines.read(archive)); });
                !taken)
                state.error = Error{taken.error().message, state.line, taken.error().column};
        state.unfinished.clear();
        state.line += state.line < INT32_MAX;
    }
    return entries;
}

const std::optional<Error>& RecordingReader::error() const {
    return state_->error;
}

bool RecordingReader::endsInMidLine() const {
    return !trimmed(state_->unfinished).empty();
}

Result<OpenedRecording> readRecording(std::string_view text) {
    constexpr std::size_t piece = std::size_t{1} << 20; // So that few entries wait at a time.
    RecordingReader reader;
    std::optional<Timeline> timeline;
    const auto take = [&](std::string_view bytes) {
        for (RecordingEntry& entry : reader.read(bytes))
            if (timeline)
                (void)timeline->append(std::move(entry)); // Nothing else has touched it.
            else
                timeline.emplace(std::get<recorded::Start>(entry));
    };
    for (std::size_t start = 0; start < text.size(); start += piece)
        take(text.substr(start, piece));
    const bool unfinished = !reader.error() && reader.endsInMidLine();
    take("\n");
    std::optional<Error> fault = reader.error();
    if (!timeline) return fault.value_or(Error{"not a Gridwright recording: it is empty"});
    if (fault && unfinished) fault = Error{"the file ends in the middle of this line", fault->line};
    return OpenedRecording{*std::move(timeline), fault};
}

} // namespace gridwright
