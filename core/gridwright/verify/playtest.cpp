// After Ecoffet and others, "First return, then explore": go back to a situation that has been little tried, and play
// at random from there.
#include <gridwright/verify/playtest.h>

#include <gridwright/base/stopwatch.h>
#include <gridwright/base/text.h>
#include <gridwright/chart/model/markup.h>
#include <gridwright/verify/playtesting/archive.h>
#include <gridwright/verify/playtesting/shortening.h>
#include <gridwright/verify/warnings.h>
#include <gridwright/world/planner.h>

namespace gridwright {
namespace {

class Playtester {
public:
    Playtester(Player& player, const PlaytestOptions& options)
        : player_(player), options_(options), random_(options.seed), archive_(options.seed + 1), run_(player.start()),
          lastTick_(std::max<Tick>(options.longestRun / player.step(), 1)) {}

    Result<Playtest> run(Progress& progress) {
        const Trail start({}, {}, 0);
        ending_ = player_.judge(run_);
        const bool canBegin = ending_ == Ending::None;
        if (ending_ == Ending::Goal) way_ = start;
        result_.endsAtStart = !canBegin && !way_;
        archive_.offer(run_, situationOf(run_), start);
        const Stopwatch stopwatch;
        const auto goesOn = [&] {
            const double spent = stopwatch.seconds();
            return progress.report(spent, toSeconds(options_.budget)) && spent < toSeconds(options_.budget);
        };
        if (canBegin && player_.controls().empty()) waitItOut(start, goesOn);
        while (canBegin && !player_.controls().empty() && !way_ && ending_ != Ending::Fault &&
               result_.tries < options_.maxTries && goesOn())
            tryOnce(goesOn);
        if (ending_ == Ending::Fault) return player_.fault();

        if (way_) {
            const Attempt found = way_.attempt();
            const Attempt shortened = shorten(found, player_, progress);
            result_.found = true;
            result_.way = player_.playthroughOf(shortened);
            result_.inputs = shortened.presses.size();
            result_.firstInputs = found.presses.size();
        }
        result_.stopped = progress.cancelled();
        std::ranges::transform(player_.controls(), std::back_inserter(result_.controls), &Control::name);
        result_.situations = archive_.size();
        result_.ticksPlayed = player_.ticksPlayed();
        result_.scriptError = player_.scriptError();
        reportCells();
        return std::move(result_);
    }

private:
    using Ending = Player::Ending;
    using PlaceId = SituationArchive::PlaceId;

    struct Tally {
        CellReport report;
        Trail example;
    };

    /// With nothing to press there is only one run.
    void waitItOut(const Trail& start, const auto& goesOn) {
        result_.tries = 1;
        while (ending_ == Ending::None && run_.tick() < lastTick_ && goesOn())
            ending_ = player_.play(run_, {}, run_.tick() + 1);
        if (ending_ == Ending::Goal) way_ = {start, {}, run_.tick()};
    }

    /// A mask of the controls to hold for the next move: one or two arrows, or none.
    unsigned chooseArrows(unsigned held) {
        if (!player_.controls().front().isArrow || random_.chance(0.15)) return 0;
        if (held != 0 && random_.chance(0.55)) return held;
        const int arrow = random_.below(4);
        // The arrows are left, right, up and down, so one of each pair makes a diagonal.
        return 1U << arrow | (random_.chance(0.2) ? 1U << ((arrow < 2 ? 2 : 0) + random_.below(2)) : 0);
    }

    std::vector<Press> choosePresses(Tick end) {
        const std::vector<Control>& controls = player_.controls();
        const Tick next = run_.tick() + 1;
        const unsigned held = heldArrows(run_);
        const unsigned wanted = chooseArrows(held);
        std::vector<Press> presses;
        for (const bool down : {false, true})
            for (std::uint16_t arrow = 0; arrow < 4; ++arrow)
                if (((down ? wanted & ~held : held & ~wanted) >> arrow & 1) != 0)
                    presses.push_back({next, arrow, down});
        const int arrows = controls.front().isArrow ? 4 : 0;
        if (std::ssize(controls) > arrows && random_.chance(arrows > 0 ? 0.06 : 0.6)) {
            const auto other =
                static_cast<std::uint16_t>(random_.between(arrows, static_cast<int>(controls.size()) - 1));
            presses.push_back({next, other});
            if (!controls[other].chart) presses.push_back({end, other, false});
        }
        return presses;
    }

