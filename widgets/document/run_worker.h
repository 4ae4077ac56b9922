// The thread behind a LiveRun: it owns the RunDebugger, executes commands, plays by the loop policy and reports frames.
#pragma once

#include "widgets/document/live_run.h"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace gridwright {

class RunWorker : private LoopHost {
public:
    struct Play {
        bool playing;
    };
    struct Configure {
        LoopLoad load;
        double speed = 1;
    };
    struct Detour {
        bool begins;
    };
    struct Load {
        std::shared_ptr<Timeline> timeline; ///< The worker moves from it.
        bool replays;
    };
    struct CopyTimeline {
        std::shared_ptr<std::promise<Timeline>> copy;
    };
    /// The first must be a `Load` or a `command::FollowEdit`.
    using Command = std::variant<Play, Configure, Detour, Load, CopyTimeline, DebugCommand>;

    struct Report {
        RunFrame frame;
        bool playing = false;
        std::uint64_t done = 0; ///< The number of the last command that the frame shows.
        std::map<std::uint64_t, Error> errors;
    };

    /// `notify` is called on the worker when a report is ready.
    explicit RunWorker(std::function<void()> notify) : notify_(std::move(notify)) {}

    /// The thread's body.
    void run();

    // For the GUI thread.
    void send(std::uint64_t number, Command request);
    /// Cancels the running command and the queued ones.
    void interrupt();
    std::optional<Report> takeReport();
    /// How far the running command has come, once it has taken long enough to be noticed.
    std::optional<double> slowProgress();
    /// Stops the calls to `notify` at once, and makes `run` return after the current tick.
    void abandon();

private:
    using Clock = std::chrono::steady_clock;

    /// Waits for commands until `deadline`, and executes all that are queued.
    void processCommands(Clock::time_point deadline);
    Status executeCommand(const Command& request, Progress& progress);
    void play();
    void report(double blend);

    Duration wallTime() override;
    void sleep(Duration duration) override;
    bool update(Duration step) override;
    void draw(double blend) override;

    // Shared with the GUI thread.
    std::mutex mutex_;
    std::condition_variable wake_;
    std::function<void()> notify_;
    std::deque<std::pair<std::uint64_t, Command>> commands_;
    std::optional<Progress> progress_;           ///< Of the running command.
    std::optional<Clock::time_point> busySince_; ///< When that began. None between commands.
    bool followingEdit_ = false;                 ///< Whether it is a FollowEdit.
    std::uint64_t interrupted_ = 0;              ///< Commands up to this number begin cancelled.
    std::optional<Report> ready_;
    std::atomic<bool> abandoned_ = false;

    std::optional<RunDebugger> debugger_;
    std::optional<RunDebugger> setAside_; ///< The user's run, during a detour.
    LoopSettings loop_;                   ///< The document's.
    Configure settings_;
    Report next_;
    bool changed_ = false; ///< Since the simulation was last copied.
    bool looping_ = false; ///< Whether the present GameLoop goes on.
    Clock::time_point loopStart_;
    Clock::time_point nextReport_;
};

} // namespace gridwright
