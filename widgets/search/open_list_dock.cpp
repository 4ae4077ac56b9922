#include "widgets/search/open_list_dock.h"

#include "widgets/common/actions.h"
#include "widgets/common/text.h"
#include "widgets/views/run_view.h"

#include <QHBoxLayout>

namespace gridwright {
namespace {

constexpr std::size_t rowsListed = 200;

} // namespace

OpenListDock::OpenListDock(const Race& race) : race_(race) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    for (Side& side : sides_) {
        const auto& nodes = side.nodes;
        side.model = new TableModel([&nodes] { return static_cast<int>(nodes.size()); },
                                    {{tr("Cell"), tr("The next to be taken is at the top"),
                                      [&nodes](int i) { return toQt(toString(nodes[i].cell)); }},
                                     {"f", tr("g, the cost from the start, plus h, the estimate to the goal"),
                                      [&side](int i) { return side.trace->rank(side.nodes[i]); }, 1}},
                                    this);
        side.model->setRowData(Qt::ToolTipRole, [&nodes](int i) {
            return tr("g %1, h %2, parent %3")
                .arg(nodes[i].g, 0, 'f', 2)
                .arg(nodes[i].h, 0, 'f', 2)
                .arg(toQt(toString(nodes[i].parent)));
        });
        auto* table = new TableView(side.model, tr("Nothing is waiting at this step."));
        table->setAccessibleName(tr("Open list"));
        onRowChosen(*table, [this, &nodes](int chosen) { emit cellChosen(nodes[chosen].cell); });
        side.title = makePlainLabel();
        side.title->setWordWrap(false);
        side.title->setMargin(2);
        side.title->setMinimumWidth(1);
        row->addWidget(stacked(Qt::Vertical, {side.title, table}, 1), 1);
    }
    connect(&race, &Race::moved, this, &OpenListDock::refresh);
}

/// The first search on the left, and the focused one on the right.
void OpenListDock::refresh() {
    if (!isVisible()) return;
    const auto& runners = race_.runners();
    refreshSide(sides_[0], runners.empty() ? nullptr : runners.data());
    refreshSide(sides_[1], runners.size() < 2 ? nullptr : &runners[std::max(race_.focus(), 1)]);
}

void OpenListDock::refreshSide(Side& side, const Runner* runner) {
    if (!runner || !runner->trace) {
        side.job.cancel();
        side.title->setText((runner ? runner->name : QString()) + '\n');
        side.nodes.clear();
        side.trace.reset();
        side.wanted = {};
        return side.model->refresh();
    }
    const int step = race_.stepOf(*runner);
    const QString count = runner->trace->order() == Trace::Order::Stack ? tr("stack of %1") : tr("%1 open");
    side.title->setText(runner->name + '\n' + count.arg(runner->trace->openCount(step)));
    if (const std::pair wanted(runner->trace, step); std::exchange(side.wanted, wanted) == wanted) return;
    side.job.start([&side, trace = runner->trace, step](Progress& /*progress*/, const Job::Deliver& deliver) {
        deliver([&side, trace, nodes = trace->openList(step, rowsListed)] {
            side.trace = trace;
            side.nodes = nodes;
            side.model->refresh();
        });
    });
}

} // namespace gridwright
