#include "widgets/views/problems_list.h"

#include "widgets/common/actions.h"
#include "widgets/common/table_model.h"
#include "widgets/common/text.h"
#include "widgets/common/theme.h"
#include "widgets/views/run_view.h"

#include <QPromise>
#include <QThreadPool>

namespace gridwright {

ProblemFinder& ProblemFinder::of(Document& document) {
    auto* finder = document.findChild<ProblemFinder*>(QString(), Qt::FindDirectChildrenOnly);
    return finder ? *finder : *new ProblemFinder(document);
}

ProblemFinder::ProblemFinder(Document& document) : QObject(&document), document_(document) {
    settling_.setSingleShot(true);
    settling_.setInterval(300);
    connect(&settling_, &QTimer::timeout, this, &ProblemFinder::check);
    connect(&document, &Document::changed, this, [this] {
        stale_ = true;
        settling_.start();
    });
    connect(&document, &Document::replaced, this, [this] {
        problems_.clear();
        emit found();
    });
    connect(&watcher_, &QFutureWatcherBase::finished, this, [this] {
        checking_ = false;
        if (stale_) return settling_.start();
        problems_ = watcher_.result();
        emit found();
    });
    check();
}

void ProblemFinder::check() {
    if (std::exchange(checking_, true)) return;
    stale_ = false;
    const auto promise = std::make_shared<QPromise<std::vector<Problem>>>();
    promise->start();
    watcher_.setFuture(promise->future());
    QThreadPool::globalInstance()->start([promise, scenario = document_.scenario()] {
        promise->addResult(checkScenario(scenario));
        promise->finish();
    });
}

ProblemsList::ProblemsList(Document& document) : finder_(ProblemFinder::of(document)) {
    const auto at = [this](int row) -> const Problem& { return finder_.problems()[row]; };
    const auto isError = [at](int row) { return at(row).severity == Severity::Error; };
    auto* model = new TableModel(
        [this] { return static_cast<int>(finder_.problems().size()); },
        {{.title = tr("Kind"),
          .value = [isError](int row) { return isError(row) ? tr("error") : tr("warning"); },
          .icon = [isError](int row) { return swatch(isError(row) ? problemColour() : seriesColour(4)); }},
         {tr("Where"), tr("Click a problem to go there"), [at](int row) { return toQt(at(row).where()); }},
         {tr("Problem"), {}, [at](int row) { return sentence(at(row).message); }}},
        this);
    auto* table = new TableView(model, tr("No problems found."), 2);
    table->setAccessibleName(tr("Problems"));
    table->setTextElideMode(Qt::ElideMiddle); // The end has the count, or the name that was meant.
    stackIn(this, Qt::Vertical, {table});
    onRowChosen(*table, [this, at](int row) { emit chosen(Problem(at(row))); });
    connect(&finder_, &ProblemFinder::found, this, [this, model] {
        model->refresh();
        emit titleChanged(title());
    });
}

QString ProblemsList::title() const {
    return finder_.problems().empty() ? tr("Problems") : tr("Problems (%1)").arg(finder_.problems().size());
}

} // namespace gridwright
