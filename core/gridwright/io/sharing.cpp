#include <gridwright/io/sharing.h>

#include <gridwright/base/hash.h>
#include <gridwright/io/scxml.h>
#include <gridwright/io/section_json.h>
#include <gridwright/scenario/item_lists.h>
#include <gridwright/scenario/references.h>

#include <set>

namespace gridwright {
namespace {

using ItemNames = std::set<ItemName>;

template <typename Item>
constexpr bool belongsToALevel = std::same_as<Item, Profile> || std::same_as<Item, ClockDefinition>;

/// Calls `visit` with the same list of each scenario, for every kind of item that is shared.
void forEachSharedList(auto visit, auto&... scenario) {
    visit(scenario.world.types...);
    visit(scenario.world.modifiers...);
    visit(scenario.world.abilities...);
    visit(scenario.world.scripts...);
    visit(scenario.world.programs...);
    visit(scenario.schedule.scripts...);
    visit(scenario.charts...);
}

template <typename Item>
ItemName nameOf(const Item& item) {
    return {std::string(kindName<Item>), item.name};
}

/// Of each item as a file has it, which is with references by name, and without the fields that have their defaults.
Fingerprints fingerprintsOf(const Scenario& whole) {
    Scenario shared{.paths = {.profiles = whole.paths.profiles}, .schedule = {.clocks = whole.schedule.clocks}};
    forEachSharedList([](auto& copy, const auto& items) { copy = items; }, shared, whole);
    Fingerprints prints;
    const auto add = [&prints](const auto& item, std::string_view text) {
        Hasher hasher;
        hasher.add(text);
        prints[nameOf(item)] = hasher.digest();
    };
    const auto addSection = [&]<typename Section>(const Section& section, OrderedJson json) {
        forEachField(section, [&]<typename List>(const List& items, const Field& field) {
            if constexpr (requires { List::value_type::kind; })
                for (std::size_t i = 0; i < items.size() && !belongsToALevel<typename List::value_type>; ++i) {
                    OrderedJson& item = json[field.key][i];
                    item.erase("id");
                    add(items[i], item.dump(-1, ' ', false, OrderedJson::error_handler_t::replace));
                }
        });
    };
    addSection(shared.world, worldToJson(shared));
    addSection(shared.schedule, scheduleToJson(shared));
    for (const Chart& chart : shared.charts)
        add(chart, writeScxml(chart));
    return prints;
}

std::optional<std::uint64_t> printOf(const Fingerprints& prints, const ItemName& item) {
    const auto found = prints.find(item);
    return found == prints.end() ? std::nullopt : std::optional(found->second);
}

Fingerprints agreedWith(const Scenario& scenario, const std::string& path) {
    const auto found = std::ranges::find(scenario.libraries->files, path, &Library::path);
    return found == scenario.libraries->files.end() ? Fingerprints() : found->items;
}

/// Shares the items with this library and no other, as they are in `prints`.
void agree(Scenario& scenario, const std::string& path, const Fingerprints& prints) {
    Libraries libraries = *scenario.libraries;
    if (std::ranges::count(libraries.files, path, &Library::path) == 0) libraries.files.push_back({path});
    for (Library& library : libraries.files)
        for (const auto& [item, print] : prints) {
            library.items.erase(item);
            if (library.path == path) library.items[item] = print;
        }
    std::erase_if(libraries.files, [](const Library& library) { return library.items.empty(); });
    scenario.libraries = std::move(libraries);
}

/// Adds what the types among `items` refer to, at any depth, unless `isThere` says that it need not be copied.
ItemNames withNeeds(const Scenario& from, ItemNames items, const auto& isThere) {
    std::vector<const AgentType*> open;
    for (const AgentType& type : from.world.types)
        if (items.contains(nameOf(type))) open.push_back(&type);
    while (!open.empty()) {
        const AgentType& type = *open.back();
        open.pop_back();
        forEachReference(type, [&]<typename Item>(Id<Item> id) {
            const std::span<const Item> list = ReferenceScope(from).items<Item>();
            const Item* needed = findById(list, id);
            if (!needed || isThere(*needed) || !items.insert(nameOf(*needed)).second) return;
            if constexpr (std::same_as<Item, AgentType>) open.push_back(needed);
        });
    }
    return items;
}

template <typename Item>
const Item* findNamesake(const Scenario& scenario, const Item& item) {
    const std::span<const Item> list = ReferenceScope(scenario).items<Item>();
    const auto found = std::ranges::find(list, item.name, &Item::name);
    return found == list.end() ? nullptr : &*found;
}

/// A chart's states have other ids in each file, so a gate finds its state again by name.
void keepGatesOn(World& world, const Chart& old, const Chart& chart) {
    for (Gate& gate : world.gates) {
        const ChartState* state = gate.chart == old.id ? findById(old.states, gate.openIn) : nullptr;
        if (!state) continue;
        const ChartState* namesake = chart.stateNamed(state->name);
        gate.openIn = namesake ? namesake->id : StateId();
    }
}

/// An item that takes a namesake's place takes its id too, so that what refers to it stays as it is.
Status copyItems(const Scenario& from, const ItemNames& items, Scenario& into) {
    const HighestIds highest = highestIdsOf(into);
    const auto copy = [&]<typename Item>(const std::vector<Item>& source, std::vector<Item>& target) {
        for (const Item& item : source) {
            if (!items.contains(nameOf(item))) continue;
            Item copied = item;
            const auto place = std::ranges::find(target, item.name, &Item::name);
            copied.id = place == target.end() ? unusedId(target, highest) : place->id;
            if (place == target.end()) {
                target.push_back(std::move(copied));
                continue;
            }
            if constexpr (std::same_as<Item, Chart>) keepGatesOn(into.world, *place, copied);
            *place = std::move(copied);
        }
    };
    forEachSharedList(copy, from, into);
    copy(from.paths.profiles, into.paths.profiles);
    copy(from.schedule.clocks, into.schedule.clocks);

    for (AgentType& type : into.world.types) {
        if (!items.contains(nameOf(type))) continue;
        forEachReference(type, [&]<typename Item>(const Id<Item>& id) {
            const std::span<const Item> list = ReferenceScope(from).items<Item>();
            const Item* there = findById(list, id);
            const Item* here = there ? findNamesake(into, *there) : nullptr;
            const_cast<Id<Item>&>(id) = here ? here->id : Id<Item>(); // The walk is const, but `type` is not.
        });
    }
    updateHighestIds(into);
    for (const Status& status : {checkWorld(into.world), checkSchedule(into.schedule), checkItems(into.charts)})
        if (!status) return status;
    return {};
}

/// `from` and `into` are the two scenarios of `result`, in either order.
Status exchangeItems(const Scenario& from, Scenario& into, const std::string& path, const std::vector<ItemName>& asked,
                     Exchanged& result) {
    const Fingerprints agreed = agreedWith(result.scenario, path);
    const Fingerprints source = fingerprintsOf(from);
    const Fingerprints target = fingerprintsOf(into);
    for (const ItemName& item : asked)
        if (!source.contains(item)) return Error{concat("there is no ", item.title(), " to copy")};
    const ItemNames items = withNeeds(from, {asked.begin(), asked.end()}, [&]<typename Item>(const Item& item) {
        return (belongsToALevel<Item> || agreed.contains(nameOf(item))) && findNamesake(into, item) != nullptr;
    });
    if (Status copied = copyItems(from, items, into); !copied) return copied;

    Fingerprints shared;
    for (const ItemName& item : items) {
        const auto print = printOf(source, item);
        if (!print) continue;
        shared[item] = *print;
        result.copied.push_back(item);
        if (const auto old = printOf(target, item); old && old != print && old != printOf(agreed, item))
            result.overwritten.push_back(item);
    }
    agree(result.scenario, path, shared);
    if (result.scenario.libraries->files.size() > Libraries::limit)
        return Error{concat("a scenario can have at most ", Libraries::limit, " libraries")};
    return {};
}

Sharing stateOf(std::uint64_t here, std::optional<std::uint64_t> there, std::optional<std::uint64_t> agreed) {
    if (!agreed) return there ? Sharing::Namesakes : Sharing::OnlyHere;
    if (!there) return Sharing::GoneFromLibrary;
    if (here == there) return Sharing::InStep;
    if (here == agreed) return Sharing::ChangedInLibrary;
    return there == agreed ? Sharing::ChangedHere : Sharing::ChangedInBoth;
}

std::vector<ItemName> itemsThatAre(const SharingStates& states, Sharing wanted) {
    std::vector<ItemName> items;
    for (const auto& [item, state] : states)
        if (state == wanted) items.push_back(item);
    return items;
}

} // namespace

SharingStates compareWithLibrary(const Scenario& scenario, const std::string& path, const Scenario& library) {
    const Fingerprints agreed = agreedWith(scenario, path);
    const Fingerprints there = fingerprintsOf(library);
    SharingStates states;
    for (const auto& [item, print] : fingerprintsOf(scenario))
        states[item] = stateOf(print, printOf(there, item), printOf(agreed, item));
    for (const auto& entry : there)
        states.try_emplace(entry.first, Sharing::OnlyInLibrary);
    return states;
}

std::vector<ItemName> changedSharedItems(const Scenario& scenario) {
    std::vector<ItemName> changed;
    if (scenario.libraries->files.empty()) return changed;
    const Fingerprints here = fingerprintsOf(scenario);
    for (const Library& library : scenario.libraries->files)
        for (const auto& [item, print] : library.items)
            if (printOf(here, item).value_or(print) != print) changed.push_back(item);
    return changed;
}

std::vector<ItemName> missingSharedItems(const Scenario& scenario) {
    ItemNames missing;
    for (const Library& library : scenario.libraries->files)
        for (const auto& entry : library.items)
            missing.insert(entry.first);
    forEachSharedList(
        [&missing](const auto& items) {
            for (const auto& item : items)
                missing.erase(nameOf(item));
        },
        scenario);
    return {missing.begin(), missing.end()};
}

Result<Exchanged> takeFromLibrary(Scenario scenario, const std::string& path, Scenario library,
                                  const std::vector<ItemName>& items) {
    Exchanged result{std::move(scenario), std::move(library)};
    if (const Status done = exchangeItems(result.library, result.scenario, path, items, result); !done)
        return done.error();
    return result;
}

Result<Exchanged> giveToLibrary(Scenario scenario, const std::string& path, Scenario library,
                                const std::vector<ItemName>& items) {
    Exchanged result{std::move(scenario), std::move(library)};
    if (const Status done = exchangeItems(result.scenario, result.library, path, items, result); !done)
        return done.error();
    return result;
}

void stopSharing(Scenario& scenario, const std::vector<ItemName>& items) {
    Libraries libraries = *scenario.libraries;
    for (Library& library : libraries.files)
        for (const ItemName& item : items)
            library.items.erase(item);
    std::erase_if(libraries.files, [](const Library& library) { return library.items.empty(); });
    scenario.libraries = std::move(libraries);
}

std::vector<std::string> followLibrary(Scenario& scenario, const std::string& path, const Scenario& library) {
    const std::string file = path.substr(path.rfind('/') + 1);
    const SharingStates states = compareWithLibrary(scenario, path, library);
    std::vector<std::string> notes;

    // The same change may have been made in both, and the next one must then count from there.
    Fingerprints same = fingerprintsOf(library);
    std::erase_if(same, [&](const auto& entry) { return states.at(entry.first) != Sharing::InStep; });
    agree(scenario, path, same);

    if (const auto changed = itemsThatAre(states, Sharing::ChangedInLibrary); !changed.empty()) {
        auto taken = takeFromLibrary(scenario, path, library, changed);
        if (taken && taken->overwritten.empty()) {
            scenario = std::move(taken->scenario);
            notes.push_back(concat("Updated from ", file, ": ", listTitles(taken->copied), '.'));
        } else {
            notes.push_back(concat("Not updated from ", file, ": ",
                                   taken ? "that would replace this scenario's own " + listTitles(taken->overwritten)
                                         : taken.error().message,
                                   '.'));
        }
    }
    if (const auto both = itemsThatAre(states, Sharing::ChangedInBoth); !both.empty())
        notes.push_back(concat("Changed both here and in ", file, ", and kept as it is here: ", listTitles(both), '.'));
    if (const auto gone = itemsThatAre(states, Sharing::GoneFromLibrary); !gone.empty())
        notes.push_back(concat("No longer in ", file, ", and kept as it is here: ", listTitles(gone), '.'));
    return notes;
}

Edit sharingEdit(const Scenario& before, const Scenario& after) {
    Batch batch;
    for (const Chart& chart : after.charts)
        if (const Chart* old = findById(before.charts, chart.id); !old || *old != chart)
            batch.edits.emplace_back(putItem(chart));
    batch.edits.insert(batch.edits.end(), {SetPaths{after.paths}, SetSchedule{after.schedule}, SetWorld{after.world},
                                           SetLibraries{after.libraries}});
    return batch;
}

std::string listTitles(const std::vector<ItemName>& items) {
    constexpr std::size_t most = 8;
    std::string text;
    for (std::size_t i = 0; i < std::min(items.size(), most); ++i)
        text += concat(i == 0 ? "" : i + 1 == items.size() ? " and " : ", ", items[i].title());
    return items.size() > most ? concat(text, " and ", items.size() - most, " more") : text;
}

} // namespace gridwright
