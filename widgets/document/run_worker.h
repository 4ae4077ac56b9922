// The thread behind a LiveRun: it owns the Timeline, obeys commands, plays by the loop policy and reports frames.
#pragma once

#include "widgets/document/live_run.h"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace gridwright {

class RunWorker : private LoopHost {
public:
    struct Follow {
        Scenario document;
    };
    struct Seek {
        Tick tick;
    };
    struct Play {
        bool playing;
    };
    struct Configure {
        RunControls controls;
        LoopLoad load;
        double speed = 1;
        script::Debugger debugger;
    };
    enum class Move : std::uint8_t { Forward, Back, Reset };
    /// The first must be Follow.
    using Command = std::variant<Follow, Seek, Play, Configure, Move, LiveRun::Work>;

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
    void send(std::uint64_t number, Command command);
    /// Cancels the work that is under way, and all that waits.
    void interrupt();
    std::optional<Report> takeReport();
    /// Ends the notices at once, and `run` when its tick is over.
    void abandon();

private:
    using Clock = std::chrono::steady_clock;

    /// Waits for commands until `deadline`, and obeys all that there are.
    void serve(Clock::time_point deadline);
    Status obey(Command& command, Progress& progress);
    void follow(Scenario document, Progress& progress);
    void move(Move move, Progress& progress);
    void play();
    void report(double blend);
    Watch watch(Progress* progress = nullptr) const { return {.debugger = &settings_.debugger, .progress = progress}; }

    Duration wallTime() override;
    void sleep(Duration duration) override;
    bool update(Duration step) override;
    void draw(double blend) override;

    // Shared with the GUI thread.
    std::mutex mutex_;
    std::condition_variable wake_;
    std::function<void()> notify_;
    std::deque<std::pair<std::uint64_t, Command>> commands_;
    std::optional<Progress> progress_; ///< Of the command that is being obeyed.
    bool following_ = false;           ///< Whether that is a Follow.
    std::uint64_t interrupted_ = 0;    ///< Commands up to this number begin cancelled.
    std::optional<Report> ready_;
    std::atomic<bool> abandoned_ = false;

    Scenario document_;
    std::optional<Timeline> timeline_;
    Configure settings_;
    Report next_;
    bool changed_ = false; ///< Since the simulation was last copied.
    bool looping_ = false; ///< Whether the present GameLoop goes on.
    Clock::time_point loopStart_;
    Clock::time_point nextReport_;
};

} // namespace gridwright
