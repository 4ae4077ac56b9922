// Chooses among the levels of an LDtk project, and lays out those of a world.
#include <gridwright/io/levels/readers.h>

#include <gridwright/io/levels/ldtk_level.h>
#include <gridwright/io/levels/tile_data.h>

namespace gridwright::levels {
namespace ldtk {
namespace {

constexpr std::string_view allLevels = "all";
constexpr std::size_t maxWorldLevels = 10'000;

struct Entry {
    JsonReader json;
    std::string name; ///< In a project of several worlds, "world/level".
    std::string world;
    std::string layout; ///< Its world's.
    Rect area;
};

std::vector<Entry> listLevels(const JsonReader& project) {
    if (project.find("layerInstances")) return {{project, nameOf(project)}};
    std::vector<Entry> entries;
    for (const JsonReader& json : listOf(project, "levels"))
        entries.push_back({json, nameOf(json), "World", nameOf(project, "worldLayout")});
    const auto worlds = listOf(project, "worlds");
    for (const JsonReader& world : worlds)
        for (const JsonReader& json : listOf(world, "levels"))
            entries.push_back({json, worlds.size() > 1 ? concat(nameOf(world), '/', nameOf(json)) : nameOf(json),
                               nameOf(world), nameOf(world, "worldLayout")});
    if (entries.empty()) project.fail("not an LDtk project: it has no levels");
    return entries;
}

/// A level's name comes first, so a project with a level called "all" offers its world by name.
std::vector<std::string> listWorlds(const std::vector<Entry>& entries) {
    if (entries.size() == 1) return {};
    std::vector<std::string> names;
    for (const Entry& entry : entries)
        if (names.empty() || names.back() != entry.world) names.push_back(entry.world);
    if (std::ranges::any_of(entries, [](const Entry& entry) { return equalIgnoringCase(entry.name, allLevels); }))
        return names;
    if (names.size() == 1) names.clear();
    names.emplace_back(allLevels);
    return names;
}

/// Fills in the level's name, `allNames` and `worldNames`.
std::vector<Entry> chooseLevels(const JsonReader& project, Level& level) {
    std::vector<Entry> entries = listLevels(project);
    for (const Entry& entry : entries)
        level.allNames.push_back(entry.name);
    level.worldNames = listWorlds(entries);

    auto chosen = level.name.empty() ? entries.begin() : std::ranges::find(entries, level.name, &Entry::name);
    if (chosen == entries.end())
        chosen = std::ranges::find_if(entries, [&](const Entry& entry) {
            return equalIgnoringCase(entry.name, level.name) || equalIgnoringCase(nameOf(entry.json), level.name);
        });
    if (chosen != entries.end()) {
        if (level.name.empty() && entries.size() > 1)
            level.notes.push_back(concat("This is ", chosen->name, ", the first of ", entries.size(),
                                         " levels. The level \"", level.worldNames.back(), "\" is the whole world."));
        level.name = chosen->name;
        return {*chosen};
    }

    const bool all = equalIgnoringCase(level.name, allLevels);
    std::erase_if(entries, [&](const Entry& entry) { return !all && !equalIgnoringCase(entry.world, level.name); });
    if (entries.empty()) {
        const std::vector<std::string_view> names(level.allNames.begin(), level.allNames.end());
        const std::vector<std::string_view> worlds(level.worldNames.begin(), level.worldNames.end());
        project.fail(concat("it has no level \"", level.name, "\", but ", listChoices(names),
                            worlds.empty() ? "" : ", and as a whole world ", listChoices(worlds)));
    }
    if (entries.size() > maxWorldLevels)
        project.fail(concat("too large: a world opens with at most ", maxWorldLevels, " levels"));
    level.name = all ? std::string(allLevels) : entries.front().world;
    return entries;
}

/// Levels are moved by multiples of this, which keeps their cells on the map's.
int coarsestGrid(const JsonReader& project) {
    int side = 1;
    if (const auto definitions = project.find("defs"))
        for (const JsonReader& layer : listOf(*definitions, "layers"))
            side = std::clamp(pixelsOf(layer, "gridSize"), side, maxGridSize);
    return side;
}

int roundedUp(int pixels, int step) {
    return pixels + (step - pixels % step) % step;
}

/// Places the levels of one depth of one world, and returns what they cover. A row or a column has no gaps.
Rect placeFloor(std::span<Entry> floor, int step) {
    Rect whole;
    for (Entry& entry : floor) {
        const JsonReader& json = entry.json;
        const Cell origin = entry.layout == "LinearHorizontal" ? Cell{roundedUp(whole.right(), step), 0}
                            : entry.layout == "LinearVertical"
                                ? Cell{0, roundedUp(whole.bottom(), step)}
                                : Cell{pixelsOf(json, "worldX"), pixelsOf(json, "worldY")};
        entry.area = Rect::at(origin, {static_cast<int>(json["pxWid"].integer(1, maxPixels)),
                                       static_cast<int>(json["pxHei"].integer(1, maxPixels))});
        whole = whole.united(entry.area);
        if (std::max(whole.width, whole.height) > maxPixels)
            json.fail("too large: the world's levels lie too far apart");
    }
    return whole;
}

/// Depths and worlds share their coordinates, so each further one goes to the right of the last, beyond a gap.
void placeLevels(std::vector<Entry>& entries, int step, Level& level) {
    std::map<std::string, std::size_t> worlds;
    for (const Entry& entry : entries)
        worlds.try_emplace(entry.world, worlds.size());
    const auto floorOf = [&](const Entry& entry) {
        const int depth = pixelsOf(entry.json, "worldDepth");
        return std::tuple(worlds[entry.world], depth != 0, depth);
    };
    std::ranges::stable_sort(entries, {}, floorOf);

    Rect whole;
    std::vector<std::string> moved;
    for (auto first = entries.begin(); first != entries.end();) {
        const std::span floor(first, std::ranges::upper_bound(entries, floorOf(*first), {}, floorOf));
        const Rect area = placeFloor(floor, step);
        const Cell shift =
            whole.empty() ? Cell{}
                          : Cell{roundedUp(whole.right() - area.x, step) + 4 * step, roundedUp(whole.y - area.y, step)};
        for (Entry& entry : floor)
            entry.area = Rect::at(entry.area.origin() + shift, entry.area.size());
        if (!whole.empty())
            moved.push_back(
                concat(worlds.size() > 1 ? first->world + " at " : "", "depth ", std::get<2>(floorOf(*first))));
        whole = whole.united(Rect::at(area.origin() + shift, area.size()));
        if (whole.width > maxPixels) first->json.fail("too large: its depths and worlds do not fit side by side");
        first += std::ssize(floor);
    }
    if (!moved.empty())
        level.notes.push_back(concat("Placed to the right, as they would cover other levels: ", listSome(moved), '.'));
}

void noteOverlaps(const std::vector<Entry>& entries, Level& level) {
    std::vector<std::string> names;
    for (const Entry& entry : entries)
        if (std::ranges::any_of(entries, [&](const Entry& other) {
                return &other != &entry && !other.area.intersected(entry.area).empty();
            }))
            names.push_back(entry.name);
    if (!names.empty())
        level.notes.push_back(
            concat("These levels overlap, and there the walls of each count: ", listSome(names), '.'));
}

/// LDtk gives each level a file of its own. Reading one over and over would let a small project take hours.
void dropRepeatedFiles(std::vector<Entry>& entries, Level& level) {
    std::unordered_set<std::string> files;
    std::vector<std::string> repeats;
    std::vector<Entry> kept;
    for (Entry& entry : entries) {
        if (entry.json.find("layerInstances") || files.insert(plainPath(entry.json["externalRelPath"].text())).second)
            kept.push_back(std::move(entry));
        else
            repeats.push_back(entry.name);
    }
    entries = std::move(kept);
    if (!repeats.empty())
        level.notes.push_back(concat("Left out, as an earlier level has the same file: ", listSome(repeats), '.'));
}

void readProject(const JsonReader& project, Level& level, const FileReader& read) {
    std::vector<Entry> entries = chooseLevels(project, level);
    dropRepeatedFiles(entries, level);
    if (entries.size() > 1) {
        placeLevels(entries, coarsestGrid(project), level);
        noteOverlaps(entries, level);
    }
    LevelReader reader(project, level);
    for (const Entry& entry : entries) {
        const auto readLevel = [&](const JsonReader& json) {
            level.areas.push_back(reader.read(json, entry.area.origin()));
            level.bounds = level.bounds.united(level.areas.back());
            if (entries.size() > 1) level.maps.emplace_back(entry.name, level.areas.back());
        };
        if (entry.json.find("layerInstances")) {
            readLevel(entry.json);
            continue;
        }
        const std::string path = level.addPart(entry.json["externalRelPath"].text());
        const auto part = read(path);
        const Status status = part ? readJson(withListsAsText(*part, valuesKey), readLevel) : part.error();
        if (!status) project.fail(status.error().describe(path));
    }
    if (entries.size() == 1) level.areas.clear();
    project.require(reader.finish());
}

} // namespace
} // namespace ldtk

Status readLdtk(std::string_view text, Level& level, const FileReader& read) {
    return readJson(withListsAsText(text, ldtk::valuesKey),
                    [&](const JsonReader& project) { ldtk::readProject(project, level, read); });
}

} // namespace gridwright::levels
