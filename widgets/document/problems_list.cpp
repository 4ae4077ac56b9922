#include "widgets/document/problems_list.h"

#include "widgets/document/run_view.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QHeaderView>

namespace gridwright {
namespace {

/// The row of a problem after an edit, which may have moved its line or changed its count. -1 if it is gone.
int findAgain(const std::vector<Diagnostic>& problems, const Diagnostic& old) {
    int best = -1;
    std::tuple<bool, int, int> nearest;
    for (int row = 0; row < std::ssize(problems); ++row) {
        const Diagnostic& now = problems[row];
        if (now.item != old.item || now.state != old.state || now.transition != old.transition) continue;
        const bool reworded = now.message != old.message;
        if (reworded && (old.line == 0 || now.line != old.line || now.column != old.column)) continue;
        const std::tuple distance(reworded, std::abs(now.line - old.line), std::abs(now.column - old.column));
        if (best >= 0 && distance >= nearest) continue;
        best = row;
        nearest = distance;
    }
    return best;
}

} // namespace

ProblemFinder& ProblemFinder::of(Document& document) {
    auto* finder = document.findChild<ProblemFinder*>(QString(), Qt::FindDirectChildrenOnly);
    return finder ? *finder : *new ProblemFinder(document);
}

ProblemFinder::ProblemFinder(Document& document) : QObject(&document), document_(document) {
    checkTimer_.setSingleShot(true);
    checkTimer_.setInterval(300);
    connect(&checkTimer_, &QTimer::timeout, this, &ProblemFinder::check);
    connect(&document, &Document::changed, this, [this] {
        stale_ = true;
        checkTimer_.start();
    });
    connect(&document, &Document::replaced, this, [this] {
        problems_.clear();
        emit found();
    });
    check();
}

void ProblemFinder::check() {
    if (std::exchange(checking_, true)) return;
    stale_ = false;
    job_.start([this, scenario = document_.scenario()](Progress&, const Job::Deliver& deliver) {
        deliver([this, problems = checkScenario(scenario)]() mutable {
            checking_ = false;
            if (stale_) return checkTimer_.start();
            problems_ = std::move(problems);
            emit found();
        });
    });
}

ProblemsList::ProblemsList(Document& document) : finder_(ProblemFinder::of(document)) {
    const auto at = [this](int row) -> const Diagnostic& { return finder_.problems()[row]; };
    const auto isError = [at](int row) { return at(row).isError(); };
    auto* table = new DataTable(
        tr("Problems"), [this] { return finder_.problems().size(); },
        {{.title = tr("Problem"),
          .value = [at](int row) { return sentence(at(row).message); },
          .icon = [isError](int row) { return swatch(isError(row) ? problemColour() : seriesColour(4)); }}},
        tr("No problems found."));
    table->setRowData(Qt::AccessibleDescriptionRole, [at, isError](int row) {
        const QString kind = isError(row) ? tr("error") : tr("warning");
        return at(row).title.empty() ? kind : tr("%1 in %2").arg(kind, toQt(at(row).where()));
    });
    table->horizontalHeader()->hide();
    wrapColumn(*table, 0);
    stackIn(this, Qt::Vertical, {table});
    onRowChosen(*table, [this, at](int row) { emit chosen(Diagnostic(at(row))); });
    connect(table, &TableView::rowSelected, this, [this, at](int row) { selected_ = at(row); });
    connect(&document, &Document::replaced, this, [this] { selected_.reset(); });
    connect(&finder_, &ProblemFinder::found, this, [this, table] {
        const QSignalBlocker blocker(table);
        table->refresh();
        const int row = selected_ ? findAgain(finder_.problems(), *selected_) : -1;
        if (row >= 0) selected_ = finder_.problems()[row];
        selectQuietly(*table, row);
        emit titleChanged(title());
    });
}

QString ProblemsList::title() const {
    return finder_.problems().empty() ? tr("Problems") : tr("Problems (%1)").arg(finder_.problems().size());
}

} // namespace gridwright
