#include "widgets/map/map_docks.h"

#include "widgets/kit/job.h"
#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <gridwright/scenario/references.h>

#include <QColorDialog>
#include <QToolBar>

namespace gridwright {

TerrainDock::TerrainDock(Document& document, Brush& brush) : document_(document), brush_(brush) {
    const auto at = [this](int row) -> const Terrain& { return document_.map().terrains[row]; };
    table_ =
        new DataTable(tr("Terrains"), [this] { return document_.map().terrains.size(); },
                      {{.title = tr("Terrain"),
                        .tip = tr("Click a terrain to paint with it. Double-click to rename it."),
                        .value = [=](int row) { return toQt(at(row).name); },
                        .icon = [=](int row) { return swatch(at(row).colour); },
                        .edit =
                            [this](int row, const QVariant& name) {
                                change(row, tr("Rename terrain"), [&](Terrain& terrain) {
                                    terrain.name = name.toString().trimmed().toStdString();
                                });
                            }},
                       {.title = tr("Cost"),
                        .tip = tr("From 0.01 to 1000, or \"blocked\". Double-click to change it."),
                        .value = [=](int row) { return toQt(costToString(at(row).cost)); },
                        .edit =
                            [this](int row, const QVariant& text) {
                                const auto cost = parseCost(text.toString().toStdString());
                                if (!cost) return emit document_.rejected(sentence(cost.error().message));
                                change(row, tr("Change terrain cost"), [&](Terrain& terrain) { terrain.cost = *cost; });
                            }}});
    connect(table_, &TableView::rowSelected, this, [=, this](int row) {
        if (row < std::ssize(document_.map().terrains)) brush_.setTerrain(at(row).id);
    });

    remove_ =
        makeAction(this, {tr("Re&move Terrain"), tr("Remove the terrain; its cells become the first one"), "remove"},
                   [this] { remove(); });
    addCommand({tr("Add &Terrain"), tr("Add a terrain"), "add"}, [this] { add(); });
    addCommand(remove_);
    addCommand({tr("Terrain &Colour…"), tr("Change the terrain's colour"), "fill"}, [this] { chooseColour(); });
    stackIn(this, Qt::Vertical, {table_, makeButtonRow(commands())});

    connect(&brush, &Brush::terrainChosen, this, &TerrainDock::refresh);
    connect(&document, &Document::changed, this, [this](Change changed) {
        if (changed.touches(Aspect::TerrainTable)) refresh();
    });
    refresh();
}

void TerrainDock::refresh() {
    const int row = chosenRow();
    const QSignalBlocker blocker(table_);
    table_->refresh();
    if (table_->selectedRow() != row) table_->selectRow(row);
    remove_->setEnabled(row > 0);
}

void TerrainDock::change(int row, const QString& name, const std::function<void(Terrain&)>& modify) {
    Terrains terrains = document_.map().terrains;
    modify(terrains[row]);
    document_.submit(name, SetTerrains{std::move(terrains)});
}

void TerrainDock::add() {
    Terrains terrains = document_.map().terrains;
    const auto id = unusedTerrainId(document_.map().terrains, document_.scenario().world);
    if (!id) return emit document_.rejected(tr("A map can have at most %1 terrains.").arg(terrains.size()));
    const QColor colour = QColor::fromHsv(static_cast<int>(terrains.size()) * 97 % 360, 90, 205);
    terrains.push_back(
        {*id, tr("terrain %1").arg(terrains.size() + 1).toStdString(), colour.rgb() & RGB_MASK, 2 * unitCost});
    if (document_.submit(tr("Add terrain"), SetTerrains{std::move(terrains)})) brush_.setTerrain(*id);
}

void TerrainDock::remove() {
    auto edit = waitForResult(
        this, tr("Removing the terrain…"),
        [scenario = document_.scenario(), id = brush_.terrain().id](Progress&) { return removeTerrain(scenario, id); });
    if (edit) document_.submit(tr("Remove terrain"), *std::move(edit));
}

void TerrainDock::chooseColour() {
    const QColor colour = QColorDialog::getColor(brush_.terrain().colour, this, tr("Terrain Colour"));
    if (colour.isValid())
        change(chosenRow(), tr("Change terrain colour"),
               [&](Terrain& terrain) { terrain.colour = colour.rgb() & RGB_MASK; });
}

} // namespace gridwright
