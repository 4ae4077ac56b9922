#include "widgets/world/stage/world_legend.h"

#include "widgets/kit/picture.h"
#include "widgets/kit/text.h"
#include "widgets/map/view/marker_layer.h"
#include "widgets/world/stage/ground_layer.h"
#include "widgets/world/stage/object_layer.h"
#include "widgets/world/stage/vision_layer.h"
#include "widgets/world/stage/world_layer.h"

#include <QPainter>

namespace gridwright {
namespace {

/// The most agent types, and the most terrains, that the legend lists.
constexpr int maxKinds = 8;

QString nonBreaking(const QString& label) {
    return label.left(40).toHtmlEscaped().replace(' ', "&nbsp;");
}

} // namespace

WorldLegend::WorldLegend() {
    setAccessibleName(tr("Legend"));
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    setIndent(4);
    setMinimumHeight(2 * fontMetrics().lineSpacing() + 2); // So that the map holds still as keys come and go.
}

void WorldLegend::describe(const WorldSelection& selection, Shown shown, const QList<Legend::Entry>& marks,
                           const QString& hint) {
    const World& world = selection.world();
    parts_.clear();
    addAgents(world);
    if (selection.agent()) addKey(WorldLayer::selectedColour, tr("selected"), "○");
    if (std::ranges::any_of(world.types, [](const AgentType& type) { return type.senses.has_value(); })) {
        addKey(VisionLayer::calmColour, tr("sight"), "◀");
        addKey(VisionLayer::alertColour, tr("sees someone"), "◀");
    }
    if (!world.spawners.empty()) addKey(Qt::gray, tr("spawner"), "▣");
    if (shown.markers) addKey(MarkerLayer::colour, tr("marker"), "◆");
    if (shown.objects && !world.zones.empty()) addKey(ObjectLayer::zoneColour, tr("zone"), "□");
    if (shown.objects && !world.routes.empty()) addKey(ObjectLayer::routeColour, tr("route"), "→");
    if (shown.objects && !world.objects.empty()) addKey(ObjectLayer::objectColour, tr("object"), "■");
    if (shown.buckets) addKey(WorldLayer::bucketColour, tr("grid cells"), "▦");
    if (!world.gates.empty()) {
        addKey(GroundLayer::openColour, tr("open"), "■");
        addKey(GroundLayer::closedColour, tr("closed"), "■");
    }
    addTerrains(selection.document().map(), world.gates);
    for (const Legend::Entry& entry : marks)
        addMark(entry, selection.document().map());
    if (!hint.isEmpty()) parts_ << hint.toHtmlEscaped();
    setText(parts_.join("&nbsp;&nbsp; "));
}

void WorldLegend::addKey(const QColor& colour, const QString& label, const QString& symbol) {
    parts_ << QString("<span style='color:%1'>%2</span>&nbsp;%3").arg(colour.name(), symbol, nonBreaking(label));
}

void WorldLegend::addKey(const QImage& picture, const QString& label) {
    // A line may break after a picture, unless a word joiner follows it.
    parts_ << QString("<img src='data:image/png;base64,%1'>&#8288;&nbsp;%2")
                  .arg(QString(pngOf(picture).toBase64()), nonBreaking(label));
}

void WorldLegend::addMark(const Legend::Entry& entry, const Map& map) {
    QImage key(QSize(1, 1) * fontMetrics().ascent(), QImage::Format_RGB32);
    key.fill(QColor(map.terrains.front().colour));
    QPainter painter(&key);
    if (entry.mark)
        drawMark(painter, *entry.mark, key.rect(), entry.colour, map.shape);
    else
        painter.fillRect(key.rect(), entry.colour);
    painter.end();
    addKey(key, entry.label);
}

void WorldLegend::addAgents(const World& world) {
    std::set<int> teams;
    std::set<Id<AgentType>> onlyInTeams;
    std::set<Id<AgentType>> alone;
    const auto note = [&](const auto& items) {
        for (const auto& item : items) {
            teams.insert(item.prototype.team);
            (item.prototype.team > 0 ? onlyInTeams : alone).insert(item.prototype.type);
        }
    };
    note(world.placements);
    note(world.spawners);
    for (const AgentType& type : world.types) {
        const bool isBase = std::ranges::count(world.types, type.id, &AgentType::parent) > 0;
        if (parts_.size() < maxKinds && (alone.contains(type.id) || (!isBase && !onlyInTeams.contains(type.id))))
            addKey(QColor(traitsOf(world, type.id).colour), toQt(type.name), "●");
    }
    for (const int team : teams)
        if (team > 0) addKey(QColor(teamColours[team - 1]), tr("team %1").arg(team), "●");
    if (std::ranges::any_of(world.placements, &Placement::player)) addKey(Qt::gray, tr("player (arrow keys)"), "■");
}

/// Lists the terrains that are on the map. A terrain's colour may be the window's own, so its key has an outline.
void WorldLegend::addTerrains(const Map& map, const std::vector<Gate>& gates) {
    constexpr std::int64_t maxCellsCounted = 1 << 21;
    const bool counted = map.grid.size().area() <= maxCellsCounted;
    const auto cells = map.grid.census(counted ? map.grid.bounds() : Rect());
    int listed = 0;
    for (const Terrain& terrain : map.terrains) {
        const auto covers = [&terrain](const Gate& gate) { return !gate.zone && gate.terrain == terrain.id; };
        if ((counted && cells[terrain.id] == 0) || std::ranges::any_of(gates, covers)) continue;
        if (++listed > maxKinds) return;
        QImage key(QSize(10, 10), QImage::Format_RGB32);
        key.fill(Qt::gray);
        QPainter(&key).fillRect(key.rect().adjusted(1, 1, -1, -1), QColor(terrain.colour));
        addKey(key, toQt(terrain.name));
    }
}

} // namespace gridwright
