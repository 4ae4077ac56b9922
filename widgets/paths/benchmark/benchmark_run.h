// Runs the scenario's searches over all of its queries, in the background.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/job.h"
#include "widgets/paths/benchmark/benchmark_results.h"

namespace gridwright {

class BenchmarkRun : public QObject {
    Q_OBJECT

public:
    explicit BenchmarkRun(Document& document);

    /// Takes the queries that have no waypoints and the selected query's mover.
    void start();
    void cancel() { job_.cancel(); }
    const Job& job() const { return job_; }

    /// Appends seeded random queries to the scenario, as one edit.
    void generateQueries(QWidget* parent, int count, std::uint64_t seed);

    const BenchmarkResults& results() const { return results_; }

signals:
    void resultsChanged();

private:
    Document& document_;
    BenchmarkResults results_;
    Job job_;
};

} // namespace gridwright
