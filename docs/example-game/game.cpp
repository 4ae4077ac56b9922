#include "game.h"

#include "walking.h"

#include <gridwright/io/recording_file.h>
#include <gridwright/io/save_game.h>
#include <gridwright/world/agents/agent_inspection.h>

#include <iostream>
#include <sstream>

using namespace std::chrono_literals;

namespace {

constexpr const char* recordingPath = "play.gwrun";
constexpr const char* savePath = "quick.save"; // The game's own line, and then the run.
constexpr Duration longestRewind = 10s;
constexpr Duration noticeTime = 2s;
constexpr float secondsToPickLock = 1.5F;

AgentId findPlayer(const Simulation& simulation) {
    for (const Placement& placement : simulation.world().placements)
        if (placement.player) return agentNamed(simulation, placement.name);
    return {};
}

} // namespace

Result<std::string> readFile(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) return Error{"cannot read " + path};
    return (std::ostringstream() << file.rdbuf()).str();
}

Game::Game(const Scenario& scenario) : run_(scenario), recording_(recordingPath, std::ios::binary) {
    defineFunctions();
    // Each line is flushed, so a crash loses nothing, and the editor can follow the file as it grows.
    report(run_.record(recordTo([this](std::string_view line) { recording_ << line << std::flush; })));
    if (!recording_) notify(std::string("cannot write ") + recordingPath);
    run_.start();
    player_ = findPlayer(simulation());
    handleEvents();
}

void Game::defineFunctions() {
    // Arguments and results are JSON. The recording keeps each answer, so a replay needs no game.
    const std::map<std::string, HostCallback> functions{
        {"isSneaking", [this](const HostCall&) { return std::string(held_.contains("shift") ? "true" : "false"); }},
        {"addCoins",
         [this](const HostCall& call) { // The arguments are as in "[5]". What this throws, the script gets.
             return std::to_string(own_.coins += std::stoi(call.arguments.substr(1)));
         }},
        {"pickLock", [this](const HostCall&) { // An action only begins here. `pickLocks` finishes it.
             own_.lockPicked = 0;
             return std::string();
         }}};
    for (const HostFunction& declared : simulation().schedule().functions)
        if (functions.contains(declared.name)) report(run_.define(declared.name, functions.at(declared.name)));
}

void Game::key(const std::string& name, bool down) {
    if (down)
        held_.insert(name);
    else
        held_.erase(name);

    static const std::set<std::string> ownKeys{"left", "right", "up", "down", "backspace", "f2", "f5", "f9"};
    if (!ownKeys.contains(name)) report(run_.act(PlayerKey{name, down})); // The player's brain gets key.NAME.
    if (!down) return;
    if (name == "f2") report(run_.bookmark("F2 at " + formatDuration(simulation().time())));
    if (name == "f5") report(save());
    if (name == "f9") report(load());
}

void Game::update() {
    if (held_.contains("backspace")) {
        if (past_.empty()) return;
        report(restore(past_.back()));
        past_.pop_back();
        return;
    }
    if (simulation().result()) return;
    if (const AgentState* agent = player()) {
        past_.push_back({run_, own_});
        if (std::ssize(past_) > longestRewind / step()) past_.pop_front();
        movePlayer(*agent);
    }
    report(run_.tick());
    handleEvents();
}

const AgentState* Game::player() const {
    const auto found = std::ranges::find(agents_, player_, &AgentState::id);
    return found == agents_.end() ? nullptr : &*found;
}

void Game::movePlayer(const AgentState& player) {
    const auto held = [this](const char* name) { return held_.contains(name) ? 1.0F : 0.0F; };
    const Point heading{held("right") - held("left"), held("down") - held("up")};
    pickLocks(heading != Point{});
    const Result<double> speed = run_.stat(player.id, "speed");
    if (heading == Point{} || !speed) return;

    const double distance = *speed * toSeconds(step()) * (held_.contains("shift") ? 0.5 : 1);
    const Walk walked = walk(simulation(), player.position, heading, static_cast<float>(distance));
    report(run_.act(SetPose{player.id, walked.end, heading}));
    if (!walked.bumpedDoor.empty()) report(run_.act(SetDoor{walked.bumpedDoor, DoorStatus::Open}));
}

void Game::pickLocks(bool walking) {
    // The run lists what is still to be finished, so this also works after a load or a rewind.
    for (const HostCall& call : run_.pendingActions()) {
        if (walking) {
            report(run_.act(FinishAction{call.action, "false"}));
        } else {
            own_.lockPicked += static_cast<float>(toSeconds(step())) / secondsToPickLock;
            if (own_.lockPicked >= 1) report(run_.act(FinishAction{call.action, "true"}));
        }
    }
}

void Game::handleEvents() {
    run_.readAgents(agents_);
    while (!notices_.empty() && simulation().time() - notices_.front().time > noticeTime)
        notices_.pop_front();

    for (const RunEvent& event : run_.events()) {
        switch (event.kind) {
        case RunEvent::Kind::Speech: // It replaces what that agent said before.
            std::erase_if(notices_, [&](const Notice& notice) {
                return notice.event.kind == event.kind && notice.event.agent == event.agent;
            });
            [[fallthrough]];
        case RunEvent::Kind::Sound: notices_.push_back({event, simulation().time()}); break;
        case RunEvent::Kind::Door: notify(event.name + ": " + event.text); break;
        case RunEvent::Kind::Error: notify(event.text); break;
        case RunEvent::Kind::Ended:
            notify(event.name + ": " + event.text);
            report(run_.bookmark(event.name));
            break;
        default: break;
        }
    }
}

void Game::notify(std::string text) {
    std::cout << text << '\n';
    notices_.push_back({{.kind = RunEvent::Kind::Log, .text = std::move(text)}, simulation().time()});
}

void Game::report(const Status& status) {
    if (!status) notify(status.error().describe());
}

Status Game::restore(const Snapshot& snapshot) {
    // The run keeps its functions, and its recording follows it back.
    if (Status restored = run_.restore(snapshot.run); !restored) return restored;
    own_ = snapshot.own;
    notices_.clear();
    run_.readAgents(agents_);
    return {};
}

Status Game::save() {
    const Result<std::string> bytes = writeSave(run_);
    if (!bytes) return bytes.error();
    std::ofstream file(savePath, std::ios::binary);
    file.precision(std::numeric_limits<float>::max_digits10);
    file << own_.coins << ' ' << own_.lockPicked << '\n' << *bytes << std::flush;
    if (!file) return Error{std::string("cannot write ") + savePath};
    notify("saved");
    return {};
}

Status Game::load() {
    const Result<std::string> text = readFile(savePath);
    if (!text) return text.error();
    OwnState own;
    std::istringstream(*text) >> own.coins >> own.lockPicked;
    Result<HostedRun> run = readSave(text->substr(text->find('\n') + 1));
    if (!run) return run.error();
    if (Status restored = restore({*std::move(run), own}); !restored) return restored;
    // A save game holds its scenario, which may be another one.
    defineFunctions();
    player_ = findPlayer(simulation());
    past_.clear();
    notify("loaded");
    return {};
}
