// Runs the scenario's searches over all of its queries, in the background, and holds the results as rows.
#pragma once

#include "widgets/common/job.h"
#include "widgets/document/document.h"

#include <gridwright/search/benchmark.h>

#include <QColor>

namespace gridwright {

class BenchmarkRun : public QObject {
    Q_OBJECT

public:
    struct Contender {
        QString name;
        QColor colour;
        Result<BenchmarkReport> report;
    };

    /// One search's answer to one query.
    struct Row {
        int contender;
        int query;
    };

    explicit BenchmarkRun(Document& document);

    /// Takes the queries that have no waypoints and the selected query's mover.
    void start();
    void cancel() { job_.cancel(); }
    const Job& job() const { return job_; }

    /// Appends seeded random queries to the scenario, as one edit.
    void generateQueries(QWidget* parent, int count, std::uint64_t seed);

    const std::vector<Contender>& contenders() const { return contenders_; }
    const std::vector<Query>& queries() const { return queries_; }
    const BenchmarkAnswer& answer(Row row) const { return contenders_[row.contender].report->answers[row.query]; }
    double optimum(Row row) const { return optima_[row.query].optimum; }
    std::vector<Row> rows() const;
    QByteArray csv() const;

signals:
    void resultsChanged();

private:
    Document& document_;
    std::vector<Query> queries_;
    std::vector<BenchmarkQuery> optima_;
    std::vector<Contender> contenders_;
    Job job_;
};

} // namespace gridwright
