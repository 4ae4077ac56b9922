#include "widgets/paths/benchmark/benchmark_run.h"

#include "platform/thread_time.h"
#include "widgets/kit/text.h"
#include "widgets/paths/race.h"

namespace gridwright {
namespace {

/// The lengths that the queries expect, or else what astar finds.
std::vector<BenchmarkQuery> optimaOf(const std::vector<Query>& queries, const SearchMap& map, Progress& progress) {
    Pathfinder judge(map, {Algorithm::AStar});
    std::vector<BenchmarkQuery> optima;
    for (const Query& query : queries) {
        if (!progress.report(static_cast<double>(optima.size()), static_cast<double>(queries.size()))) break;
        optima.push_back({*query.start, *query.goal,
                          query.expected ? *query.expected : judge.find({*query.start, *query.goal}, progress).cost});
    }
    return optima;
}

} // namespace

BenchmarkRun::BenchmarkRun(Document& document) : document_(document) {
    // Results for another map would replay as something else.
    connect(&document, &Document::changed, this, [this](Change change) {
        if (!change.touchesMap() || (results_.contenders.empty() && !job_.isBusy())) return;
        job_.cancel();
        results_ = {};
        emit resultsChanged();
    });
}

void BenchmarkRun::start() {
    const Paths& paths = document_.scenario().paths;
    const Query& selected = document_.query();
    std::vector<Query> queries;
    std::ranges::copy_if(paths.queries, std::back_inserter(queries), [&](const Query& query) {
        return query.request() && query.via.empty() && query.profile == selected.profile &&
               query.agentSize == selected.agentSize;
    });
    if (queries.empty())
        return emit document_.rejected(tr("There is nothing to measure: open a .scen file, or generate queries."));
    results_ = {std::move(queries)};
    emit resultsChanged();

    job_.start([this, map = document_.map(), mover = paths.moverOf(selected), searches = paths.searches,
                results = results_](Progress& progress, const Job::Deliver& deliver) mutable {
        results.optima = optimaOf(*results.queries, SearchMap(map, mover), progress);
        const QList<QColor> colours = coloursOf(searches);
        for (int i = 0; i < std::ssize(searches) && !progress.cancelled(); ++i) {
            auto report = runBenchmark(map, mover, searches[i], *results.optima, 0, progress, threadTime);
            const QString refusal = report ? QString() : toQt(report.error().message);
            results.contenders.push_back(
                {toQt(describe(searches[i])), colours[i], report ? *std::move(report) : BenchmarkReport(), refusal});
            deliver([this, results] {
                results_ = results;
                emit resultsChanged();
            });
        }
    });
}

void BenchmarkRun::generateQueries(QWidget* parent, int count, std::uint64_t seed) {
    Paths paths = document_.scenario().paths;
    const Query like = document_.query();
    const auto found = waitForResult(parent, tr("Generating queries…"), [&, map = document_.map()](Progress& progress) {
        return randomEnds(SearchMap(map, paths.moverOf(like)), count, seed, progress);
    });
    if (!found) return;
    if (found->empty()) return emit document_.rejected(tr("Found no two cells with a path between them."));
    IdSource<Query> ids(paths.queries);
    for (const BenchmarkQuery& ends : *found) {
        const Id<Query> id = ids.next();
        paths.queries.push_back(
            {id, tr("random %1").arg(id.value).toStdString(), ends.start, ends.goal, {}, like.profile, like.agentSize});
    }
    document_.submit(tr("Generate queries"), SetPaths{std::move(paths)});
}

} // namespace gridwright
