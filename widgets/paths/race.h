// The scenario's searches on the selected query, kept up to date in the background, on one timeline.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/job.h"
#include "widgets/kit/playback.h"

#include <gridwright/search/comparison.h>
#include <gridwright/search/regions.h>

#include <QColor>
#include <QElapsedTimer>
#include <QTimer>

namespace gridwright {

/// One search or imported trace in the race.
struct Runner {
    QString name;
    QColor colour;
    std::optional<SearchOptions> options; ///< None for an imported trace.
    QString remark;                       ///< Why it may not be exact, or what auto chose.
    bool stale = true;                    ///< The members below are from before the last edit.
    std::shared_ptr<const PathSummary> route;
    std::shared_ptr<const Trace> trace;
    std::optional<double> seconds;
    std::shared_ptr<const SearchContext> context; ///< Set once the trace can be explained.
    QColor backwardColour;                        ///< For a half that sets out from the goal.

    const QColor& colourOf(bool backward) const { return backward ? backwardColour : colour; }
    const QColor& colourAt(int step) const { return colourOf(trace->isBackward(step)); }
};

/// With one-way moves, these may be several regions.
struct ReachableCells {
    std::shared_ptr<const Regions> regions;
    std::vector<bool> reached; ///< By label.

    bool contains(Cell cell) const { return reached[regions->at(cell)]; }
};

class Race : public Playback {
    Q_OBJECT

public:
    /// Shared evenly by the traces of one race.
    static constexpr std::size_t traceBytes = std::size_t{256} << 20;

    explicit Race(Document& document);

    /// The scenario's searches in their order, then the imported traces.
    const std::vector<Runner>& runners() const { return runners_; }
    bool hasQuery() const { return document_.query().request().has_value(); }

    /// By how many percent a path costs more than the optimum, if that is known.
    std::optional<double> excessOf(const PathSummary& route) const;

    /// Set when the goal is sealed off, to show how far the start reaches.
    const ReachableCells* sealedOff() const { return sealedOff_ ? &*sealedOff_ : nullptr; }

    /// The runner that is explained, and whose numbers the map shows. -1 and null if there are none.
    int focus() const { return std::min(focus_, static_cast<int>(runners_.size()) - 1); }
    const Runner* focused() const { return runners_.empty() ? nullptr : &runners_[focus()]; }
    void setFocus(int runner);

    /// Another solver's run, to be judged on this map. It stays until it is removed, or the map's size or shape
    /// changes.
    void addImported(const QString& name, std::shared_ptr<const Trace> trace, std::vector<Cell> path);
    void removeImported(int runner);

    /// An inactive race spends no time and no memory.
    void setActive(bool active);
    void restart();
    void cancel();
    const Job& job() const { return job_; }

    /// The step of this runner's trace that the timeline is at.
    int stepOf(const Runner& runner) const {
        return static_cast<int>(std::min<qint64>(position(), runner.trace->lastStep()));
    }
    bool hasFinished(const Runner& runner) const;

    /// These are at the timeline's step. A search that has finished has no current or next cell.
    std::optional<Cell> currentCellOf(const Runner& runner) const;
    std::optional<Cell> nextCellOf(const Runner& runner) const;
    std::optional<StepExplanation> explanationOf(const Runner& runner) const;

    /// The runner must have a trace.
    int expandedBy(const Runner& runner) const;

    qint64 position() const override { return std::min(position_.value_or(length()), length()); }
    qint64 length() const override;
    QString describePosition() const override;
    void seek(qint64 position) override;
    bool isPlaying() const override { return frames_.isActive(); }
    void setPlaying(bool playing) override;
    void setSpeed(double speed) override { speed_ = speed; }

    /// The timeline's step, or null at the end. It can be restored before the searches have run.
    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& step);

signals:
    /// The results, the traces, the focus or the list itself has changed.
    void runnersChanged();

private:
    struct Import {
        QString name;
        std::shared_ptr<const Trace> trace;
        std::shared_ptr<const std::vector<Cell>> path;
    };

    void startSearches(const PathRequest& request);
    void updateRunnerList();
    void emitChanged();
    void advanceFrame();

    Document& document_;
    std::vector<Runner> runners_;
    std::vector<Import> imports_;
    std::optional<double> optimum_;
    std::optional<ReachableCells> sealedOff_;
    int focus_ = 1;
    bool active_ = false;

    std::optional<qint64> position_; ///< Nothing means the last step, even if the length changes.
    double speed_ = 1;
    double pendingSteps_ = 0;
    QTimer frames_;
    QElapsedTimer sinceFrame_;

    std::unique_ptr<SearchMap> searchMap_; ///< Only the job's thread touches it.
    Job job_;
};

} // namespace gridwright
