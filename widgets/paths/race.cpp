#include "widgets/paths/race.h"

#include "platform/thread_time.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <gridwright/base/stopwatch.h>
#include <gridwright/search/lines.h>

namespace gridwright {
namespace {

/// A run along a row, a column or a diagonal counts as its cells, and any other line as one.
std::int64_t stepsAlong(const std::vector<Cell>& path) {
    std::int64_t count = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const int across = std::abs(path[i].x - path[i - 1].x);
        const int down = std::abs(path[i].y - path[i - 1].y);
        count += across == 0 || down == 0 || across == down ? std::max(across, down) : 1;
    }
    return count;
}

/// Jump point search cannot weigh terrain. So that it can still be watched there, it runs as if all free cells cost 1.
bool runsBlind(const SearchOptions& options, const SearchMap& map) {
    const bool jumps = options.algorithm == Algorithm::Jps || options.algorithm == Algorithm::JpsLandmarks;
    return jumps && !map.uniform() && !map.leaps();
}

Mover blinded(Mover mover, const Terrains& terrains) {
    for (const Terrain& terrain : terrains)
        if (mover.profile.costOf(terrain) != blockedCost) mover.profile.costs[terrain.id] = unitCost;
    return mover;
}

/// `map` has the true costs, whichever one was searched.
std::shared_ptr<const Route> routeOf(const PathResult& result, const SearchOptions& options, const SearchMap& map) {
    const std::int64_t moves = result.anyAngle || map.leaps()
                                   ? std::max<std::int64_t>(std::ssize(result.waypoints) - 1, 0)
                                   : stepsAlong(result.waypoints);
    Route route{result.outcome, std::string(result.reason), turnsOf(result.waypoints), result.cost, moves,
                result.expanded};
    if (runsBlind(options, map)) {
        route.cost = 0;
        for (std::size_t i = 1; i < route.turns.size(); ++i)
            route.cost += *lineCost(map, route.turns[i - 1], route.turns[i]);
    }
    return std::make_shared<Route>(std::move(route));
}

/// An imported path is costed by this map's rules, whatever its solver claimed.
std::shared_ptr<const Route> judged(const std::vector<Cell>& path, const Trace& trace, const SearchMap& map,
                                    const PathRequest& request) {
    Route route{Outcome::Refused, {}, turnsOf(path), 0, stepsAlong(path), trace.totalSteps()};
    const Result<double> cost = judgePath(map, path, request.start, request.goal);
    if (cost) {
        route.outcome = Outcome::Found;
        route.cost = *cost;
    } else {
        route.reason = cost.error().message;
    }
    return std::make_shared<Route>(std::move(route));
}

} // namespace

QList<QColor> coloursOf(const std::vector<SearchOptions>& searches) {
    // By Algorithm. The pairs that are raced most get the colours that differ most.
    constexpr std::array<int, algorithmNames.size()> series{11, 1, 0, 5, 4, 8, 7, 6, 10, 2, 3, 9};
    QList<QColor> colours;
    std::array<int, algorithmNames.size()> earlier{};
    for (const SearchOptions& search : searches) {
        const auto algorithm = static_cast<std::size_t>(search.algorithm);
        const int twins = earlier[algorithm]++;
        const QColor colour = seriesColour(series[algorithm]);
        colours << (twins % 2 == 1 ? colour.lighter(120 + 30 * twins) : colour.darker(100 + 30 * twins));
    }
    return colours;
}

/// One race, on the job's thread. All the paths come first, since they are what follows the brush.
class Race::Work {
public:
    Work(Race& race, PathRequest request)
        : race_(race), level_(race.document_.map()),
          mover_(race.document_.scenario().paths.moverOf(race.document_.query())),
          searches_(race.document_.scenario().paths.searches), imports_(race.imports_), request_(std::move(request)) {}

