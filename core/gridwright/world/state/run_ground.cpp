#include <gridwright/world/state/run_ground.h>

namespace gridwright {
namespace {

/// For each chunk that has the terrain, the box round its cells there.
PerTerrain<std::vector<Rect>> patchesOf(const Grid& grid, const PerTerrain<bool>& wanted) {
    constexpr int side = Grid::chunkSide;
    PerTerrain<std::vector<Rect>> patches;
    for (int top = 0; top < grid.size().height; top += side)
        for (int left = 0; left < grid.size().width; left += side) {
            const Rect chunk = Rect{left, top, side, side}.intersected(grid.bounds());
            for (int y = top; y < chunk.bottom(); ++y)
                for (Cell cell{left, y}; const TerrainId terrain : grid.run(cell, chunk.width)) {
                    if (wanted[terrain]) {
                        std::vector<Rect>& own = patches[terrain];
                        if (own.empty() || !chunk.contains(own.back().origin())) own.emplace_back();
                        own.back() = own.back().united(Rect::at(cell, {1, 1}));
                    }
                    ++cell.x;
                }
        }
    return patches;
}

GateLayout layGatesOut(const World& world, const Ground* ground) {
    GateLayout layout;
    layout.zones.resize(world.gates.size());
    layout.patches.resize(world.gates.size());
    const auto zones = world.gates.empty() ? std::map<Id<Zone>, std::size_t>() : positionsById(world.zones);
    std::vector<AreaIndex::Item> areas;
    PerTerrain<bool> doorTerrains{};
    for (std::uint32_t i = 0; i < world.gates.size(); ++i) {
        const Gate& gate = world.gates[i];
        layout.doors.push_back(gate.door);
        if (gate.chart) layout.charted.push_back(i);
        if (!ground) continue;
        layout.hasDoors |= gate.door;
        if (!gate.zone) {
            layout.onTerrain[gate.terrain].push_back(i);
            doorTerrains[gate.terrain] |= gate.door;
            continue;
        }
        const Zone& zone = world.zones[zones.at(gate.zone)];
        layout.zones[i].emplace(zone, ground->map.shape);
        const Rect area = zone.area.intersected(ground->map.grid.bounds());
        if (area.empty()) continue;
        areas.push_back({area, i});
        if (gate.door) layout.patches[i] = {area};
    }
    layout.onZones = AreaIndex(std::move(areas));
    if (!layout.hasDoors) return layout;
    for (const Profile& profile : ground->profiles)
        if (profile.opensDoors) layout.openers.insert(profile.id);
    if (std::ranges::count(doorTerrains, true) == 0) return layout;
    const auto patches = patchesOf(ground->map.grid, doorTerrains);
    for (const auto& [terrain, gates] : layout.onTerrain)
        for (const std::uint32_t gate : gates)
            if (world.gates[gate].door) layout.patches[gate] = patches[terrain];
    return layout;
}

GroundPtr withDoorTerrain(Ground ground) {
    ground.map.terrains.push_back({RunGround::doorTerrain, "a shut door", 0, blockedCost});
    for (Profile& profile : ground.profiles)
        profile.costs[RunGround::doorTerrain] = blockedCost; // Also for one that flies.
    return std::make_shared<const Ground>(std::move(ground));
}

bool isWall(GateState door, bool onlyLocked) {
    return door.stage == GateState::Stage::Shut && (door.locked || !onlyLocked);
}

/// Keeps the pointer if the value is the same, since whatever holds a ground takes a new pointer for a change.
void replaceGround(GroundPtr& ground, GroundPtr next) {
    if (!ground || !next || *ground != *next) ground = std::move(next);
}

} // namespace

bool RunGround::covers(std::size_t gate, Cell cell) const {
    if (!current_ || !current_->map.grid.bounds().contains(cell)) return false;
    if (const auto& zone = layout_->zones[gate]) return zone->contains(cell);
    const auto found = layout_->onTerrain.find(current_->map.grid.at(cell));
    return found != layout_->onTerrain.end() && std::ranges::binary_search(found->second, gate);
}

void RunGround::reviseGates(const World& before, const World& world) {
    const auto settings = [](const Gate& gate) {
        return std::tie(gate.door, gate.chart, gate.startsOpen, gate.locked);
    };
    const auto positions = positionsById(before.gates);
    const std::vector<GateState> earlier = std::exchange(gates_, {});
    for (const Gate& gate : world.gates) {
        const auto old = positions.find(gate.id);
        const bool ownState = gate.door && !gate.chart;
        if (old != positions.end() && settings(before.gates[old->second]) == settings(gate))
            gates_.push_back(earlier[old->second]);
        else
            gates_.push_back({ownState && gate.startsOpen ? GateState::Stage::Open : GateState::Stage::Shut,
                              !ownState || gate.locked});
    }
}

std::vector<Rect> RunGround::paintedAreas() const {
    return painted_.changesSince(Grid(painted_.size(), TerrainId{0}));
}

GroundPtr RunGround::repainted(const GroundPtr& planned) {
    const std::vector<Rect> areas = paintedAreas();
    const Grid earlier = std::exchange(painted_, Grid(planned ? planned->map.grid.size() : Size{1, 1}, TerrainId{0}));
    if (!planned || areas.empty()) return planned;
    Ground ground = *planned;
    for (const Rect area : areas)
        for (int y = area.y; y < area.bottom(); ++y)
            for (Cell cell{area.x, y}; cell.x < area.right(); ++cell.x)
                if (earlier.at(cell) != 0 && findTerrain(ground.map.terrains, earlier.at(cell))) {
                    painted_.set(cell, earlier.at(cell));
                    ground.map.grid.set(cell, earlier.at(cell));
                }
    return std::make_shared<const Ground>(std::move(ground));
}

void RunGround::revise(const Plan& before, const Plan& plan) {
    if (plan.world == before.world && plan.ground == before.ground) return;
    const World& world = plan.world->world;
    reviseGates(before.world->world, world);
    if (plan.ground != before.ground) current_ = repainted(plan.ground);
    layout_ = layGatesOut(world, current_.get());
    unstamped_.clear();
    if (!layout_->hasDoors) {
        replaceGround(walking_, current_);
        opening_.reset();
        return;
    }
    std::vector<Rect> areas;
    for (const std::vector<Rect>& patches : layout_->patches)
        areas.insert(areas.end(), patches.begin(), patches.end());
    const GroundPtr base = withDoorTerrain(*current_);
    replaceGround(walking_, stamped(base, areas, false));
    replaceGround(opening_, layout_->openers.empty() ? nullptr : stamped(base, areas, true));
}

GroundPtr RunGround::stamped(const GroundPtr& base, std::span<const Rect> areas, bool onlyLocked) const {
    const GateLayout& layout = *layout_;
    Grid grid = base->map.grid;
    bool changed = false;
    for (const Rect area : areas)
        for (int y = area.y; y < area.bottom(); ++y)
            for (Cell cell{area.x, y}; cell.x < area.right(); ++cell.x) {
                TerrainId terrain = current_->map.grid.at(cell);
                forEachGateAt(cell, [&](std::uint32_t gate) {
                    if (layout.doors[gate] && isWall(gates_[gate], onlyLocked)) terrain = doorTerrain;
                });
                if (grid.at(cell) == terrain) continue;
                grid.set(cell, terrain);
                changed = true;
            }
    if (!changed) return base;
    auto ground = std::make_shared<Ground>(*base);
    ground->map.grid = std::move(grid);
    return ground;
}

void RunGround::stamp(std::span<const Rect> areas) {
    const GroundPtr walked = std::exchange(walking_, layout_->hasDoors ? stamped(walking_, areas, false) : current_);
    const GroundPtr opened = std::exchange(opening_, opening_ ? stamped(opening_, areas, true) : nullptr);
    if (walked == walking_ && opened == opening_) return;
    staleRegions_ = true;
    for (const Rect area : areas)
        changes_.area = changes_.area.united(area);
}

void RunGround::cover(std::size_t gate, Cell cell) {
    constexpr int side = Grid::chunkSide;
    if (std::ranges::any_of(layout_->patches[gate], [&](Rect patch) { return patch.contains(cell); })) return;
    const Rect chunk{cell.x / side * side, cell.y / side * side, side, side};
    GateLayout layout = *layout_;
    std::vector<Rect>& patches = layout.patches[gate];
    auto patch = std::ranges::find_if(patches, [&](Rect other) { return chunk.contains(other.origin()); });
    if (patch == patches.end()) patch = patches.emplace(patch);
    *patch = patch->united(Rect::at(cell, {1, 1}));
    layout_ = std::move(layout);
}

void RunGround::paint(Cell cell, TerrainId terrain) {
    painted_.set(cell, terrain);
    if (current_->map.grid.at(cell) == terrain) return;
    auto ground = std::make_shared<Ground>(*current_);
    ground->map.grid.set(cell, terrain);
    current_ = std::move(ground);
    const Rect area = Rect::at(cell, {1, 1});
    const Shared<GateLayout> layout = layout_; // Keeps it alive while `cover` replaces it.
    forEachGateAt(cell, [&](std::uint32_t gate) {
        if (layout->doors[gate]) cover(gate, cell);
    });
    stamp({&area, 1});
}

void RunGround::setGate(std::size_t gate, GateState state) {
    const GateState before = std::exchange(gates_[gate], state);
    if (isWall(before, false) == isWall(state, false) && isWall(before, true) == isWall(state, true)) return;
    const std::vector<Rect>& patches = layout_->patches[gate];
    unstamped_.insert(unstamped_.end(), patches.begin(), patches.end());
    if (isWall(before, false) > isWall(state, false) || isWall(before, true) > isWall(state, true))
        changes_.opened.insert(changes_.opened.end(), patches.begin(), patches.end());
}

std::int64_t RunGround::stampDoors() {
    if (unstamped_.empty()) return 0;
    stamp(unstamped_);
    std::int64_t cells = 0;
    for (const Rect area : std::exchange(unstamped_, {}))
        cells += area.size().area();
    return cells;
}

void RunGround::hash(Hasher& hasher) const {
    if (staleRegions_) hasher.add(staleRegions_);
    for (const GateState gate : gates_)
        hasher.add(gate.stage, gate.locked);
    for (const Rect area : paintedAreas()) {
        hasher.add(area.x, area.y);
        for (int y = area.y; y < area.bottom(); ++y)
            for (const TerrainId terrain : painted_.run({area.x, y}, area.width))
                hasher.add(terrain);
    }
}

std::size_t RunGround::memoryBytes() const {
    constexpr std::size_t chunkCells = std::size_t{Grid::chunkSide} * Grid::chunkSide;
    const std::size_t table = painted_.size().area() / chunkCells * sizeof(GroundPtr);
    // Any of these chunks may be this copy's alone, in each of its grids.
    const std::size_t chunks =
        4 * paintedAreas().size() +
        (layout_->hasDoors ? std::min<std::size_t>(gates_.size(), painted_.size().area() / chunkCells + 1) : 0);
    return gates_.size() * sizeof(GateState) + 4 * table + chunks * chunkCells;
}

} // namespace gridwright
