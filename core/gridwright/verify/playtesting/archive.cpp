#include <gridwright/verify/playtesting/archive.h>

#include <gridwright/world/state/world_state.h>

namespace gridwright {

struct Trail::Leg {
    std::shared_ptr<Leg> before;
    std::vector<Press> presses;

    Leg(std::shared_ptr<Leg> earlier, std::vector<Press> own) : before(std::move(earlier)), presses(std::move(own)) {}
    /// In a loop, since a long trail would overflow the stack.
    ~Leg() {
        while (before.use_count() == 1)
            before = std::exchange(before->before, nullptr);
    }
};

Trail::Trail(const Trail& before, std::vector<Press> presses, Tick end)
    : last_(presses.empty() ? before.last_ : std::make_shared<Leg>(before.last_, std::move(presses))), end_(end) {}

Attempt Trail::attempt() const {
    Attempt whole{.end = end_};
    for (const Leg* leg = last_.get(); leg; leg = leg->before.get())
        whole.presses.insert(whole.presses.end(), leg->presses.rbegin(), leg->presses.rend());
    std::ranges::reverse(whole.presses);
    return whole;
}

SituationArchive::PlaceId SituationArchive::offer(const Simulation& run, const Situation& situation,
                                                  const Trail& trail) {
    constexpr int entriesAPlace = 6;
    constexpr std::size_t mostSnapshotBytes = std::size_t{256} << 20;
    constexpr double replacingChance = 0.02; // So that a place whose snapshots are all doomed recovers.

    const auto [known, isNewStage] = stageByHash_.try_emplace(situation.stage, stages_.size());
    Stage& stage = isNewStage ? stages_.emplace_back() : stages_[known->second];
    const Cell cell = situation.cell.value_or(Cell{-1, -1});
    const auto [found, isNewPlace] = stage.byCell.try_emplace({cell.x, cell.y}, static_cast<PlaceId>(places_.size()));
    if (isNewPlace) {
        places_.push_back({situation.cell});
        stage.places.push_back(found->second);
        stage.choicesSinceNews = 0;
    }

    std::vector<Entry>& entries = places_[found->second].entries;
    auto entry = std::ranges::find(entries, situation.others, &Entry::others);
    if (entry == entries.end() && entries.size() < entriesAPlace) {
        entry = entries.emplace(entries.end());
        ++entries_;
    } else if (entry == entries.end() && random_.chance(replacingChance)) {
        entry = entries.begin() + random_.below(entriesAPlace);
    } else {
        if (entry == entries.end())
            entry = std::ranges::max_element(entries, {}, [](const Entry& e) { return e.trail.end(); });
        if (entry->trail.end() <= trail.end()) return found->second;
    }
    entry->trail = trail;
    entry->others = situation.others;
    if (!entry->snapshot && snapshotBytes_ < mostSnapshotBytes)
        snapshotBytes_ += 2 * stateOf(run).memoryBytes();
    else if (!entry->snapshot)
        return found->second;
    entry->snapshot = std::make_unique<Simulation>(run);
    return found->second;
}

std::pair<SituationArchive::PlaceId, const SituationArchive::Entry*> SituationArchive::choose() {
    // The least of a few that are drawn at random. Half of them are recent, since news is mostly found there.
    const auto leastChosen = [this](std::size_t count, const auto& choicesOf) {
        constexpr int recent = 16;
        const auto size = static_cast<int>(count);
        int best = random_.below(size);
        for (int draws = random_.below(6); draws > 0; --draws) {
            const int other = draws % 2 == 0 ? size - 1 - random_.below(std::min(size, recent)) : random_.below(size);
            if (choicesOf(other) < choicesOf(best)) best = other;
        }
        return best;
    };
    Stage& stage = stages_[leastChosen(stages_.size(), [this](int i) { return stages_[i].choicesSinceNews; })];
    const PlaceId id =
        stage.places[leastChosen(stage.places.size(), [&](int i) { return places_[stage.places[i]].choices; })];
    Place& place = places_[id];
    ++stage.choicesSinceNews;
    ++place.choices;
    return {id, &place.entries[random_.below(static_cast<int>(place.entries.size()))]};
}

std::vector<SituationArchive::PlaceId> SituationArchive::stuckPlaces(std::optional<PlaceId> goal) const {
    constexpr std::int64_t wellTried = 40;
    std::vector<bool> isFree(places_.size());
    std::vector<PlaceId> pending;
    for (PlaceId id = 0; id < places_.size(); ++id) {
        const Place& place = places_[id];
        isFree[id] =
            id == goal || place.cell == places_.front().cell || place.survivedMoves + place.fatalMoves < wellTried;
        if (isFree[id]) pending.push_back(id);
    }
    for (std::size_t next = 0; next < pending.size();)
        for (const PlaceId source : places_[pending[next++]].sources)
            if (!isFree[source]) {
                isFree[source] = true;
                pending.push_back(source);
            }
    std::vector<PlaceId> stuck;
    for (PlaceId id = 0; id < places_.size(); ++id)
        if (!isFree[id] && places_[id].cell && places_[id].survivedMoves > places_[id].fatalMoves) stuck.push_back(id);
    return stuck;
}

} // namespace gridwright
