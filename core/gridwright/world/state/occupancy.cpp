#include <gridwright/world/state/occupancy.h>

#include <gridwright/world/state/heading.h>

namespace gridwright {
namespace {

constexpr AgentSlot noAgent = UINT32_MAX - 1;

struct Segment {
    Point start;
    Point end;

    bool isNear(Point point) const {
        const Point way = end - start;
        const float along = dot(point - start, way);
        const float squared = way.squaredLength();
        const Point nearest = along <= 0 ? start : along >= squared ? end : start + way * (along / squared);
        return (point - nearest).squaredLength() < Occupancy::clearance * Occupancy::clearance;
    }

    bool parts(const Segment& other) const {
        return cross(end - start, other.start - start) * cross(end - start, other.end - start) < 0;
    }

    bool isNear(const Segment& other) const {
        const auto isBeyond = [](float a, float b, float c, float d) {
            return std::min(a, b) - std::max(c, d) >= Occupancy::clearance ||
                   std::min(c, d) - std::max(a, b) >= Occupancy::clearance;
        };
        if (isBeyond(start.x, end.x, other.start.x, other.end.x) ||
            isBeyond(start.y, end.y, other.start.y, other.end.y))
            return false;
        return isNear(other.start) || isNear(other.end) || other.isNear(start) || other.isNear(end) ||
               (parts(other) && other.parts(*this));
    }
};

} // namespace

void Occupancy::reset(const Agents& agents, const Map& map) {
    if (bounds_ != map.grid.bounds()) {
        bounds_ = map.grid.bounds();
        claims_ = ZeroedArray<Claims>(bounds_.size().area());
        touched_.clear();
    }
    for (const int index : touched_)
        claims_[index] = {};
    touched_.clear();
    agents_ = &agents;
    shape_ = map.shape;
    overlaps_ = false;
}

Occupancy::Claims& Occupancy::touch(Cell cell) {
    return claims_[touched_.emplace_back(cell.y * bounds_.width + cell.x)];
}

/// Whether its step is a link or a leap.
bool Occupancy::isLong(AgentSlot slot) const {
    const CurrentStep& step = agents_->currentSteps[slot];
    if (step.from == step.to) return false;
    const Cell offset = shape_.toAxial(step.to) - shape_.toAxial(step.from);
    return std::abs(offset.x) > 1 || std::abs(offset.y) > 1 || agents_->currentOrders[slot].link == LinkStage::Inside;
}

template <typename Visit>
void Occupancy::forEachHeld(AgentSlot slot, Visit visit) const {
    const CurrentStep& step = agents_->currentSteps[slot];
    const auto visitUnder = [&](Cell place) {
        forEachCellUnder(shape_, place, agents_->bodies[slot].footprint, [&](Cell cell) {
            if (bounds_.contains(cell)) visit(cell);
        });
    };
    visitUnder(step.to);
    if (!isLong(slot)) return;
    visitUnder(step.from);
    if (agents_->currentOrders[slot].link != LinkStage::Inside)
        forEachCellOfMove(shape_, step.from, step.to, visitUnder);
}

void Occupancy::add(AgentSlot slot) {
    forEachHeld(slot, [&](Cell cell) {
        const std::uint32_t before = std::exchange(touch(cell).holder, slot + 1);
        overlaps_ |= before != 0 && before != slot + 1;
    });
}

void Occupancy::remove(AgentSlot slot) {
    forEachHeld(slot, [&](Cell cell) {
        if (holder(cell) == slot) touch(cell).holder = 0;
    });
}

void Occupancy::reserve(Cell cell, AgentSlot slot) {
    touch(cell).reserver = slot + 1;
}

std::optional<AgentSlot> Occupancy::holderUnder(Cell cell, int footprint, AgentSlot self) const {
    std::optional<AgentSlot> found;
    const bool held = anyCellUnder(shape_, cell, footprint, [&](Cell under) {
        found = holder(under);
        return found && found != self;
    });
    return held ? found : std::nullopt;
}

/// The first other agent that holds a cell near these two, and for which `test(slot, cell)` is true.
template <typename Test>
std::optional<AgentSlot> Occupancy::findNear(Cell from, Cell to, AgentSlot self, Test test) const {
    const Rect box = Rect::spanning(from, to).grown(shape_.hasDiagonals() ? 2 : 3).intersected(bounds_);
    for (int y = box.y; y < box.bottom(); ++y)
        for (Cell cell{box.x, y}; cell.x < box.right(); ++cell.x)
            if (const std::uint32_t claim = at(cell).holder; claim != 0 && claim != self + 1 && test(claim - 1, cell))
                return claim - 1;
    return std::nullopt;
}

/// A footprint counts as an agent on each of its cells.
std::optional<AgentSlot> Occupancy::obstacle(const Sweep& sweep, AgentSlot self) const {
    std::optional<AgentSlot> found;
    anyCellUnder(shape_, sweep.from, sweep.footprint, [&](Cell from) {
        const Cell to = shape_.translated(from, sweep.from, sweep.to);
        const Point origin = shape_.centreOf(from); // Small coordinates keep their precision.
        const Point rest = shape_.centreOf(to) - origin;
        const Segment own{sweep.start, rest + sweep.end};
        const bool offCentre = sweep.end != Point{};
        const auto isNear = [&](const auto& thing) {
            return own.isNear(thing) || (offCentre && Segment{own.end, rest}.isNear(thing));
        };
        found = findNear(from, to, self, [&](AgentSlot other, Cell held) {
            const Point centre = shape_.centreOf(held) - origin;
            const CurrentStep& step = agents_->currentSteps[other];
            const Point middle = middleOf(shape_, step.to, agents_->bodies[other].footprint);
            const Point earlier = agents_->earlierPositions[other];
            if (earlier == middle && step.start == middle && step.end == middle) return isNear(centre);
            if (isLong(other)) return offCentre || isNear(centre);
            // From where this tick found it, to the centre that it may have to fall back on.
            const std::array<Point, 4> way{earlier - middle + centre, agents_->positions[other] - middle + centre,
                                           step.end - middle + centre, centre};
            return isNear(Segment{way[1], way[2]}) || isNear(Segment{way[0], way[1]}) ||
                   (way[2] != way[3] && isNear(Segment{way[2], way[3]}));
        });
        return found.has_value();
    });
    return found;
}

bool Occupancy::hasCompany(Cell cell, AgentSlot self) const {
    const auto anyone = [](AgentSlot /*other*/, Cell /*held*/) { return true; };
    return findNear(cell - Cell{2, 2}, cell + Cell{2, 2}, self, anyone).has_value();
}

bool Occupancy::isVacant(Cell cell, int footprint) const {
    return !holderUnder(cell, footprint, noAgent) && !obstacle({cell, cell, footprint}, noAgent);
}

bool Occupancy::fits(AgentSlot slot) const {
    const CurrentStep& step = agents_->currentSteps[slot];
    const int footprint = agents_->bodies[slot].footprint;
    if (!isLong(slot))
        return !obstacle({step.from, step.to, footprint,
                          agents_->positions[slot] - middleOf(shape_, step.from, footprint),
                          step.end - middleOf(shape_, step.to, footprint)},
                         slot);
    bool clear = true;
    forEachHeld(slot, [&](Cell cell) { clear = clear && isVacant(cell, 1); });
    return clear;
}

} // namespace gridwright