    void tryOnce(const auto& goesOn) {
        constexpr int movesATry = 24;
        ++result_.tries;
        auto [place, entry] = archive_.choose();
        Trail trail = entry->trail;
        run_ = entry->snapshot ? *entry->snapshot : player_.start();
        if (!entry->snapshot) player_.play(run_, trail.attempt().presses, trail.end());
        for (int move = 0; move < movesATry && run_.tick() < lastTick_ && goesOn(); ++move) {
            // A long wait now and then lets a guard go by, or a timer run out.
            const Tick cells = random_.chance(0.03) ? random_.between(2, 12) : 1;
            const Tick end = std::min(run_.tick() + cells * ticksAMove(run_), lastTick_);
            std::vector<Press> presses = choosePresses(end);
            ending_ = player_.play(run_, presses, end);
            std::erase_if(presses, [this](Press press) { return press.tick > run_.tick(); });
            trail = {trail, std::move(presses), run_.tick()};
            if (!noteMove(place, trail)) return;
        }
    }

    /// Moves `place` on. False if the try has ended.
    bool noteMove(PlaceId& place, const Trail& trail) {
        const Situation situation = situationOf(run_);
        if (const auto cell = situation.cell ? situation.cell : archive_[place].cell) {
            Tally& tally = tallyOf(*cell);
            ++tally.report.visits;
            if (ending_ == Ending::Caught && (tally.report.caught++ == 0 || trail.end() < tally.example.end()))
                tally.example = trail;
        }
        if (ending_ == Ending::Goal) {
            way_ = trail;
            goalPlace_ = place;
        }
        ++(ending_ == Ending::None ? archive_[place].survivedMoves : archive_[place].fatalMoves);
        if (ending_ != Ending::None) return false;
        run_.forgetHistory();
        const PlaceId next = archive_.offer(run_, situation, trail);
        archive_[next].sources.insert(std::exchange(place, next));
        return true;
    }

    Tally& tallyOf(Cell cell) { return tallies_.try_emplace({cell.y, cell.x}, Tally{{cell}}).first->second; }

    void reportCells() {
        constexpr std::size_t mostExamples = 500;
        for (const PlaceId id : archive_.stuckPlaces(goalPlace_)) {
            Tally& tally = tallyOf(*archive_[id].cell);
            tally.report.stuck = true;
            if (!tally.example) tally.example = archive_[id].entries.front().trail;
        }
        std::vector<Tally*> order;
        order.reserve(tallies_.size());
        for (auto& [cell, tally] : tallies_)
            order.push_back(&tally);
        std::ranges::stable_sort(order, std::greater(),
                                 [](const Tally* t) { return std::pair(t->report.caught, t->report.stuck); });
        for (Tally* tally : order) {
            if (tally->example && result_.cells.size() < mostExamples)
                tally->report.example = player_.playthroughOf(tally->example.attempt());
            result_.cells.push_back(std::move(tally->report));
        }
    }

    Player& player_;
    const PlaytestOptions& options_;
    Random random_;
    SituationArchive archive_;
    Simulation run_;
    const Tick lastTick_;
    Ending ending_ = Ending::None;
    Trail way_;
    std::optional<PlaceId> goalPlace_;
    std::map<std::pair<int, int>, Tally> tallies_; ///< By row and column.
    Playtest result_;
};

} // namespace

std::string Playtest::describe(Duration step) const {
    const std::string tried = concat(tries, tries == 1 ? " try" : " tries");
    if (found)
        return concat("Found a way in ", tried, ". It takes ",
                      formatDuration(std::chrono::round<std::chrono::milliseconds>(ticks() * step)), " and ", inputs,
                      inputs == 1 ? " input" : " inputs",
                      stopped ? ". It was stopped, so some may be spare."
                              : concat(", shortened from ", firstInputs, '.'));
    if (endsAtStart) return "Found no way: the game ends, or what must never happen holds, at the very start.";
    if (controls.empty())
        return "Found no way. There is nothing to press: no agent is a player, and no chart takes events.";
    return concat(stopped ? "Stopped. " : "", "Found no way in ", tried, " from ", situations,
                  " situations. That is not a proof that there is none.");
}

Result<Playtest> playtest(const Scenario& scenario, const PlaytestOptions& options, Progress& progress) {
    const auto goal = compileCondition(options.goal);
    if (!goal) return Error{"the goal: " + goal.error().message};
    const auto never = trimmed(options.never).empty() ? Result<script::ProgramPtr>() : compileCondition(options.never);
    if (!never) return Error{"what must never happen: " + never.error().message};
    const PlanPtr plan = makePlan(scenario);
    for (const std::string& expression : {options.goal, options.never})
        if (const Status named = checkQuotedNames(scenario, *plan, expression); !named)
            return Error{concat(expression, ": ", named.error().message)};
    Player player(plan, *goal, *never);
    return Playtester(player, options).run(progress);
}

} // namespace gridwright
