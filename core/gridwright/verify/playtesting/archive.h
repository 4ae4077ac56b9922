// The situations that a playtest has reached, each with a snapshot to go back to, and how they lead to one another.
#pragma once

#include <gridwright/base/random.h>
#include <gridwright/verify/playtesting/player.h>
#include <gridwright/verify/playtesting/situation.h>

#include <map>
#include <set>

namespace gridwright {

/// The presses that lead to a moment. Trails share their beginnings.
class Trail {
public:
    Trail() = default;
    Trail(const Trail& before, std::vector<Press> presses, Tick end);

    Attempt attempt() const;
    Tick end() const { return end_; }
    explicit operator bool() const { return end_ >= 0; }

private:
    struct Leg;

    std::shared_ptr<Leg> last_;
    Tick end_ = -1;
};

/// A place is a stage of the game with a cell of the player's. Each keeps a few snapshots, with the others elsewhere.
class SituationArchive {
public:
    using PlaceId = std::uint32_t;

    struct Entry {
        Trail trail;
        std::uint64_t others = 0;
        std::unique_ptr<Simulation> snapshot; ///< Null once memory is short, and then the trail is played again.
    };

    struct Place {
        std::optional<Cell> cell;
        std::vector<Entry> entries;
        std::set<PlaceId> sources; ///< Those from which a move has led here.
        std::int64_t choices = 0;
        std::int64_t survivedMoves = 0;
        std::int64_t fatalMoves = 0;
    };

    explicit SituationArchive(std::uint64_t seed) : random_(seed) {}

    /// Keeps the run if its situation is new, or was reached sooner than before.
    PlaceId offer(const Simulation& run, const Situation& situation, const Trail& trail);
    /// It favours the stages and the places that have been chosen least.
    std::pair<PlaceId, const Entry*> choose();

    Place& operator[](PlaceId place) { return places_[place]; }
    std::size_t size() const { return entries_; }
    /// The places from which no move was seen to lead to the start's cell, to `goal`, or to one that was little tried.
    std::vector<PlaceId> stuckPlaces(std::optional<PlaceId> goal) const;

private:
    struct Stage {
        std::map<std::pair<int, int>, PlaceId> byCell;
        std::vector<PlaceId> places;
        std::int64_t choicesSinceNews = 0;
    };

    Random random_;
    std::map<std::uint64_t, std::size_t> stageByHash_;
    std::vector<Stage> stages_;
    std::vector<Place> places_;
    std::size_t entries_ = 0;
    std::size_t snapshotBytes_ = 0;
};

} // namespace gridwright
