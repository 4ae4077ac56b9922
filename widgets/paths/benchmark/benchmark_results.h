// What a benchmark has found so far, as a value that is cheap to copy to another thread.
#pragma once

#include <gridwright/base/shared.h>
#include <gridwright/scenario/paths.h>
#include <gridwright/search/benchmark.h>

#include <QColor>

namespace gridwright {

struct BenchmarkResults {
    struct Contender {
        QString name;
        QColor colour;
        Shared<BenchmarkReport> report; ///< It has no answers if the search was refused.
        QString refusal;
    };

    /// One search's answer to one query.
    struct Row {
        int contender;
        int query;
    };

    Shared<std::vector<Query>> queries;
    Shared<std::vector<BenchmarkQuery>> optima; ///< By query.
    std::vector<Contender> contenders;

    const Query& query(Row row) const { return (*queries)[row.query]; }
    const BenchmarkAnswer& answer(Row row) const { return contenders[row.contender].report->answers[row.query]; }
    double optimum(Row row) const { return (*optima)[row.query].optimum; }
    std::vector<Row> rows() const;
    QByteArray csv() const;
};

} // namespace gridwright
