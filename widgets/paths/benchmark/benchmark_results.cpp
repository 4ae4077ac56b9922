#include "widgets/paths/benchmark/benchmark_results.h"

#include "widgets/kit/text.h"

namespace gridwright {
namespace {

/// Quoted, and with an apostrophe before what a spreadsheet would run as a formula.
QString csvText(QString text) {
    if (!text.isEmpty() && QStringView(u"=+-@\t\r").contains(text.front())) text.prepend('\'');
    return '"' + text.replace('"', "\"\"") + '"';
}

} // namespace

std::vector<BenchmarkResults::Row> BenchmarkResults::rows() const {
    std::vector<Row> rows;
    for (int contender = 0; contender < std::ssize(contenders); ++contender)
        for (int query = 0; query < std::ssize(contenders[contender].report->answers); ++query)
            rows.push_back({contender, query});
    return rows;
}

QByteArray BenchmarkResults::csv() const {
    QByteArray text = "algorithm,query,start_x,start_y,goal_x,goal_y,optimum,cost,expanded,time_us,mismatch,reason\r\n";
    for (const Row row : rows()) {
        const BenchmarkAnswer& result = answer(row);
        const QStringList fields{csvText(contenders[row.contender].name),
                                 csvText(toQt(query(row).name)),
                                 toQt(toString(*query(row).start)),
                                 toQt(toString(*query(row).goal)),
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
