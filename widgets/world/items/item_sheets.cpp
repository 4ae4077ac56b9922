#include "widgets/world/items/item_sheets.h"

#include "widgets/world/items/field_rows.h"

namespace gridwright {
namespace {

class ItemRows : public FieldRows {
public:
    explicit ItemRows(WorldSelection& selection)
        : FieldRows(selection.document().scenario()), selection_(selection), world_(selection.world()) {}

    void add(std::monostate /*settings*/) {
        const Lens<WorldSettings> settings{
            world_.settings, [&document = selection_.document()](const WorldSettings& edited) {
                document.submit(tr("Change the world's settings"), SetWorldSettings{edited});
            }};
        pickAmong<SoundChoice>(tr("Sound service"),
                               tr("The logged one writes each sound to the log, and shows a ripple"),
                               settings[&WorldSettings::sound],
                               {{tr("logged"), SoundChoice::Logged}, {tr("silent"), SoundChoice::Silent}});
        field(tr("Path budget"), tr("The cells that agents' searches may expand in one tick"),
              settings[&WorldSettings::pathBudget]);
        heading(tr("Projectile pool"));
        field(tr("Initial size"), tr("The objects that are made at the start"),
              settings[&WorldSettings::initialProjectiles]);
        field(tr("Maximum"), tr("While this many are in flight, a shot fails"),
              settings[&WorldSettings::maxProjectiles]);
    }

    template <typename Item>
    void add(Id<Item> id) {
        const Item* found = findById(itemsOf<Item>(world_), id);
        if (!found) return;
        const Lens<Item> item{*found, [&document = selection_.document()](const Item& edited) {
                                  document.submit(tr("Change %1").arg(toQt(titleOf(edited))), putItem(edited));
                              }};
        field(tr("Name"), tr("What scripts and lists call it"), item[&Item::name]);
        add(item);
    }

private:
    void add(const Lens<AgentType>& type) {
        Traits base = traitsOf(world_, type.value.parent);
        std::erase_if(base.stats,
                      [](const auto& stat) { return stat.first == speedStat || stat.first == maxHealthStat; });
        pick(tr("Inherits from"), tr("It takes from that type whatever it does not set itself"),
             type[&AgentType::parent], world_.types, tr("no type"));
        overridable(tr("Description"), tr("Modifiers add to it"), type[&AgentType::description],
                    traitsOf(world_, type.value.id).description);
        overridable(tr("Colour"), tr("An agent of a team is drawn in its team's"), type[&AgentType::colour],
                    base.colour);
        overridable(tr("Size"), tr("How wide it is drawn, in cells"), type[&AgentType::size], base.size);
        overridable(tr("Speed"), tr("Cells a second, on terrain that costs 1"), type[&AgentType::speed], base.speed);
        overridable(tr("Max. health"), tr("It starts with this much"), type[&AgentType::maxHealth], base.maxHealth);
        overridable(tr("Movement"), tr("Its movement profile. Profiles are edited in the Paths workspace"),
                    type[&AgentType::profile], base.profile);
        overridable(tr("Clock"), tr("The clock domain in which it moves and thinks"), type[&AgentType::clock],
                    base.clock);
        overridable(tr("Solid"), tr("Solid agents queue behind each other"), type[&AgentType::solid], base.solid);
        overridable(tr("Brain"), tr("The chart, script or block program that each one runs"), type[&AgentType::brain],
                    base.brain);
        overridable(tr("Components"), tr("What an agent of this type starts with"), type[&AgentType::components],
                    base.components);
        overridable(tr("Senses"), tr("These apply to an agent that has the senses component"), type[&AgentType::senses],
                    base.senses);
        overridable(tr("Abilities"), tr("The first that the agent's energy affords handles a request"),
                    type[&AgentType::abilities], base.abilities);
        heading(tr("Stats"));
        stats(type[&AgentType::stats], base.stats);
    }

    void add(const Lens<Prototype>& prototype) {
        const Traits base = traitsOf(world_, prototype.value.type);
        std::vector<std::pair<QString, int>> teams{{tr("none"), 0}};
        for (int team = 1; team <= maxTeam; ++team)
            teams.emplace_back(QString::number(team), team);
        pick(tr("Type"), tr("It shares all that it does not set itself"), prototype[&Prototype::type], world_.types);
        pickAmong(tr("Team"), tr("A team has a colour, and those of other teams are its enemies"),
                  prototype[&Prototype::team], teams);
        overridable(tr("Brain"), tr("In place of its type's"), prototype[&Prototype::brain], base.brain);
        field(tr("Waypoints"), tr("Its first destinations, which patrol() gives again, such as 4,3  16,3"),
              prototype[&Prototype::waypoints]);
        overridable(tr("Components"), tr("In place of its type's"), prototype[&Prototype::components], base.components);
        heading(tr("Stats"));
        stats(prototype[&Prototype::stats], base.stats);
        field(tr("Modifiers"), tr("Each wraps what the ones before it have made"), prototype[&Prototype::modifiers]);
    }

