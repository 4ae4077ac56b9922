// The one running simulation of a document. It runs on a worker, and all workspaces show its frames.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/job.h"
#include "widgets/kit/playback.h"

#include <gridwright/debug/debugger.h>

#include <QPointer>
#include <QTimer>

#include <future>

namespace gridwright {

class RunWorker;

/// The run at one moment. It never changes, and a copy is cheap.
struct RunFrame {
    std::shared_ptr<const Simulation> simulation;  ///< Never null. Frames that differ only in `blend` share it.
    double blend = 1;                              ///< How far to draw from the tick before (0) to this one (1).
    Tick first = 0;                                ///< The earliest tick that can be reached.
    Tick end = 0;                                  ///< The last recorded tick.
    std::vector<Input> pendingInputs;              ///< Those that the next tick will apply.
    std::vector<Timeline::SnapshotInfo> snapshots; ///< In order of time.
    std::vector<LoopSample> loopSamples;           ///< Up to a minute of them, since Play was last pressed.
    bool replaying = false;                        ///< See `RunDebugger::replayEnd`.
    std::optional<Timeline::Departure> departure;
    UnsavedRun unsaved;
    std::vector<Verdict> verdicts; ///< Those of later ticks too, if the run has been there.
    Overrides overrides;
};

/// No call blocks. The worker carries out the calls in order, each after the edits that were made before it.
class LiveRun : public Playback {
    Q_OBJECT

public:
    /// Made on first use, as a child of the document. It starts paused, at the end of tick 0.
    static LiveRun& of(Document& document);
    /// Null if nothing has used it yet.
    static LiveRun* find(const Document& document);
    ~LiveRun() override;

    /// Gives the run of the scenario that is about to replace the document's. With `replays` it is a recording, which
    /// it replays to its end.
    void prepare(Timeline timeline, bool replays);
    /// While it is, only what the user clearly means as an input should be sent as one, since that ends the replay.
    bool isReplaying() const { return frame_.replaying; }
    /// The run with its past, once all that has been sent so far is done. Opening another file breaks the promise.
    std::future<Timeline> copyTimeline();

    /// The latest frame. Just after a file is opened, it is that of an empty scenario.
    const RunFrame& frame() const { return frame_; }
    const Simulation& simulation() const { return *frame_.simulation; }

    /// Whether the worker still has commands or edits that the frame does not show.
    bool isBusy() const { return lastDone_ != lastSent_ || editTimer_.isActive(); }

    /// The names of the clocks that are paused once the waiting inputs are applied, in the scenario's order.
    std::vector<std::string> pausedClocks() const;
    bool isWorldPaused() const;

    /// Sends a command to the debugger. A seek, a reset or opening another file cancels a long command. An error goes
    /// to `Document::rejected`.
    void send(DebugCommand request);
    /// Gives the outcome to `then` instead, on this thread, once the frame shows it and if `context` still exists.
    void send(DebugCommand request, QObject* context, std::function<void(const Status&)> then);
    /// Stops playing first.
    void pauseAndSend(DebugCommand request);
    /// Calls `then` once the frame shows all that has been sent so far.
    void whenCaughtUp(QObject* context, std::function<void()> then);

    /// Records an input for the next tick.
    void act(Input input);

    /// Starts anew from the document, and runs tick 0.
    void reset();

    /// Cancels the running command and the queued ones. The run stays at the point that it had reached.
    void interrupt() override;

    /// Sets the run aside, and goes on with a copy that has no breakpoints. During a detour it does nothing.
    void beginDetour();
    /// Drops the copy, and is back where it was, even if that is inside a script. Without a detour it does nothing.
    void endDetour();

    void setLoad(const LoopLoad& load);

    const Breakpoints& breakpoints() const { return breakpoints_; }
    /// Changes one member, such as `&Breakpoints::lines`.
    template <typename Part>
    void setBreakpoints(Part Breakpoints::*part, std::type_identity_t<Part> value) {
        Breakpoints changed = breakpoints_;
        changed.*part = std::move(value);
        setBreakpoints(std::move(changed));
    }

    qint64 position() const override;
    qint64 firstPosition() const override { return frame_.first; }
    qint64 length() const override { return frame_.end; }
    std::optional<double> seekProgress() const override;
    QList<Snapshot> snapshots() const override;
    QList<qint64> failures() const override;
    void restoreSnapshot(const QString& name) override;
    QString describePosition() const override;
    void seek(qint64 tick) override;
    void stepForward() override;
    void stepBack() override;
    bool isPlaying() const override { return playing_; }
    void setPlaying(bool playing) override;
    void setSpeed(double speed) override;

signals:
    /// There is a new frame.
    void frameChanged();
    /// Follows `frameChanged` when the frame has another simulation, and not only another blend.
    void advanced();
    void breakpointsChanged();

private:
    struct Reply {
        QPointer<QObject> context;
        std::function<void(const Status&)> then;
    };

    explicit LiveRun(Document& document);

    void open();
    void sendEdits();
    std::uint64_t sendSettings();
    void setBreakpoints(Breakpoints breakpoints);
    template <typename Command>
    std::uint64_t post(Command request);
    void takeReport();

    Document& document_;
    std::shared_ptr<RunWorker> worker_;
    Job job_; ///< Runs the worker.
    RunFrame frame_;
    std::shared_ptr<Timeline> prepared_;
    bool preparedReplays_ = false;
    QTimer editTimer_;     ///< Gathers the edits of a drag or of quick typing.
    QTimer progressTimer_; ///< Runs while the worker is busy.
    std::uint64_t lastSent_ = 0;
    std::uint64_t lastDone_ = 0;
    std::map<std::uint64_t, Reply> replies_;
    std::optional<Tick> seeking_;
    bool playing_ = false;
    bool onDetour_ = false;

    LoopLoad load_;
    double speed_ = 1;
    Breakpoints breakpoints_;
};

} // namespace gridwright
