#include "widgets/benchmark/benchmark_run.h"

#include "widgets/common/text.h"
#include "widgets/document/race.h"

namespace gridwright {
namespace {

/// Quoted, and with an apostrophe before what a spreadsheet would run as a formula.
QString csvText(QString text) {
    if (!text.isEmpty() && QStringView(u"=+-@\t\r").contains(text.front())) text.prepend('\'');
    return '"' + text.replace('"', "\"\"") + '"';
}

} // namespace

BenchmarkRun::BenchmarkRun(Document& document) : document_(document) {
    // Results for another map would replay as something else.
    connect(&document, &Document::changed, this, [this](Change change) {
        if (!change.touchesMap() || (contenders_.empty() && !job_.isBusy())) return;
        job_.cancel();
        contenders_.clear();
        emit resultsChanged();
    });
}

void BenchmarkRun::start() {
    const Paths& paths = document_.scenario().paths;
    const Query& selected = document_.query();
    contenders_.clear();
    queries_.clear();
    std::ranges::copy_if(paths.queries, std::back_inserter(queries_), [&](const Query& query) {
        return query.request() && query.via.empty() && query.profile == selected.profile &&
               query.agentSize == selected.agentSize;
    });
    emit resultsChanged();
    if (queries_.empty())
        return emit document_.rejected(tr("There is nothing to measure: open a .scen file, or generate queries."));

    job_.start([this, map = document_.map(), mover = paths.moverOf(selected), searches = paths.searches,
                queries = queries_](Progress& progress, const Job::Deliver& deliver) {
        std::vector<BenchmarkQuery> optima;
        {
            const SearchMap searched(map, mover);
            Pathfinder judge(searched, {Algorithm::AStar});
            for (const Query& query : queries) {
                if (!progress.report(static_cast<double>(optima.size()), static_cast<double>(queries.size()))) return;
                optima.push_back(
                    {*query.start, *query.goal,
                     query.expected ? *query.expected : judge.find({*query.start, *query.goal}, progress).cost});
            }
        }
        deliver([this, optima] { optima_ = optima; });
        const QList<QColor> colours = coloursOf(searches);
        for (int i = 0; i < std::ssize(searches) && !progress.cancelled(); ++i)
            deliver([this, contender = Contender{toQt(describe(searches[i])), colours[i],
                                                 runBenchmark(map, mover, searches[i], optima, 0, progress)}] {
                contenders_.push_back(contender);
                emit resultsChanged();
            });
    });
}

void BenchmarkRun::generateQueries(QWidget* parent, int count, std::uint64_t seed) {
    Paths paths = document_.scenario().paths;
    const Query like = document_.query();
    const auto found = waitForResult(parent, tr("Generating queries…"), [&, map = document_.map()](Progress& progress) {
        return randomQueries(SearchMap(map, paths.moverOf(like)), count, seed, progress);
    });
    if (!found) return;
    if (found->empty()) return emit document_.rejected(tr("Found no two cells with a path between them."));
    Id<Query> id = unusedId(paths.queries);
    for (const BenchmarkQuery& ends : *found) {
        paths.queries.push_back(
            {id, tr("random %1").arg(id.value).toStdString(), ends.start, ends.goal, {}, like.profile, like.agentSize});
        ++id.value;
    }
    document_.submit(tr("Generate queries"), SetPaths{std::move(paths)});
}

std::vector<BenchmarkRun::Row> BenchmarkRun::rows() const {
    std::vector<Row> rows;
    for (int contender = 0; contender < std::ssize(contenders_); ++contender)
        for (int query = 0; contenders_[contender].report && query < std::ssize(queries_); ++query)
            rows.push_back({contender, query});
    return rows;
}

QByteArray BenchmarkRun::csv() const {
    QByteArray text = "algorithm,query,start_x,start_y,goal_x,goal_y,optimum,cost,expanded,time_us,mismatch,reason\r\n";
    for (const Row row : rows()) {
        const Query& query = queries_[row.query];
        const BenchmarkAnswer& result = answer(row);
        const QStringList fields{csvText(contenders_[row.contender].name),
                                 csvText(toQt(query.name)),
                                 toQt(toString(*query.start)),
                                 toQt(toString(*query.goal)),
                                 QString::number(optimum(row), 'g', 12),
                                 result.outcome == Outcome::Found ? QString::number(result.cost, 'g', 12) : QString(),
                                 QString::number(result.expanded),
                                 QString::number(result.microseconds, 'f', 3),
                                 result.mismatch ? "1" : "0",
                                 csvText(toQt(explain(result.outcome)))};
        text += fields.join(',').toUtf8() + "\r\n";
    }
    return text;
}

} // namespace gridwright
