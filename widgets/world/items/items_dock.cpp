#include "widgets/world/items/item_docks.h"

#include "widgets/document/field_rows.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"
#include "widgets/map/view/camera.h"
#include "widgets/world/chosen_object.h"

#include <gridwright/scenario/field_walk.h>

#include <QComboBox>
#include <QHeaderView>
#include <QSplitter>
#include <QToolBar>

namespace gridwright {
namespace {

/// Calls `visit(list)` for the list of that kind, if it has one.
template <typename Visit>
void withList(const World& world, std::size_t kind, Visit visit) {
    std::size_t index = 0;
    forEachList(world, [&](const auto& items) {
        if (++index == kind) visit(items);
    });
}

/// The description of the list of that kind.
const Field& listField(const World& world, std::size_t kind) {
    const Field* found = &noField;
    forEachField(world, [&]<typename T>(const T&, const Field& field) {
        if constexpr (isInstanceOf<T, std::vector>)
            if (WorldItem(Id<typename T::value_type>()).index() == kind) found = &field;
    });
    return *found;
}

/// Puts a new item in the middle of the part of the map that is in sight, at a size that is easy to see.
template <DrawnItem Item>
void putInSight(Item& item, Rect map, Rect visible) {
    const Rect room = map.intersected(visible).empty() ? map : map.intersected(visible);
    const int side = std::same_as<Item, LevelObject> ? 1 : std::max(2, std::min(room.width, room.height) / 4);
    const Rect area =
        room.intersected({room.x + (room.width - side) / 2, room.y + (room.height - side) / 2, side, side});
    if constexpr (std::same_as<Item, Route>)
        item.points = {area.origin(), {area.right() - 1, area.bottom() - 1}};
    else
        item.area = area;
}

/// A copy is not of the map's source, and lies beside its original so that both can be seen.
template <typename Item>
Item duplicateOf(Item item, const Item& blank, const Map& map) {
    item.id = blank.id;
    item.name = blank.name;
    if constexpr (requires { item.data; }) item.data.sourceId.clear();
    if constexpr (DrawnItem<Item>)
        if (const Rect bounds = boundsOf(item); !bounds.empty())
            return withBounds(item, movedWithin(bounds, {1, 1}, map.grid.bounds()), map.shape);
    return item;
}

} // namespace

ItemsDock::ItemsDock(WorldSelection& selection, const Camera& camera)
    : selection_(selection), camera_(camera), kinds_(new QComboBox),
      list_(new DataTable(tr("Items"), [this] { return entries_.size(); },
                          {{.title = tr("Name"),
                            .value = [this](int row) { return toQt(*entries_[row].name); },
                            .icon = [this](int row) { return iconOf(row); }}})),
      sheet_(new PropertySheet(tr("Properties"), tr("Choose an item above."))) {
    describeField(kinds_, tr("Kind"), tr("What the list shows"));
    list_->horizontalHeader()->hide();
    kinds_->addItem(tr("Settings"));
    for (std::size_t kind = 1; kind < std::variant_size_v<WorldItem>; ++kind) {
        const Field& list = listField(selection.world(), kind);
        kinds_->addItem(toQt(list.label));
        addCommand({toQt(list.addText), toQt(list.help)}, [this, kind] { add(kind, false); });
    }
    add_ = makeAction(this, {tr("Add"), tr("Add one to this list"), "add"}, [this] { add(kind(), false); });
    addCommand(makeSeparator(this));
    onItem_ = {addCommand({tr("&Duplicate Item"), tr("Add a copy of the chosen item"), "duplicate"},
                          [this] { add(kind(), true); }),
               addCommand({tr("&Remove Item"), tr("Remove the chosen item"), "remove"}, [this] { remove(); })};
    addCommand({tr("World S&ettings"), tr("Show the sound service, the path budget and the pool")},
               [this] { selection_.open({}); });

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(list_);
    splitter->addWidget(sheet_);
    splitter->setStretchFactor(1, 1);
    splitter->setChildrenCollapsible(false);
    stackIn(this, Qt::Vertical, {stacked(Qt::Horizontal, {kinds_, makeButtonRow(QList{add_} + onItem_)}), splitter}, 1);

    connect(kinds_, &QComboBox::activated, this, &ItemsDock::chooseKind);
    connect(list_, &TableView::rowSelected, this, [this](int row) {
        selection_.choose(entries_[row].item);
        emit itemPicked();
    });
    connect(list_, &QTableView::doubleClicked, this, [this] { selection_.open(selection_.item()); });
    connect(sheet_, &PropertySheet::rejected, &selection.document(), &Document::rejected);
    connect(&selection, &WorldSelection::itemChosen, this, &ItemsDock::refresh);
    connect(&selection.document(), &Document::changed, this, &ItemsDock::refresh);
    refresh();
}

void ItemsDock::chooseKind(std::size_t kind) {
    WorldItem first;
    withList(selection_.world(), kind, [&first]<typename Item>(const std::vector<Item>& items) {
        first = items.empty() ? Id<Item>() : items.front().id;
    });
    const auto agent = viewAgent(selection_.run().simulation(), selection_.agent());
    const bool placed = std::holds_alternative<Id<Placement>>(first) && agent && agent->placement;
    selection_.choose(placed ? agent->placement : first);
}

void ItemsDock::add(std::size_t kind, bool copy) {
    finishTyping(); // Or what was typed for the chosen item would go to the new one.
    withList(selection_.world(), kind, [&]<typename Item>(const std::vector<Item>& items) {
        Item added = newItem(selection_.document().scenario(), items);
        const Map& map = selection_.document().map();
        if (copy)
            added = duplicateOf(*findById(items, std::get<Id<Item>>(selection_.item())), added, map);
        else if constexpr (DrawnItem<Item>)
            putInSight(added, map.grid.bounds(), camera_.projection().visibleCells());
        if (addWorldItem(selection_, added)) selection_.open(added.id);
    });
}

void ItemsDock::remove() {
    withList(selection_.world(), kind(), [this]<typename Item>(const std::vector<Item>& items) {
        const Item& item = *findById(items, std::get<Id<Item>>(selection_.item()));
        if (removeWorldItem(selection_.document(), item)) chooseKind(kind());
    });
}

QVariant ItemsDock::iconOf(int row) const {
    const World& world = selection_.world();
    const WorldItem& item = entries_[row].item;
    if (const auto* type = std::get_if<Id<AgentType>>(&item)) return swatch(QColor(traitsOf(world, *type).colour));
    if (std::holds_alternative<Id<Placement>>(item)) return swatch(colourOf(world, world.placements[row].prototype));
    if (std::holds_alternative<Id<Spawner>>(item)) return swatch(colourOf(world, world.spawners[row].prototype));
    return {};
}

void ItemsDock::refresh() {
    entries_.clear();
    int chosen = -1;
    withList(selection_.world(), kind(), [&](const auto& items) {
        for (const auto& item : items) {
            if (selection_.item() == WorldItem(item.id)) chosen = static_cast<int>(entries_.size());
            entries_.push_back({item.id, &item.name});
        }
    });
    {
        const QSignalBlocker blocker(list_); // Removing a row would select its neighbour.
        list_->refresh();
    }
    if (chosen >= 0 && chosen != list_->selectedRow()) list_->scrollTo(list_->model()->index(chosen, 0));
    selectQuietly(*list_, chosen);
    kinds_->setCurrentIndex(static_cast<int>(kind()));
    list_->setHint(tr("%1. Add one with +.").arg(toQt(listField(selection_.world(), kind()).help)));
    list_->setVisible(kind() > 0);
    add_->setEnabled(kind() > 0);
    for (QAction* action : onItem_)
        action->setEnabled(chosen >= 0);
    sheet_->setRows(
        worldItemRows(selection_.document(), selection_.item(), [this] { selection_.open(selection_.item()); }));
}

} // namespace gridwright
