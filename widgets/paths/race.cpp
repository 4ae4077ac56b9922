#include "widgets/paths/race.h"

#include "widgets/kit/text.h"
#include "widgets/paths/race_colours.h"
#include "widgets/platform/thread_time.h"

namespace gridwright {

Race::Race(Document& document) : document_(document) {
    frames_.setInterval(16);
    connect(&frames_, &QTimer::timeout, this, &Race::advanceFrame);
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touchesAny({Aspect::MapSize, Aspect::Shape})) {
            runners_.clear();
            imports_.clear();
            sealedOff_.reset();
        }
        if (change.touchesMap() || change.touches(Aspect::Paths)) restart();
    });
    connect(&document, &Document::querySelected, this, &Race::restart);
    connect(&document, &Document::replaced, this, [this] {
        setPlaying(false);
        seek(length());
    });
}

std::optional<double> Race::excessOf(const PathSummary& route) const {
    if (!optimum_) return std::nullopt;
    const double over = route.cost - *optimum_;
    return std::abs(over) <= 1e-8 * route.cost ? 0.0 : 100 * over / *optimum_;
}

void Race::setFocus(int runner) {
    if (std::exchange(focus_, runner) != runner) emitChanged();
}

void Race::addImported(const QString& name, std::shared_ptr<const Trace> trace, std::vector<Cell> path) {
    imports_.push_back({name, std::move(trace), std::make_shared<std::vector<Cell>>(std::move(path))});
    restart();
}

void Race::removeImported(int runner) {
    imports_.erase(imports_.begin() + (runner - std::ssize(document_.scenario().paths.searches)));
    restart();
}

void Race::setActive(bool active) {
    if (std::exchange(active_, active) != active) restart();
}

void Race::restart() {
    const auto request = document_.query().request();
    if (!active_ || !request) {
        runners_.clear();
        optimum_.reset();
        sealedOff_.reset();
        job_.start([this](Progress& /*progress*/, const Job::Deliver& /*deliver*/) { searchMap_.reset(); });
    }
    updateRunnerList();
    if (active_ && request) startSearches(*request);
    emitChanged();
}

/// All the paths come before any trace, so that they keep up with the brush.
void Race::startSearches(const PathRequest& request) {
    const Paths& paths = document_.scenario().paths;
    job_.start([this, request, level = document_.map(), mover = paths.moverOf(document_.query()),
                searches = paths.searches, imports = imports_](Progress& progress, const Job::Deliver& deliver) {
        const auto show = [&](const std::function<void()>& change) {
            deliver([this, change] {
                change();
                emitChanged();
            });
        };
        if (!searchMap_) searchMap_ = std::make_unique<SearchMap>(level, mover);
        searchMap_->update(level, mover);
        SearchComparison comparison(level, *searchMap_, request, progress);

        const PathResult& best = comparison.optimum();
        const auto regions = best.outcome == Outcome::Unreachable ? Regions::of(*searchMap_, progress) : nullptr;
        std::optional<ReachableCells> reachable;
        if (regions) reachable = {regions, regions->reachedFrom(request.start)};
        show([this, reachable, optimum = best.waypoints.empty() ? std::nullopt : std::optional(best.cost)] {
            optimum_ = optimum;
            sealedOff_ = reachable;
        });
        for (std::size_t i = 0; i < searches.size() && !progress.cancelled(); ++i) {
            const auto route = std::make_shared<PathSummary>(comparison.run(searches[i]));
            show([this, i, route] { runners_[i].route = route; });
        }
        for (std::size_t i = 0; i < imports.size() && !progress.cancelled(); ++i) {
            const auto route = std::make_shared<PathSummary>(comparison.judge(*imports[i].path, *imports[i].trace));
            const auto context =
                shareLarge(std::make_unique<SearchContext>(comparison.importedContext(route->outcome)));
            show([this, runner = searches.size() + i, route, context] {
                runners_[runner].context = context;
                runners_[runner].route = route;
                runners_[runner].stale = false;
            });
        }
        for (std::size_t i = 0; i < searches.size() && !progress.cancelled(); ++i) {
            TracedSearch traced = comparison.traceAndTime(searches[i], traceBytes / searches.size(), threadTime);
            const auto route = std::make_shared<PathSummary>(std::move(traced.path));
            const auto trace = shareLarge(std::move(traced.trace));
            const auto context = shareLarge(std::make_unique<SearchContext>(std::move(traced.context)));
            show([this, i, route, trace, context, remark = toQt(traced.remark), seconds = traced.seconds] {
                Runner& runner = runners_[i];
                runner = {runner.name, runner.colour, runner.options, remark,  false,
                          route,       trace,         seconds,        context, runner.backwardColour};
            });
        }
    });
}

