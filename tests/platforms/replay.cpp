// Makes recordings and save games, and checks those that were made on another platform.
//
//     replay make FOLDER SCENARIO...    writes NAME.gwrun and NAME.gwsave for each
//     replay check FILE...              prints the hash that each of those reaches
#include <gridwright/base/text.h>
#include <gridwright/io/recording_file.h>
#include <gridwright/io/save_game.h>
#include <gridwright/io/scenario_json.h>
#include <gridwright/world/agents/agent_inspection.h>

#include <cinttypes>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace {

using namespace gridwright;
using std::filesystem::path;

constexpr int ticks = 300;

template <typename T>
T expect(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().describe());
    return *std::move(result);
}

std::string readFile(const path& file) {
    std::ostringstream bytes;
    if (!(bytes << std::ifstream(file, std::ios::binary).rdbuf())) throw std::runtime_error("cannot read it");
    return bytes.str();
}

void writeFile(const path& file, const std::string& bytes) {
    if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush))
        throw std::runtime_error("cannot write " + file.string());
}

/// Has every scenario ask the game something, and wait for it to finish an action.
void addHostCalls(Schedule& schedule) {
    schedule.functions.push_back({.id = unusedId(schedule.functions), .name = "gauge", .parameters = "x"});
    schedule.functions.push_back({.id = unusedId(schedule.functions), .name = "perform", .action = true});
    schedule.scripts.push_back({.id = unusedId(schedule.scripts),
                                .name = "host calls",
                                .source = "var gauged = 1;\n"
                                          "start(() => { for (;;) gauged = Math.cos(gauge(gauged) + perform()); });"});
}

/// Plays as a game would, with frames of uneven length and one rollback.
void make(const path& folder, const path& file) {
    Scenario scenario = expect(readScenario(readFile(file)));
    addHostCalls(scenario.schedule);
    HostedRun run(scenario);
    std::string recording;
    int answers = 0;
    expect(run.define("gauge", [&](const HostCall&) { return concat(++answers / 7.0); }));
    expect(run.define("perform", [](const HostCall&) { return std::string(); }));
    expect(run.record(recordTo([&](std::string_view line) { recording += line; })));
    run.start();
    const AgentId thief = agentNamed(run.simulation(), "thief");
    std::optional<HostedRun> earlier;
    for (int frame = 1; frame <= ticks; ++frame) {
        const auto along = static_cast<float>(frame);
        if (thief) expect(run.act(SetPose{thief, {2 + along / 37, 14}, {1, 7 / along}}));
        if (thief && frame % 100 == 0) expect(run.act(MakeSound{"stone", {12.3F, 8.1F}, thief}));
        if (frame % 7 == 0)
            for (const HostCall& call : run.pendingActions())
                expect(run.act(FinishAction{call.action, concat(frame)}));
        if (frame == 100) earlier.emplace(run);
        if (frame == 120) expect(run.restore(*earlier));
        expect(run.tick(stepAtRate(50 + frame % 23)));
    }
    if (answers < 10) throw std::runtime_error("the scenario hardly called the game");
    writeFile(folder / file.stem().concat(".gwrun"), recording);
    writeFile(folder / file.stem().concat(".gwsave"), expect(writeSave(run)));
}

std::uint64_t replay(const std::string& text) {
    OpenedRecording opened = expect(readRecording(text));
    if (opened.cutShort) throw std::runtime_error(opened.cutShort->describe());
    opened.timeline.seek(opened.timeline.recording().end());
    if (const auto& departure = opened.timeline.departure()) throw std::runtime_error(departure->describe());
    return opened.timeline.current().hash();
}

std::uint64_t playOn(const std::string& save) {
    HostedRun run = expect(readSave(save));
    for (const HostCall& call : run.pendingActions())
        expect(run.act(FinishAction{call.action, "1"}));
    expect(run.define("perform", [](const HostCall&) { return std::string(); }));
    for (int tick = 0; tick < ticks; ++tick)
        expect(run.tick());
    return run.simulation().hash();
}

void check(const path& file) {
    const std::uint64_t hash = file.extension() == ".gwrun" ? replay(readFile(file)) : playOn(readFile(file));
    std::printf("%016" PRIx64 " %s\n", hash, file.filename().string().c_str());
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view command = argc > 2 ? argv[1] : "";
    if (command != "make" && command != "check") {
        std::fputs("Usage: replay make FOLDER SCENARIO... | replay check FILE...\n", stderr);
        return 2;
    }
    for (int next = command == "make" ? 3 : 2; next < argc; ++next) {
        try {
            if (command == "make")
                make(argv[2], argv[next]);
            else
                check(argv[next]);
        } catch (const std::exception& error) {
            std::fprintf(stderr, "%s: %s\n", argv[next], error.what());
            return 1;
        }
    }
}