    void add(const Lens<Placement>& placement) {
        field(tr("Place"), tr("A cell, or an area such as 2,2 to 9,5"), placement[&Placement::area]);
        field(tr("Count"), tr("More than one make a crowd, which is scattered over the area's free cells"),
              placement[&Placement::count]);
        field(tr("Player"), tr("The arrow keys drive it"), placement[&Placement::player]);
        add(placement[&Placement::prototype]);
    }

    void add(const Lens<Spawner>& spawner) {
        field(tr("Place"), tr("A cell, or an area such as 2,2 to 9,5"), spawner[&Spawner::area]);
        field(tr("Interval"), tr("The time between two clones"), spawner[&Spawner::interval]);
        field(tr("Most alive"), tr("It rests while this many of its clones live"), spawner[&Spawner::mostAlive]);
        link(tr("Variations"), tr("Add a variation"), tr("Each clone gets one row of this table, drawn by weight"),
             [table = spawner[&Spawner::variations]] { table.change([](auto& edited) { edited.emplace_back(); }); });
        heading(tr("Prototype"));
        add(spawner[&Spawner::prototype]);
        const auto table = spawner[&Spawner::variations];
        for (std::size_t index = 0; index < table.value.size(); ++index) {
            const Lens<Variation> row = table.at(index);
            offerRemoval(heading(tr("Variation %1").arg(index + 1)),
                         [=] { table.change([&](auto& edited) { edited.erase(edited.begin() + index); }); });
            field(tr("Weight"), tr("How often it is drawn, against the others"), row[&Variation::weight]);
            pick(tr("Type"), tr("The clone's type"), row[&Variation::type], world_.types, tr("the prototype's"));
            stats(row[&Variation::stats]);
            const std::size_t subheading = rows.size();
            field({}, tr("Worn besides the prototype's"), row[&Variation::modifiers]);
            rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(subheading));
        }
    }

    void add(const Lens<Modifier>& modifier) {
        const auto effects = modifier[&Modifier::effects];
        field(tr("Description"), tr("Added to the agent's. If it is empty, that is \"with\" and the name"),
              modifier[&Modifier::description]);
        text(tr("Add effect"), tr("a stat's name"), tr("Type the name of a stat that it changes, such as speed"),
             [effects](const QString& name) {
                 effects.change([&](auto& edited) { edited.try_emplace(name.toStdString()); });
                 return Status();
             })
            .inherited = true;
        for (const auto& entry : effects.value) {
            const std::string name = entry.first;
            offerRemoval(heading(toQt(name)), [=] { effects.change([&](auto& edited) { edited.erase(name); }); });
            field(tr("Times"), tr("The stat is first multiplied by this"), effects.at(name)[&StatEffect::factor]);
            field(tr("Plus"), tr("Then this is added"), effects.at(name)[&StatEffect::add]);
        }
    }

    void add(const Lens<Ability>& ability) {
        field(tr("Request"), tr("The request that it handles, or none for any"), ability[&Ability::request]);
        field(tr("Energy cost"), tr("With less energy than this, the request passes on"), ability[&Ability::cost]);
        linkToEditor(tr("Source"));
    }

    void add(const Lens<BrainScript>& /*script*/) { linkToEditor(tr("Source")); }

    void add(const Lens<BlockProgram>& program) {
        field(tr("Delay"), tr("After each action. With none, it runs one a tick"), program[&BlockProgram::delay]);
        linkToEditor(tr("Blocks"));
    }

    void add(const Lens<Gate>& gate) {
        const Scenario& scenario = selection_.document().scenario();
        pick(tr("Terrain"), tr("Agents step onto it only while the gate is open"), gate[&Gate::terrain],
             scenario.map.terrains);
        pick(tr("Chart"), tr("The chart that opens and closes it"), gate[&Gate::chart], scenario.charts);
        if (const Chart* chart = findById(scenario.charts, gate.value.chart))
            pick(tr("Open in"), tr("It is open while this state is active"), gate[&Gate::openIn],
                 std::span(chart->states).subspan(1));
    }

    void linkToEditor(const QString& name) {
        link(name, tr("Edit…"), tr("Show it in its editor"),
             [&selection = selection_] { selection.open(selection.item()); });
    }

    WorldSelection& selection_;
    const World& world_;
};

} // namespace

SheetRows sheetOf(WorldSelection& selection, const WorldItem& item) {
    ItemRows sheet(selection);
    std::visit([&sheet](auto id) { sheet.add(id); }, item);
    return {std::move(sheet.rows)};
}

} // namespace gridwright
