#include "widgets/map/links_dock.h"

#include "widgets/kit/text.h"

#include <QLabel>
#include <QToolBar>

namespace gridwright {

LinksDock::LinksDock(Document& document, MapTools& tools, Camera& camera)
    : document_(document), tool_(tools.linkTool()), shown_(document.map().links), problem_(makePlainLabel()) {
    constexpr int oneWayColumn = 3;
    table_ = new DataTable(
        tr("Links"), [this] { return links().size(); },
        {endColumn(tr("From"), &Link::from),
         endColumn(tr("To"), &Link::to),
         {.title = tr("Cost"),
          .tip = tr("From 0 to %L1, whatever the terrain. Double-click to change it.").arg(qRound(maxLinkCost)),
          .value = [this](int row) { return QString::number(links()[row].cost, 'g', 12); },
          .edit = [this](int row, const QVariant& text) { setCost(row, text.toString()); }},
         {.title = tr("One way"),
          .tip = tr("Whether there is no way back. Double-click to change it."),
          .value = [this](int row) { return links()[row].oneWay ? tr("yes") : tr("no"); }}},
        tr("Join two cells with the Link tool (K), as stairs or a teleporter would."), oneWayColumn);
    problem_->setObjectName("link problem");

    oneWay_ = addCommand({tr("One-&Way Link"), tr("Make the selected link one way, or two way again"), "one-way"},
                         [this] { toggleOneWay(); });
    oneWay_->setCheckable(true);
    oneWay_->setIconVisibleInMenu(false);
    addCommand({tr("Re&verse Link"), tr("Swap the ends of the selected link"), "flip"}, [this] {
        change(table_->selectedRow(), tr("Reverse a link"), [](Link& link) { std::swap(link.from, link.to); });
    });
    addCommand({tr("Remove &Link"), tr("Remove the link that is selected in the table"), "remove"},
               [this] { removeLink(document_, table_->selectedRow()); });
    stackIn(this, Qt::Vertical, {table_, problem_, makeButtonRow(QList{tools.linkAction()} + commands())});

    connect(table_, &TableView::doubleClicked, this, [this](const QModelIndex& index) {
        if (index.column() == oneWayColumn) oneWay_->trigger();
    });
    connect(table_, &TableView::rowSelected, this, [this, &tools, &camera](int row) {
        if (row >= std::ssize(links())) return;
        tools.linkAction()->setChecked(true);
        camera.reveal(Rect::spanning(links()[row].from, links()[row].to));
        refresh();
    });
    connect(&tool_, &LinkTool::linkChosen, this, [this](int link) {
        const QSignalBlocker blocker(table_); // The map must not move under the pointer.
        table_->selectRow(link);
        refresh();
        parentWidget()->raise();
    });
    connect(&document, &Document::changed, this, [this](Change changed) {
        if (!changed.touches(Aspect::LinkList)) return;
        const QSignalBlocker blocker(table_);
        const int row = table_->selectedRow();
        const Shared<Links> before = std::exchange(shown_, document_.map().links);
        table_->refresh();
        // The selection follows its link when others come or go.
        if (row >= 0 && before->size() != links().size())
            if (const auto found = std::ranges::find(links(), (*before)[row]); found != links().end())
                table_->selectRow(static_cast<int>(found - links().begin()));
        refresh();
    });
    refresh();
}

TableModel::Column LinksDock::endColumn(const QString& title, Cell Link::*end) {
    return {.title = title,
            .tip = tr("Drag it with the Link tool, or double-click to type x,y or a marker's name"),
            .value = [=, this](int row) { return toQt(toString(links()[row].*end)); },
            .edit =
                [=, this](int row, const QVariant& text) {
                    const auto cell = document_.map().locate(text.toString().trimmed().toStdString());
                    if (!cell) return setErrorText(*problem_, tr("Write a cell as x,y, such as 3,4."));
                    change(row, tr("Move a link's end"), [&](Link& link) { link.*end = *cell; });
                }};
}

void LinksDock::refresh() {
    const int row = table_->selectedRow();
    for (QAction* command : commands())
        command->setEnabled(row >= 0);
    oneWay_->setChecked(row >= 0 && links()[row].oneWay);
    tool_.highlight(row);
    setErrorText(*problem_, {});
}

void LinksDock::change(int row, const QString& name, const std::function<void(Link&)>& modify) {
    Links changed = links();
    modify(changed[row]);
    const Status checked = checkLink(changed[row], document_.map().grid.bounds());
    setErrorText(*problem_, checked ? QString() : sentence(checked.error().message));
    if (checked) document_.submit(name, SetLinks{std::move(changed)});
}

void LinksDock::setCost(int row, const QString& text) {
    bool isNumber = false;
    const double cost = text.toDouble(&isNumber);
    if (!isNumber) return setErrorText(*problem_, tr("Write a cost as a number, such as 2.5."));
    change(row, tr("Change a link's cost"), [&](Link& link) { link.cost = cost; });
}

void LinksDock::toggleOneWay() {
    change(table_->selectedRow(), oneWay_->isChecked() ? tr("Make a link one way") : tr("Make a link two way"),
           [](Link& link) { link.oneWay = !link.oneWay; });
}

} // namespace gridwright
