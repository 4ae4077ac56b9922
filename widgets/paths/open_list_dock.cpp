#include "widgets/paths/search_docks.h"

#include "widgets/document/run_view.h"
#include "widgets/kit/text.h"

#include <QHBoxLayout>
#include <QHeaderView>
#include <QScrollBar>

namespace gridwright {

OpenListDock::OpenListDock(const Race& race) : race_(race) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    for (Side& side : sides_) {
        side.job.setParent(this); // So that an export waits for it.
        side.model = new OpenListModel(side.rows, this);
        side.table = new TableView(side.model, tr("Nothing is waiting at this step."), OpenListModel::EndColumn);
        side.table->horizontalHeader()->setStretchLastSection(true); // Long numbers scroll, and are never cut.
        side.table->setAccessibleName(tr("Open list"));
        side.model->showIn(*side.table, {});
        onRowChosen(*side.table, [this, &side](int chosen) { emit cellChosen(side.rows.nodes[chosen].cell); });
        connect(side.table, &TableView::doubleClicked, this, [this, &side](const QModelIndex& index) {
            emit cellAsked(side.rows.nodes[index.row()].cell, side.runner);
        });
        side.title = makePlainLabel();
        side.title->setWordWrap(false);
        side.title->setMargin(2);
        side.title->setMinimumWidth(1);
        side.box = stacked(Qt::Vertical, {side.title, side.table}, 1);
        row->addWidget(side.box, 1);
    }
    connect(&race, &Race::moved, this, &OpenListDock::refresh);
}

/// The first search on the left, and the focused one on the right. If both do not fit, only the focused one shows.
void OpenListDock::refresh() {
    if (!isVisible()) return;
    const auto& runners = race_.runners();
    sides_[1].runner = std::max(race_.focus(), 1);
    int wanted = 0;
    for (Side& side : sides_) {
        if (side.runner >= std::ssize(runners) || !runners[side.runner].trace) continue;
        const int own =
            OpenListModel::digitsAcross(*runners[side.runner].trace) * fontMetrics().horizontalAdvance('0') +
            side.table->verticalScrollBar()->sizeHint().width();
        static_cast<QBoxLayout*>(layout())->setStretchFactor(side.box, own);
        wanted += own;
    }
    for (Side& side : sides_) {
        const bool exists = side.runner < std::ssize(runners);
        side.box->setVisible(side.runner == std::max(race_.focus(), 0) || (exists && wanted <= width()));
        refreshSide(side, exists && !side.box->isHidden() ? &runners[side.runner] : nullptr);
    }
}

void OpenListDock::refreshSide(Side& side, const Runner* runner) {
    if (!runner || !runner->trace) {
        side.job.cancel();
        side.title->setText((runner ? runner->name : QString()) + '\n');
        side.rows = {};
        side.wanted = {};
        return side.model->showIn(*side.table, {});
    }
    const int step = race_.stepOf(*runner);
    const Trace& shown = *runner->trace;
    const QString open = step == shown.totalSteps() ? tr("%1 left open") : tr("%1 open");
    QString count = (shown.isStack() ? tr("stack of %1") : open).arg(shown.openCount(step));
    if (const auto bound = shown.bound(step)) count = tr("%1, f ≤ %2").arg(count, QString::number(*bound, 'f', 2));
    if (const auto next = race_.nextCellOf(*runner)) count = tr("%1, next %2").arg(count, toQt(toString(*next)));
    side.title->setText(runner->name + '\n' + count);
    if (const std::pair wanted(runner->trace, step); std::exchange(side.wanted, wanted) == wanted) return;
    side.job.start([&side, trace = runner->trace, colour = runner->colour, step](Progress& /*progress*/,
                                                                                 const Job::Deliver& deliver) {
        deliver([&side, colour, rows = OpenListRows::of(*trace, step)] {
            side.rows = rows;
            side.model->showIn(*side.table, colour);
        });
    });
}

} // namespace gridwright
