// The document's run, seen through the selected chart: what it shows now, and the steps that it can take.
#pragma once

#include "widgets/charts/stepping/inspected_agent.h"
#include "widgets/charts/view/chart_selection.h"
#include "widgets/document/live_run.h"

#include <gridwright/world/charts/chart_inspection.h>

#include <QTimer>

namespace gridwright {

/// As a Playback, a step is one event.
class ChartRun : public Playback {
    Q_OBJECT

public:
    explicit ChartRun(ChartSelection& selection);

    /// An inactive ChartRun does not follow the run, and its breakpoints are off.
    void setActive(bool active);

    ChartSelection& selection() const { return selection_; }
    LiveRun& live() const { return live_; }
    InspectedAgent& inspected() const { return inspected_; }
    /// The inspected agent's instance, if the selected chart is its brain. Otherwise the one that runs on its own.
    ChartRef chart() const;
    /// Whether `chart` is an agent's, or runs only in agents.
    bool isBrain() const { return chart().agent || brains_.contains(chart().chart); }
    const ChartView& view() const { return view_; }
    /// Includes the events that wait for the next tick.
    QStringList externalQueue() const;

    /// What the user should know about the last step: why it did nothing, or why the run stopped.
    struct Remark {
        QString text;
        bool isProblem = false;
    };
    std::vector<Remark> remarks() const;

    /// The chart takes the event at once, unless `queueOnly` leaves that to the next step.
    void send(const QString& event, const QString& json = {}, bool queueOnly = false);
    void setVariable(const std::string& name, const QString& expression);

    void step(ChartStride stride);
    void stepBack(ChartStride stride) { live_.pauseAndSend(command::StepChartBack{chart(), stride}); }
    void seekTime(Duration time);
    /// Whether a step has been under way for long enough to be noticed.
    bool isSlow() const { return pendingSteps_ > 0 && !slowStepTimer_.isActive(); }
    /// Cancels the pending steps, and goes back to the tick that is shown.
    void stopStepping();

    /// Of all the charts.
    const std::vector<RunBreakpoint>& breakpoints() const { return live_.breakpoints().charts; }
    void setBreakpoints(std::vector<RunBreakpoint> points) {
        live_.setBreakpoints(&Breakpoints::charts, std::move(points));
    }

    /// Otherwise any agent that reaches a breakpoint pauses the run, and becomes the one that is shown.
    void setPausesOnlyForShownAgent(bool only);

    /// The agent that is shown.
    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

    qint64 position() const override { return live_.position(); }
    qint64 firstPosition() const override { return live_.firstPosition(); }
    qint64 length() const override { return live_.length(); }
    std::optional<double> seekProgress() const override { return live_.seekProgress(); }
    void interrupt() override { live_.interrupt(); }
    QList<Snapshot> snapshots() const override { return live_.snapshots(); }
    QList<qint64> failures() const override { return live_.failures(); }
    void restoreSnapshot(const QString& name) override { live_.restoreSnapshot(name); }
    QString describePosition() const override;
    void seek(qint64 tick) override { live_.seek(tick); }
    void stepForward() override { step(ChartStride::Event); }
    void stepBack() override { stepBack(ChartStride::Event); }
    bool isPlaying() const override { return live_.isPlaying(); }
    void setPlaying(bool playing) override { live_.setPlaying(playing); }
    void setSpeed(double speed) override { live_.setSpeed(speed); }

signals:
    /// The run moved, or the chart changed.
    void updated();

private:
    void update();
    void listBrains();
    void followAgent();
    void followBreakpoint();
    void aimBreakpoints();

    ChartSelection& selection_;
    LiveRun& live_;
    InspectedAgent& inspected_;
    ChartRef followed_; ///< The inspected agent's chart, when `followAgent` last looked.
    std::set<Id<Chart>> brains_;
    bool pausesOnlyForShownAgent_ = false;
    bool active_ = false;
    ChartView view_;
    QString stepError_; ///< Why the last step could not be made, until the run moves.
    std::optional<Duration> wantedTime_;
    int pendingSteps_ = 0;
    std::uint64_t lastHit_ = 0; ///< The microstep of the breakpoint at which the run stands.
    QTimer slowStepTimer_;
};

} // namespace gridwright