    void operator()(Progress& progress, const Job::Deliver& deliver) const {
        auto& map = race_.searchMap_;
        if (map)
            map->update(level_, mover_);
        else
            map = std::make_unique<SearchMap>(level_, mover_);
        const auto show = [&](auto change) {
            deliver([race = &race_, change] {
                change(*race);
                race->announce();
            });
        };

        Pathfinder judge(*map, {Algorithm::AStar});
        const PathResult& best = judge.find(request_, progress);
        const auto optimum = best.waypoints.empty() ? std::nullopt : std::optional(best.cost);
        const bool sealed = best.outcome == Outcome::Unreachable;
        show([optimum, regions = sealed ? Regions::of(*map, progress) : nullptr](Race& race) {
            race.optimum_ = optimum;
            race.sealed_ = regions;
        });

        std::optional<SearchMap> unweighted;
        const auto pathfinderFor = [&](const SearchOptions& options) {
            if (!runsBlind(options, *map)) return Pathfinder(*map, options);
            if (!unweighted) unweighted.emplace(level_, blinded(mover_, level_.terrains));
            return Pathfinder(*unweighted, options);
        };
        for (std::size_t i = 0; i < searches_.size() && !progress.cancelled(); ++i) {
            Pathfinder pathfinder = pathfinderFor(searches_[i]);
            const bool judgeRanIt = searches_[i] == SearchOptions{Algorithm::AStar};
            show([i, route = routeOf(judgeRanIt ? best : pathfinder.find(request_, progress), searches_[i], *map)](
                     Race& race) { race.runners_[i].route = route; });
        }
        for (std::size_t i = 0; i < imports_.size() && !progress.cancelled(); ++i)
            show([runner = searches_.size() + i,
                  route = judged(*imports_[i].path, *imports_[i].trace, *map, request_)](Race& race) {
                race.runners_[runner].route = route;
                race.runners_[runner].stale = false;
            });
        for (std::size_t i = 0; i < searches_.size() && !progress.cancelled(); ++i)
            show([i, traced = traceAndTime(pathfinderFor(searches_[i]), *map, searches_[i], progress)](Race& race) {
                Runner& runner = race.runners_[i];
                runner = {runner.name, runner.colour, runner.options, traced.remark,
                          false,       traced.route,  traced.trace,   traced.seconds};
            });
    }

private:
    Runner traceAndTime(Pathfinder pathfinder, const SearchMap& map, const SearchOptions& options,
                        Progress& progress) const {
        auto trace = std::make_unique<Trace>(map.bounds().size(), traceBytes / searches_.size());
        Runner runner{.route = routeOf(pathfinder.find(request_, progress, trace.get()), options, map)};
        runner.trace = shareLarge(std::move(trace));
        if (runner.route->outcome == Outcome::Refused) return runner;
        const Algorithm traced = pathfinder.algorithm();
        runner.remark =
            runsBlind(options, map) ? tr("not exact: it ignores weighted terrain") : toQt(inexactness(options, map));
        if (options.algorithm == Algorithm::Auto && traced != Algorithm::Auto)
            runner.remark = tr("chose %1").arg(toQt(nameOf(traced)));

        // The traced run has warmed the memory. A quick search is timed a few times, since one run is mostly noise.
        const Stopwatch all;
        for (int run = 0; run < 5 && all.seconds() < 0.002; ++run) {
            const ThreadStopwatch working; // Coarser than the clock, but it leaves out any wait for the processor.
            const Stopwatch one;
            pathfinder.find(request_, progress);
            const double seconds = std::min({one.seconds(), working.seconds()});
            if (run > 0 && pathfinder.algorithm() != traced) break;
            runner.seconds = std::min(runner.seconds.value_or(seconds), seconds);
        }
        return runner;
    }

    Race& race_;
    Map level_;
    Mover mover_;
    std::vector<SearchOptions> searches_;
    std::vector<Import> imports_;
    PathRequest request_;
};

Race::Race(Document& document) : document_(document) {
    frames_.setInterval(16);
    connect(&frames_, &QTimer::timeout, this, &Race::advanceFrame);
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touches(Aspect::MapSize)) {
            runners_.clear();
            imports_.clear();
            sealed_.reset();
        }
        if (change.touchesMap() || change.touches(Aspect::Paths)) restart();
    });
    connect(&document, &Document::querySelected, this, &Race::restart);
    connect(&document, &Document::replaced, this, [this] {
        setPlaying(false);
        seek(length());
    });
}

void Race::setFocus(int runner) {
    if (std::exchange(focus_, runner) != runner) announce();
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
        sealed_.reset();
        job_.start([this](Progress& /*progress*/, const Job::Deliver& /*deliver*/) { searchMap_.reset(); });
    }
    lineUp();
    if (active_ && request) job_.start(Work(*this, *request));
    announce();
}

void Race::cancel() {
    if (!job_.isBusy()) return;
    job_.cancel();
    const auto cancelled = std::make_shared<Route>(Route{Outcome::Cancelled, std::string(explain(Outcome::Cancelled))});
    for (Runner& runner : runners_)
        if (runner.stale) runner = {runner.name, runner.colour, runner.options, {}, false, cancelled};
    sealed_.reset();
    announce();
}

/// A search that is still in the list keeps its last picture until the next is ready, so that painting does not
/// flicker.
void Race::lineUp() {
    const auto& searches = document_.scenario().paths.searches;
    const QList<QColor> colours = coloursOf(searches);
    runners_.resize(searches.size());
    for (int i = 0; i < std::ssize(searches); ++i) {
        if (runners_[i].options != searches[i]) runners_[i] = {toQt(describe(searches[i])), {}, searches[i]};
        runners_[i].colour = colours[i];
        runners_[i].stale = true;
    }
    for (const Import& imported : imports_)
        runners_.push_back({.name = imported.name,
                            .colour = QColor::fromHsv(
                                (300 + 67 * static_cast<int>(runners_.size() - searches.size())) % 360, 230, 200),
                            .remark = tr("imported"),
                            .trace = imported.trace});
}

void Race::announce() {
    emit runnersChanged();
    emit moved();
}

bool Race::hasFinished(const Runner& runner) const {
    return position() == length() ||
           (runner.trace && !runner.trace->truncated() && position() >= runner.trace->lastStep());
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
    owedSteps_ += stepsPerSecond * static_cast<double>(sinceFrame_.restart()) / 1000;
    const auto due = static_cast<qint64>(owedSteps_);
    owedSteps_ -= static_cast<double>(due);
    if (position() + due >= length()) frames_.stop();
    if (due > 0 || !isPlaying()) seek(position() + due);
}

} // namespace gridwright