void Race::cancel() {
    if (!job_.isBusy()) return;
    job_.cancel();
    const auto cancelled =
        std::make_shared<PathSummary>(PathSummary{Outcome::Cancelled, std::string(explain(Outcome::Cancelled))});
    for (Runner& runner : runners_)
        if (runner.stale) runner = {runner.name, runner.colour, runner.options, {}, false, cancelled};
    sealedOff_.reset();
    emitChanged();
}

/// A search that is still in the list keeps its last result until the next is ready, so that nothing flickers.
void Race::updateRunnerList() {
    const auto& searches = document_.scenario().paths.searches;
    QList<QColor> colours = coloursOf(searches);
    runners_.resize(searches.size());
    for (int i = 0; i < std::ssize(searches); ++i) {
        if (runners_[i].options != searches[i]) runners_[i] = {toQt(titleOf(searches[i])), {}, searches[i]};
        runners_[i].colour = colours[i];
        runners_[i].stale = true;
    }
    const auto nextColour = [&] { return colours.emplace_back(colourUnlike(colours)); };
    for (const Import& imported : imports_)
        runners_.push_back(
            {.name = imported.name, .colour = nextColour(), .remark = tr("imported"), .trace = imported.trace});
    for (Runner& runner : runners_)
        if (runner.options ? runner.options->algorithm == Algorithm::Bidirectional : runner.trace->hasBackwardHalf())
            runner.backwardColour = nextColour();
}

void Race::emitChanged() {
    emit runnersChanged();
    emit moved();
}

bool Race::hasFinished(const Runner& runner) const {
    return position() == length() ||
           (runner.trace && !runner.trace->truncated() && position() >= runner.trace->lastStep());
}

std::optional<Cell> Race::currentCellOf(const Runner& runner) const {
    return runner.trace && !hasFinished(runner) ? runner.trace->current(stepOf(runner)) : std::nullopt;
}

std::optional<Cell> Race::nextCellOf(const Runner& runner) const {
    if (!runner.trace || position() >= runner.trace->lastStep()) return std::nullopt;
    return runner.trace->current(stepOf(runner) + 1);
}

std::optional<StepExplanation> Race::explanationOf(const Runner& runner) const {
    if (!runner.context) return std::nullopt;
    return explainStep(*runner.trace, *runner.context, stepOf(runner));
}

int Race::expandedBy(const Runner& runner) const {
    const Trace& trace = *runner.trace;
    const int step = stepOf(runner);
    if (!trace.isStack()) return step;
    // Each step of a leg enters or leaves a cell, and the stack holds the difference.
    const Trace::Leg& leg = *std::prev(std::ranges::upper_bound(trace.legs(), step, {}, &Trace::Leg::step));
    return static_cast<int>(leg.earlierOpenings) + (step - leg.step + trace.openCount(step)) / 2;
}

qint64 Race::length() const {
    int longest = 0;
    for (const Runner& runner : runners_)
        if (runner.trace) longest = std::max(longest, runner.trace->lastStep());
    return longest;
}

QString Race::describePosition() const {
    return tr("step %1 of %2").arg(position()).arg(length());
}

void Race::seek(qint64 position) {
    position_ = position >= length() ? std::nullopt : std::optional(std::max<qint64>(position, 0));
    emit moved();
}

QJsonValue Race::sessionState() const {
    return position_ ? QJsonValue(*position_) : QJsonValue();
}

void Race::restoreSession(const QJsonValue& step) {
    position_ = step.toInteger(-1) >= 0 ? std::optional(step.toInteger()) : std::nullopt;
    setPlaying(false);
}

void Race::setPlaying(bool playing) {
    if (playing && position() == length()) position_ = 0;
    sinceFrame_.start();
    if (playing)
        frames_.start();
    else
        frames_.stop();
    emit moved();
}

void Race::advanceFrame() {
    // At the natural pace a small search can be followed by eye, and a large one takes a quarter of a minute.
    const double stepsPerSecond = speed_ * std::max(12.0, static_cast<double>(length()) / 15);
    pendingSteps_ += stepsPerSecond * static_cast<double>(sinceFrame_.restart()) / 1000;
    const auto due = static_cast<qint64>(pendingSteps_);
    pendingSteps_ -= static_cast<double>(due);
    if (position() + due >= length()) frames_.stop();
    if (due > 0 || !isPlaying()) seek(position() + due);
}

} // namespace gridwright
