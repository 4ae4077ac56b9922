// Merges the markers, the links and the world's lists: pairs off each thing's versions, and then merges those.
#include <gridwright/scenario/merge_fields.h>

#include <gridwright/scenario/places.h>
#include <gridwright/scenario/references.h>

#include <unordered_map>

namespace gridwright::merging {
namespace {

/// Each is null where that side lacks the thing.
template <typename Thing>
struct ThreeVersions {
    const Thing* base = nullptr;
    const Thing* mine = nullptr;
    const Thing* source = nullptr;
};

// What tells that two versions are of one thing, from the surest sign to the weakest. An item has only its id.
std::array<std::string, 3> signsOf(const Marker& marker) {
    return {concat(toString(marker.cell), ' ', marker.name), marker.name, toString(marker.cell)};
}
std::array<std::string, 3> signsOf(const Link& link) {
    const std::string ends = concat(toString(link.from), ' ', toString(link.to));
    return {concat(ends, ' ', link.cost, link.oneWay ? ">" : ""), ends, toString(link.from)};
}
std::array<std::string, 1> signsOf(const auto& item) {
    return {concat(item.id.value)};
}

/// Gives each row that lacks its `side` the first of `things` that has one of the row's first `signCount` signs, and
/// takes that out of `things`.
template <typename Thing>
void pairOff(std::vector<ThreeVersions<Thing>>& rows, const Thing* ThreeVersions<Thing>::*known,
             const Thing* ThreeVersions<Thing>::*side, std::vector<const Thing*>& things, std::size_t signCount) {
    for (std::size_t sign = 0; sign < signCount && !things.empty(); ++sign) {
        std::unordered_map<std::string, std::vector<std::size_t>> waiting;
        for (std::size_t i = things.size(); i-- > 0;)
            waiting[signsOf(*things[i])[sign]].push_back(i);
        for (ThreeVersions<Thing>& row : rows) {
            if (row.*side || !(row.*known) || (known != &ThreeVersions<Thing>::base && row.base)) continue;
            const auto found = waiting.find(signsOf(*(row.*known))[sign]);
            if (found == waiting.end() || found->second.empty()) continue;
            row.*side = std::exchange(things[found->second.back()], nullptr);
            found->second.pop_back();
        }
        std::erase(things, nullptr);
    }
}

/// In the user's order, and then the source's.
template <typename Thing>
std::vector<ThreeVersions<Thing>> versionsOf(const std::vector<Thing>& base, const std::vector<Thing>& mine,
                                             const std::vector<Thing>& source) {
    using Row = ThreeVersions<Thing>;
    constexpr std::size_t signs = std::tuple_size_v<decltype(signsOf(std::declval<const Thing&>()))>;
    const auto addressesOf = [](const std::vector<Thing>& things) {
        std::vector<const Thing*> addresses;
        addresses.reserve(things.size());
        for (const Thing& thing : things)
            addresses.push_back(&thing);
        return addresses;
    };
    std::vector<Row> rows;
    rows.reserve(base.size());
    for (const Thing& thing : base)
        rows.push_back({&thing});
    auto added = addressesOf(mine);
    pairOff(rows, &Row::base, &Row::mine, added, signs);
    for (const Thing* thing : added)
        rows.push_back({nullptr, thing});
    added = addressesOf(source);
    pairOff(rows, &Row::base, &Row::source, added, signs);
    // Two additions are one thing only if they agree in more than a cell.
    pairOff(rows, &Row::mine, &Row::source, added, std::min<std::size_t>(signs, 2));
    for (const Thing* thing : added)
        rows.push_back({nullptr, nullptr, thing});
    std::erase_if(rows, [](const Row& row) { return !row.mine && !row.source; });
    std::ranges::sort(rows, {}, [&](const Row& row) {
        return row.mine ? row.mine - mine.data() : std::ssize(mine) + (row.source - source.data());
    });
    return rows;
}

template <typename Thing>
constexpr std::string_view kindOfThing() {
    if constexpr (requires { Thing::kind; }) return Thing::kind;
    return std::same_as<Thing, Marker> ? "marker" : "link";
}

template <typename Thing>
MergeConflict conflictAbout(const Merge& merge, const ThreeVersions<Thing>& row) {
    const Thing& shown = row.mine ? *row.mine : *row.source;
    MergeConflict conflict{concat(kindOfThing<Thing>(), ' ', signsOf(shown)[0])};
    if constexpr (std::same_as<Thing, Link>)
        conflict.subject = concat("link from ", toString(shown.from), " to ", toString(shown.to));
    else
        conflict.subject = concat(kindOfThing<Thing>(), " '", shown.name, '\'');
    for (const auto& [thing, world] :
         {std::pair(row.mine, &merge.mine.world), std::pair(row.source, &merge.source.world)}) {
        if (!thing) continue;
        if constexpr (std::same_as<Thing, Marker>) {
            conflict.places.push_back(cellRect(thing->cell));
        } else if constexpr (std::same_as<Thing, Link>) {
            conflict.places.insert(conflict.places.end(), {cellRect(thing->from), cellRect(thing->to)});
        } else if constexpr (std::same_as<Thing, Route>) {
            std::ranges::transform(thing->points, std::back_inserter(conflict.places), cellRect);
        } else if constexpr (std::same_as<Thing, Gate>) {
            if (const Zone* zone = findById(world->zones, thing->zone)) conflict.places.push_back(zone->area);
        } else {
            conflict.places.push_back(thing->area);
        }
    }
    return conflict;
}

/// What stays although the source has dropped it becomes the user's own.
template <typename Thing>
Thing asOwn(Thing thing) {
    if constexpr (requires { thing.data; }) thing.data.sourceId.clear();
    return thing;
}

/// Whether it may have come from a source, where no baseline says.
template <typename Thing>
bool mayBeImported(const Thing& thing) {
    if constexpr (requires { thing.data; }) return !thing.data.sourceId.empty();
    return !std::same_as<Thing, Gate>;
}

template <typename Thing>
std::optional<Thing> mergeVersions(Merge& merge, const ThreeVersions<Thing>& row) {
    const auto takesSource = [&](const char* mine, const char* source) {
        MergeConflict conflict = conflictAbout(merge, row);
        conflict.mine = mine;
        conflict.source = source;
        return merge.takesSource(std::move(conflict));
    };
    const auto [base, mine, source] = row;
    if (!mine) {
        if (base && (*base == *source || !takesSource("deleted", "changed"))) return std::nullopt;
        return *source;
    }
    if (!source) {
        if (!base && (merge.hasBase || !mayBeImported(*mine))) return *mine;
        if (base ? *base == *mine || takesSource("changed", "deleted") : takesSource("there", "not there"))
            return std::nullopt;
        return asOwn(*mine);
    }
    Thing merged = *mine;
    if (merged != *source) FieldMerger(merge, conflictAbout(merge, row)).merge(base, merged, *source);
    return merged;
}

template <typename Thing>
struct MergedThing {
    ThreeVersions<Thing> versions;
    std::optional<Thing> merged;
};

template <typename Thing>
using MergedList = std::vector<MergedThing<Thing>>;

template <typename Thing>
MergedList<Thing> mergeLists(Merge& merge, const std::vector<Thing>& base, const std::vector<Thing>& mine,
                             const std::vector<Thing>& source) {
    MergedList<Thing> list;
    for (const ThreeVersions<Thing>& row : versionsOf(base, mine, source))
        list.push_back({row, mergeVersions(merge, row)});
    return list;
}

/// The names that have changed, as each side knew them.
struct Renames {
    std::map<std::string, std::string> ofMine;
    std::map<std::string, std::string> ofSource;
};

/// What the user has keeps its name, and a newcomer is numbered.
template <typename Thing>
void makeNamesUnique(MergedList<Thing>& list, Renames& renames) {
    const auto isSettled = [](const MergedThing<Thing>& row) {
        return row.versions.mine && row.versions.mine->name == row.merged->name;
    };
    std::unordered_map<std::string, int> uses;
    std::vector<Thing*> clashing;
    for (const MergedThing<Thing>& row : list)
        if (row.merged && isSettled(row)) uses[row.merged->name] = 1;
    for (MergedThing<Thing>& row : list)
        if (row.merged && !isSettled(row) && !uses.emplace(row.merged->name, 1).second)
            clashing.push_back(&*row.merged);
    for (Thing* thing : clashing)
        for (const std::string stem = thing->name; !uses.emplace(thing->name, 1).second;)
            thing->name = concat(stem, ++uses[stem]);
    if constexpr (requires(Thing thing) { thing.data; })
        for (const auto& [versions, merged] : list) {
            if (!merged) continue;
            if (versions.mine && versions.mine->name != merged->name)
                renames.ofMine[versions.mine->name] = merged->name;
            if (versions.source && versions.source->name != merged->name)
                renames.ofSource[versions.source->name] = merged->name;
        }
}

/// A property that only one side wrote still means the thing that this side knew by that name.
template <typename Item>
void followRenames(MergedList<Item>& list, const Renames& renames) {
    for (MergedThing<Item>& row : list) {
        if (!row.merged) continue;
        for (auto& entry : row.merged->data.properties) {
            const auto wrote = [&](const Item* side) {
                return side && side->data.properties.contains(entry.first) &&
                       side->data.properties.at(entry.first) == entry.second;
            };
            const bool mine = wrote(row.versions.mine);
            if (mine && wrote(row.versions.source)) continue;
            const auto& names = mine ? renames.ofMine : renames.ofSource;
            forEachValueIn<ObjectReference>(entry.second, [&](ObjectReference& to) {
                if (const auto name = names.find(to.name); name != names.end()) to.name = name->second;
            });
        }
    }
}

/// Brings back the routes or zones that one side deleted and the other still uses.
template <typename Item>
void restoreUsed(MergedList<Item>& list, const std::set<Id<Item>>& used) {
    for (auto& [versions, merged] : list) {
        const Item& item = versions.mine ? *versions.mine : *versions.source;
        if (!merged && used.contains(item.id)) merged = versions.source ? item : asOwn(item);
    }
}

template <typename Thing>
std::vector<Thing> survivorsOf(Merge& merge, MergedList<Thing>& list) {
    std::vector<Thing> things;
    for (MergedThing<Thing>& row : list) {
        const auto differsFrom = [&](const Thing* side) { return side ? row.merged != *side : row.merged.has_value(); };
        const Thing* mine = row.versions.mine;
        merge.changed.add(kindOfThing<Thing>(), differsFrom(mine) && !(mine && row.merged == asOwn(*mine)));
        merge.kept.add(kindOfThing<Thing>(), differsFrom(row.versions.source));
        if (row.merged) things.push_back(*std::move(row.merged));
    }
    return things;
}

/// Adds the source's types that agents have and the scenario lacks, with their ancestors.
void addMissingTypes(Merge& merge) {
    std::set<Id<AgentType>> used;
    for (const Placement& placement : merge.world.placements)
        used.insert(placement.prototype.type);
    for (Id<AgentType> id : used)
        while (const AgentType* type =
                   findById(merge.world.types, id) ? nullptr : findById(merge.source.world.types, id)) {
            id = merge.world.types.emplace_back(*type).parent;
            merge.changed.add(AgentType::kind);
        }
}

/// What a source knows an item by.
std::string sourceKeyOf(const Gate& gate) {
    return gate.zone ? concat(gate.zone.value) : concat('\n', gate.name);
}
std::string sourceKeyOf(const auto& item) {
    return item.data.sourceId.empty() ? concat('\n', item.name) : item.data.sourceId;
}

template <typename Item>
using NewIds = std::map<Id<Item>, Id<Item>>;

template <typename Item>
IdSource<Item> idsAbove(const std::vector<Item>& items, const HighestIds& highest) {
    return IdSource<Item>(items, {highest.of<Item>()});
}

template <typename Item>
NewIds<Item> matchList(const Scenario& scenario, const HighestIds& highest, std::vector<Item>& imported) {
    const std::vector<Item>& mine = itemsOf<Item>(scenario.world);
    std::multimap<std::string, Id<Item>> known;
    std::set<Id<Item>> inBase;
    for (const Item& item : itemsOf<Item>(scenario.baseline->world)) {
        known.emplace(sourceKeyOf(item), item.id);
        inBase.insert(item.id);
    }
    for (const Item& item : mine)
        if (!inBase.contains(item.id) && (std::same_as<Item, Gate> || mayBeImported(item)))
            known.emplace(sourceKeyOf(item), item.id);
    IdSource<Item> ids = idsAbove(mine, highest);
    NewIds<Item> newIds;
    for (Item& item : imported) {
        const std::string key = sourceKeyOf(item);
        const auto found = known.lower_bound(key);
        const Id<Item> id = found != known.end() && found->first == key ? known.extract(found).mapped() : ids.next();
        newIds[std::exchange(item.id, id)] = id;
    }
    return newIds;
}

/// A type goes by its name, or by the name that it had when it was imported.
NewIds<AgentType> matchTypes(const Scenario& scenario, const HighestIds& highest, std::vector<AgentType>& imported) {
    const std::vector<AgentType>& mine = scenario.world.types;
    IdSource<AgentType> ids = idsAbove(mine, highest);
    NewIds<AgentType> newIds;
    for (AgentType& type : imported) {
        const auto idIn = [&](const std::vector<AgentType>& types) {
            const auto found = std::ranges::find(types, type.name, &AgentType::name);
            return found == types.end() ? Id<AgentType>() : found->id;
        };
        Id<AgentType> id = idIn(scenario.baseline->world.types);
        if (!findById(mine, id) && idIn(mine)) id = idIn(mine);
        if (!id) id = ids.next();
        newIds[std::exchange(type.id, id)] = id;
    }
    for (AgentType& type : imported) {
        type.parent = newIds[type.parent];
        if (type.senses) type.senses->looksFor = newIds[type.senses->looksFor];
    }
    return newIds;
}

} // namespace

void matchIds(const Scenario& scenario, World& imported) {
    HighestIds highest = highestIdsOf(scenario);
    reserveIds(*scenario.baseline, highest);
    auto types = matchTypes(scenario, highest, imported.types);
    auto zones = matchList(scenario, highest, imported.zones);
    auto routes = matchList(scenario, highest, imported.routes);
    for (Gate& gate : imported.gates)
        gate.zone = zones[gate.zone];
    for (Placement& placement : imported.placements) {
        placement.prototype.type = types[placement.prototype.type];
        placement.prototype.route = routes[placement.prototype.route];
    }
    matchList(scenario, highest, imported.objects);
    matchList(scenario, highest, imported.gates);
    matchList(scenario, highest, imported.placements);
}

void mergeMarkersAndLinks(Merge& merge) {
    auto markers = mergeLists(merge, *merge.base.map.markers, *merge.mine.map.markers, *merge.source.map.markers);
    Renames renames;
    makeNamesUnique(markers, renames);
    merge.map.markers = survivorsOf(merge, markers);
    if (merge.mine.map.links == merge.source.map.links) return;
    auto links = mergeLists(merge, *merge.base.map.links, *merge.mine.map.links, *merge.source.map.links);
    merge.map.links = survivorsOf(merge, links);
}

void mergeWorld(Merge& merge) {
    const auto mergeAll = [&](auto list) {
        return mergeLists(merge, merge.base.world.*list, merge.mine.world.*list, merge.source.world.*list);
    };
    auto zones = mergeAll(&World::zones);
    auto routes = mergeAll(&World::routes);
    auto objects = mergeAll(&World::objects);
    auto gates = mergeAll(&World::gates);
    auto placements = mergeAll(&World::placements);

    std::set<Id<Zone>> usedZones;
    std::set<Id<Route>> usedRoutes;
    for (const auto& row : gates)
        if (row.merged) usedZones.insert(row.merged->zone);
    for (const auto& row : placements)
        if (row.merged) usedRoutes.insert(row.merged->prototype.route);
    for (const Spawner& spawner : merge.world.spawners)
        usedRoutes.insert(spawner.prototype.route);
    restoreUsed(zones, usedZones);
    restoreUsed(routes, usedRoutes);

    Renames renames;
    const auto forEachOf = [](auto visit, auto&... lists) { (visit(lists), ...); };
    forEachOf([&](auto& list) { makeNamesUnique(list, renames); }, zones, routes, objects, gates, placements);
    forEachOf([&](auto& list) { followRenames(list, renames); }, zones, routes, objects, placements);
    forEachOf([&]<typename Item>(MergedList<Item>& list) { itemsOf<Item>(merge.world) = survivorsOf(merge, list); },
              zones, routes, objects, gates, placements);
    addMissingTypes(merge);
}

} // namespace gridwright::merging
