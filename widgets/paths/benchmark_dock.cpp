#include "widgets/paths/benchmark_dock.h"

#include "widgets/kit/form_dialog.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"
#include "widgets/paths/race_colours.h"
#include "widgets/platform/thread_time.h"

#include <gridwright/scenario/references.h>

#include <QHeaderView>
#include <QProgressBar>
#include <QSpinBox>
#include <QSplitter>
#include <QTabWidget>
#include <QTimer>
#include <QToolBar>

namespace gridwright {

BenchmarkDock::BenchmarkDock(Document& document)
    : document_(document), tables_(new QTabWidget), times_(makePlot(tr("time, µs"))),
      expansions_(makePlot(tr("expanded"))), progress_(new QProgressBar) {
    addCommand({tr("&Open Queries…"), tr("Open a Moving AI .scen file with its map"), "open"},
               [this] { emit openRequested(); });
    addCommand({tr("&Generate Queries…"), tr("Add random queries to the scenario"), "generate"},
               [this] { generateQueries(); });
    addCommand({tr("&Run Benchmark"), tr("Run the searches over all the queries"), "play", Qt::CTRL | Qt::Key_B},
               [this] {
                   start();
                   emit showRequested();
               });
    cancel_ = addCommand({tr("&Cancel Benchmark"), tr("Stop the benchmark"), "stop"}, [this] { job_.cancel(); });
    slowest_ = addCommand(
        {tr("Show the &Slowest Query"), tr("Sort the rows by time, and show the first on the map"), "search"},
        [this] { showSlowest(); });
    export_ = addCommand({tr("&Export Benchmark as CSV…"), tr("Save a row for each search and query"), "export"},
                         [this] { emit exportRequested(); });

    tables_->setDocumentMode(true);
    tables_->addTab(makeTotals(), tr("Totals"));
    tables_->addTab(makeRows(), tr("Each query"));
    progress_->setMaximumHeight(fontMetrics().height());
    tables_->setCornerWidget(makeButtonRow(commands()));
    auto* splitter = new QSplitter;
    splitter->addWidget(stacked(Qt::Vertical, {tables_, progress_}));
    splitter->addWidget(times_);
    splitter->addWidget(expansions_);
    splitter->setSizes({660, 230, 230});
    stackIn(this, Qt::Horizontal, {splitter});

    auto* polling = new QTimer(this);
    connect(polling, &QTimer::timeout, this, &BenchmarkDock::showProgress);
    connect(&job_, &Job::busyChanged, this, [this, polling] {
        if (job_.isBusy())
            polling->start(100);
        else
            polling->stop();
        showProgress();
    });
    // Results for the old map would no longer match what a click on a row shows.
    connect(&document, &Document::changed, this, [this](Change change) {
        if (!change.touchesMap() || (results_.searches.empty() && !job_.isBusy())) return;
        job_.cancel();
        results_ = {};
        refresh();
    });
    refresh();
    showProgress();
}

QWidget* BenchmarkDock::makeTotals() {
    const auto at = [this](int row) -> const BenchmarkResults::Search& { return results_.searches[row]; };
    const auto reported = [=](auto value) {
        return [=](int row) { return at(row).refusal.empty() ? QVariant(value(*at(row).report)) : QVariant(); };
    };
    totalsTable_ = new DataTable(
        tr("Benchmark totals"), [this] { return results_.searches.size(); },
        {{.title = tr("Search"),
          .value = [this](int row) { return titles_[row]; },
          .icon = [this](int row) { return swatch(colours_[row]); }},
         {tr("Queries"),
          {},
          reported([](const BenchmarkReport& report) { return static_cast<int>(report.answers.size()); }),
          0},
         {tr("Mismatches"), tr("Answers that are not the optimum"),
          reported([](const BenchmarkReport& report) { return report.mismatches; }), 0},
         {tr("Mean, µs"), tr("The time of a query"),
          reported([](const BenchmarkReport& report) { return report.meanMicroseconds; }), 2},
         {tr("Prepare, ms"), tr("The time before the first query"),
          reported([](const BenchmarkReport& report) { return report.prepareMilliseconds; }), 1},
         {tr("Note"), {}, [=](int row) { return toQt(at(row).refusal); }}},
        tr("Ctrl+B runs the searches over all the queries. A .scen file brings its own, or you can generate some."), 5);
    totalsTable_->setRowData(Qt::ForegroundRole, [=](int row) {
        return at(row).refusal.empty() && at(row).report->mismatches == 0 ? QVariant() : QBrush(problemColour());
    });
    return totalsTable_;
}

QWidget* BenchmarkDock::makeRows() {
    constexpr int checkColumn = 6;
    const auto answer = [this](int i) -> const BenchmarkAnswer& { return results_.answer(rows_[i]); };
    rowsTable_ = new DataTable(
        tr("Benchmark rows"), [this] { return rows_.size(); },
        {{.title = tr("Search"),
          .value = [this](int i) { return rows_[i].search; },
          .text = [this](int i) { return titles_[rows_[i].search]; },
          .icon = [this](int i) { return swatch(colours_[rows_[i].search]); }},
         {.title = tr("Query"),
          .value = [this](int i) { return rows_[i].query; },
          .text = [this](int i) { return toQt(results_.query(rows_[i]).name); }},
         {tr("Optimum"), tr("The .scen file's length, or else what A* finds"),
          [this](int i) { return results_.optimum(rows_[i]); }, 2},
         {tr("Cost"),
          {},
          [=](int i) { return answer(i).outcome == Outcome::Found ? QVariant(answer(i).cost) : QVariant(); },
          2},
         {tr("Expanded"), {}, [=](int i) { return qint64{answer(i).expanded}; }, 0},
         {tr("Time, µs"), {}, [=](int i) { return answer(i).microseconds; }, 2},
         {.title = tr("Check"),
          .value = [=](int i) { return answer(i).mismatch ? 0 : 1; },
          .text =
              [=](int i) {
                  const QString reason = toQt(explain(answer(i).outcome));
                  return !answer(i).mismatch ? reason
                         : reason.isEmpty()  ? tr("mismatch")
                                             : tr("mismatch: %1").arg(reason);
              }}},
        tr("Run the benchmark to fill this table."), checkColumn);
    rowsTable_->setRowData(Qt::ForegroundRole,
                           [=](int i) { return answer(i).mismatch ? QBrush(problemColour()) : QVariant(); });
    QHeaderView* header = rowsTable_->horizontalHeader();
    header->setSortIndicatorShown(true);
    header->setSortIndicator(checkColumn, Qt::AscendingOrder); // Mismatches first.
    connect(header, &QHeaderView::sortIndicatorChanged, this, &BenchmarkDock::sortRows);
    connect(rowsTable_, &TableView::rowSelected, this, [this](int i) {
        if (i < std::ssize(rows_)) replay(rows_[i]);
    });
    return rowsTable_;
}

Plot* BenchmarkDock::makePlot(const QString& yLabel) {
    auto* plot = new Plot(tr("length (× mismatch)"), yLabel,
                          tr("A chart of %1\nagainst path length").arg(yLabel.section(',', 0, 0)));
    plot->setAccessibleName(yLabel);
    plot->setLogarithmic(Qt::Vertical);
    connect(plot, &Plot::pointClicked, this, [this](int series, int point) { replay(plotted_[series][point]); });
    return plot;
}

/// Appends seeded random queries to the scenario, as one edit.
void BenchmarkDock::generateQueries() {
    FormDialog dialog(this, tr("Generate Queries"));
    const QSpinBox* count = dialog.addNumber(tr("&Count"), 1, 100'000, 200);
    const QSpinBox* seed = dialog.addNumber(tr("&Seed"), 0, INT_MAX, 1);
    if (dialog.exec() != QDialog::Accepted) return;

    Paths paths = document_.scenario().paths;
    const Query like = document_.query();
    const auto generate = [&, map = document_.map(), wanted = count->value(),
                           from = seed->value()](Progress& progress) {
        return randomQueries(SearchMap(map, paths.moverOf(like)), wanted, from, progress);
    };
    const auto found = waitForResult(this, tr("Generating queries…"), generate);
    if (!found) return;
    if (found->empty()) return emit document_.rejected(tr("Found no two cells with a path between them."));
    IdSource<Query> ids(paths.queries, {highestIdsOf(document_.scenario()).of<Query>()});
    for (const BenchmarkQuery& ends : *found) {
        paths.queries.push_back({ids.next(),
                                 tr("random %1").arg(paths.queries.size() + 1).toStdString(),
                                 ends.start,
                                 ends.goal,
                                 {},
                                 like.profile,
                                 like.agentSize});
    }
    document_.submit(tr("Generate queries"), SetPaths{std::move(paths)});
}

/// Runs the queries that have no waypoints and the same mover as the selected query.
void BenchmarkDock::start() {
    const Paths& paths = document_.scenario().paths;
    const Query& selected = document_.query();
    std::vector<BenchmarkResults::Query> queries;
    std::vector<Id<Query>> ids;
    for (const Query& query : paths.queries) {
        const bool sameMover = query.profile == selected.profile && query.agentSize == selected.agentSize;
        if (!query.request() || !query.via.empty() || !sameMover) continue;
        queries.push_back({query.name, *query.start, *query.goal, query.expected});
        ids.push_back(query.id);
    }
    if (queries.empty())
        return emit document_.rejected(tr("There is nothing to measure: open a .scen file, or generate queries."));
    results_ = {std::move(queries)};
    refresh();
    queryIds_ = std::move(ids);
    colours_ = coloursOf(paths.searches);
    titles_.clear();
    for (const SearchOptions& search : paths.searches)
        titles_ << toQt(titleOf(search));

    job_.start([this, map = document_.map(), mover = paths.moverOf(selected), searches = paths.searches,
                results = results_](Progress& progress, const Job::Deliver& deliver) mutable {
        for (std::size_t i = 0; i < searches.size() && !progress.cancelled(); ++i) {
            results.add(searches[i], map, mover, progress, threadTime);
            deliver([this, results] {
                results_ = results;
                refresh();
            });
        }
    });
}

void BenchmarkDock::refresh() {
    rows_ = results_.rows();
    refreshPlots();
    sortRows();
    totalsTable_->refresh();
    slowest_->setEnabled(!rows_.empty());
    export_->setEnabled(!rows_.empty());
}

void BenchmarkDock::showProgress() {
    progress_->setVisible(job_.isBusy());
    cancel_->setEnabled(job_.isBusy());
    const auto& searches = document_.scenario().paths.searches;
    const std::size_t done = results_.searches.size();
    progress_->setFormat(tr("search %1 of %2: %p%").arg(std::min(done + 1, searches.size())).arg(searches.size()));
    progress_->setValue(static_cast<int>(100 * std::max(job_.fraction(), 0.0)));
}

/// Each key is read once. A sorting proxy would read two at every comparison, which takes seconds for large files.
void BenchmarkDock::sortRows() {
    const QHeaderView* header = rowsTable_->horizontalHeader();
    const double sign = header->sortIndicatorOrder() == Qt::AscendingOrder ? 1 : -1;
    rowsTable_->selectionModel()->clear();
    rowsTable_->refresh();
    std::vector<std::pair<double, Row>> keyed;
    keyed.reserve(rows_.size());
    for (int i = 0; i < std::ssize(rows_); ++i)
        keyed.emplace_back(
            sign * rowsTable_->model()->index(i, header->sortIndicatorSection()).data(Qt::EditRole).toDouble(),
            rows_[i]);
    std::ranges::stable_sort(keyed, {}, &std::pair<double, Row>::first);
    std::ranges::transform(keyed, rows_.begin(), &std::pair<double, Row>::second);
    rowsTable_->refresh();
}

void BenchmarkDock::refreshPlots() {
    // More points than these only cover each other, and slow the drawing.
    constexpr std::size_t maxPoints = 4000;
    plotted_.assign(2 * results_.searches.size(), {}); // Each search's matches, then its mismatches.
    double longest = 1;
    for (const Row row : rows_) {
        plotted_[2 * row.search + results_.answer(row).mismatch].push_back(row);
        longest = std::max(longest, results_.optimum(row));
    }
    for (std::vector<Row>& points : plotted_) {
        const std::size_t kept = std::min(points.size(), maxPoints);
        for (std::size_t i = 0; i < kept; ++i)
            points[i] = points[i * points.size() / kept];
        points.resize(kept);
    }
    for (Plot* plot : {times_, expansions_}) {
        std::vector<Plot::Series> series;
        series.reserve(plotted_.size());
        for (int i = 0; i < std::ssize(plotted_); ++i) { // They have no names, as the totals are the legend.
            series.push_back({{}, colours_[i / 2], {}, i % 2 == 0 ? Plot::Style::Dots : Plot::Style::Crosses});
            for (const Row row : plotted_[i]) {
                const BenchmarkAnswer& answer = results_.answer(row);
                const double y = plot == times_ ? std::max(answer.microseconds, 0.01)
                                                : static_cast<double>(std::max<std::int64_t>(answer.expanded, 1));
                series[i].points.append({results_.optimum(row), y});
            }
        }
        plot->setXRange({{0, 1.03 * longest}});
        plot->setSeries(series);
    }
}

void BenchmarkDock::showSlowest() {
    constexpr int timeColumn = 5;
    tables_->setCurrentWidget(rowsTable_);
    rowsTable_->horizontalHeader()->setSortIndicator(timeColumn, Qt::DescendingOrder);
    rowsTable_->selectionModel()->clear();
    rowsTable_->selectRow(0);
    emit showRequested();
}

void BenchmarkDock::replay(Row row) {
    document_.selectQuery(queryIds_[row.query]);
    emit replayed(row.search);
}

} // namespace gridwright
