#include <gridwright/search/explanation.h>

#include <gridwright/search/common/estimate.h>
#include <gridwright/search/engines/jump_rules.h>
#include <gridwright/search/wording.h>

#include <unordered_set>

namespace gridwright {
namespace {

/// Reads the facts of one step from the trace. What a search looked at and turned down is not recorded, and is worked
/// out again from the map.
class StepReader {
public:
    StepReader(const Trace& trace, const SearchContext& context, int step)
        : trace_(trace), context_(context), map_(*context.map), step_(step) {}

    StepExplanation read() && {
        facts_.step = step_;
        facts_.truncated = trace_.truncated() && step_ == trace_.lastStep();
        if (step_ < trace_.lastStep()) facts_.next = cellOf(step_ + 1);
        if (step_ == 0) {
            facts_.opened = trace_.openedIn(0);
        } else {
            facts_.leg = trace_.legAt(step_);
            if (usesEstimate()) estimate_.emplace(map_).aim(*trace_.current(leg().step + 1), leg().goal);
            trace_.isStack() ? readStackStep() : readTaking();
            if (context_.options && facts_.action != Action::BackOut) readLinksAndBarriers();
            readEnding();
        }
        lightLines();
        facts_.text = wording::stepText(trace_, context_, facts_);
        return std::move(facts_);
    }

private:
    using Node = Trace::Node;
    using Action = StepExplanation::Action;
    using Role = CodeLine::Role;

    const Trace::Leg& leg() const { return trace_.legs()[facts_.leg]; }

    bool usesEstimate() const {
        return context_.runs(Algorithm::Ida) || context_.runs(Algorithm::Theta) ||
               ((context_.runs(Algorithm::AStar) || context_.runs(Algorithm::Greedy)) &&
                context_.options->heuristic == Heuristic::Default);
    }

    /// When a depth-first search backs out, the trace's current cell is the one that it returns to.
    Cell cellOf(int step) const {
        return *trace_.current(trace_.isStack() && !trace_.enteredNext(step - 1) ? step - 1 : step);
    }

    /// What this leg knew of a cell before this step.
    std::optional<Node> known(Cell cell) const {
        const auto node = trace_.node(cell, step_ - 1, false);
        return node && trace_.legOf(*node) == facts_.leg ? node : std::nullopt;
    }

    /// Calls `visit(cell, g)` for each move from a node.
    template <typename Visit>
    void forEachNeighbour(const Node& node, Visit visit) const {
        map_.forEachMove(map_.indexOf(node.cell), [&](SearchMap::Index /*to*/, Cell offset, Distance move) {
            visit(node.cell + offset, node.g + static_cast<double>(move) / distancePerCost);
        });
    }

    static bool below(double a, double b) { return a < b - wording::keyTolerance; }
    void countCandidate(double key) {
        ++facts_.candidates;
        facts_.ties += std::abs(key - facts_.node->key) <= wording::keyTolerance;
    }

    void readTaking() {
        facts_.action = Action::Take;
        const Node& taken = facts_.node.emplace(*trace_.node(cellOf(step_), step_ - 1, trace_.isBackward(step_)));
        trace_.forEachOpen(step_ - 1, [&](const Node& rival) {
            if (rival.backward == taken.backward) {
                countCandidate(rival.key);
                if (below(rival.key, facts_.lower ? facts_.lower->key : taken.key)) facts_.lower = rival;
            }
            if (rival.number != taken.number) noteOpenKey(rival);
        });
        readOpenings();
        facts_.meeting = trace_.meeting(step_);
        facts_.reachedStop =
            trace_.ranking().order == SearchRanking::Order::LowestKey && taken.cell == trace_.legs()[facts_.leg].goal;
        if (facts_.reachedStop) return;

        if (context_.runs(Algorithm::Jps) || context_.runs(Algorithm::JpsLandmarks)) readScans();
        if (context_.runs(Algorithm::AStar) || context_.runs(Algorithm::Greedy))
            forEachNeighbour(taken, [&](Cell cell, double g) {
                const auto before = known(cell);
                if (before && below(g, before->g) && before->until < step_ &&
                    std::ranges::find(facts_.reopened, cell, &Node::cell) == facts_.reopened.end())
                    facts_.ignored.push_back(cell);
            });
    }

    void noteOpenKey(const Node& node) {
        if (trace_.ranking().order != SearchRanking::Order::BothEnds) return;
        std::optional<double>& lowest = facts_.lowestKeys[node.backward];
        lowest = std::min(lowest.value_or(node.key), node.key);
    }

    /// Two scans of one step may reach the same cell. Only the last opening counts, against what was known before.
    void readOpenings() {
        std::vector<Node> nodes = trace_.openedIn(step_);
        std::erase_if(nodes, [&](const Node& node) { return trace_.legOf(node) != facts_.leg; });
        std::unordered_set<int> replaced;
        for (const Node& node : nodes)
            if (const auto before = trace_.earlier(node)) replaced.insert(before->number);
        for (const Node& node : nodes) {
            if (replaced.contains(node.number)) continue;
            auto before = trace_.earlier(node);
            while (before && before->step == step_)
                before = trace_.earlier(*before);
            if (!before || trace_.legOf(*before) != facts_.leg)
                facts_.opened.push_back(node);
            else if (before->until == step_ && before->number != facts_.node->number)
                facts_.improved.push_back(node);
            else
                facts_.reopened.push_back(node);
            if (context_.runs(Algorithm::Theta) && node.parent != facts_.node->cell)
                facts_.shortcuts.push_back(node.cell);
            noteOpenKey(node);
        }
    }

    void readScans() {
        facts_.scans = trace_.scansIn(step_);
        if (!context_.runs(Algorithm::Jps)) return;
        const JumpRules rules(map_.rules().diagonal);
        const auto addForced = [&](Cell from, Cell to) {
            rules.forEachForced(map_, to, directionOf(to - from), [&](Cell neighbour, Cell wall) {
                facts_.forced.push_back({to, neighbour, wall});
            });
        };
        const Node& taken = *facts_.node;
        if (taken.parent != taken.cell) addForced(taken.bend.value_or(taken.parent), taken.cell);
        for (const Trace::Scan& scan : facts_.scans)
            if (scan.end == Trace::Scan::End::JumpPoint) addForced(scan.from, scan.to);
    }

    void readStackStep() {
        const auto entered = trace_.enteredNext(step_ - 1);
        facts_.action = entered ? Action::Enter : Action::BackOut;
        facts_.node = entered ? entered : known(cellOf(step_));
        facts_.bound = trace_.bound(step_ - 1);
        if (entered) {
            facts_.opened = {*entered};
            facts_.reachedStop = entered->cell == leg().goal;
        }
        if (entered && entered->parent == entered->cell) {
            if (step_ > leg().step + 1) facts_.earlierBound = trace_.bound(step_ - 2);
            return;
        }

        const Node top = *known(*trace_.current(step_ - 1));
        if (facts_.bound) return readPassStep(top);
        forEachNeighbour(top, [&](Cell cell, double /*g*/) {
            if (!known(cell)) countCandidate(map_.shape().sidesBetween(cell, leg().goal));
        });
    }

    /// Ida skips a cell that it has entered more cheaply, or as cheaply in this pass.
    void readPassStep(const Node& top) {
        const int passBegan = known(*trace_.current(leg().step + 1))->step;
        forEachNeighbour(top, [&](Cell cell, double g) {
            const auto before = known(cell);
            if (before && (below(before->g, g) || (!below(g, before->g) && before->step >= passBegan))) return;
            const double h = static_cast<double>((*estimate_)(cell)) / distancePerCost;
            if (below(*facts_.bound, g + h))
                facts_.cutOff.push_back(
                    {.cell = cell, .parent = top.cell, .g = g, .h = h, .key = g + h, .step = step_});
            else
                countCandidate(g + h);
        });
    }

    void readLinksAndBarriers() {
        const Node& node = *facts_.node;
        if (estimate_ && node.h > 0) facts_.estimateVia = estimate_->via(node.cell);
        for (const auto* nodes : {&facts_.opened, &facts_.improved, &facts_.reopened})
            for (const Node& next : *nodes)
                if (next.backward ? map_.linkBetween(next.cell, next.parent) : map_.linkBetween(next.parent, next.cell))
                    facts_.linked.push_back(next.cell);
        if (facts_.action != Action::Take || facts_.reachedStop || !map_.hasBarriers()) return;
        for (Moves sides = map_.shape().sides(node.cell); sides != 0;) {
            const Cell other = node.cell + steps[takeFirst(sides)];
            const auto [from, to] = node.backward ? std::pair(other, node.cell) : std::pair(node.cell, other);
            if (map_.isFree(other) && !map_.moveBetween(from, to)) facts_.barred.push_back(other);
        }
    }

    void readEnding() {
        const auto legs = trace_.legs();
        if (facts_.leg + 1 < std::ssize(legs) && legs[facts_.leg + 1].step == step_)
            facts_.nextStop = legs[facts_.leg + 1].goal;
        else if (step_ < trace_.lastStep() || trace_.truncated())
            return;
        const Outcome last = context_.outcome;
        const bool cutShort = !facts_.nextStop && (last == Outcome::BudgetExhausted || last == Outcome::Cancelled);
        if (facts_.reachedStop)
            facts_.legOutcome = Outcome::Found;
        else if (cutShort || !context_.options)
            facts_.legOutcome = last;
        else
            facts_.legOutcome = facts_.meeting ? Outcome::Found : Outcome::Unreachable;
    }

    /// From the one that matters least to the one that matters most.
    std::vector<Role> rolesRun() const {
        if (step_ == 0) return trace_.totalSteps() == 0 ? std::vector<Role>{} : std::vector{Role::Begin};
        const bool enters = facts_.action == Action::Enter;
        const bool beginsPass = enters && facts_.node->parent == facts_.node->cell;
        const auto finds = [](const Trace::Scan& scan) { return scan.end != Trace::Scan::End::Wall; };
        const std::pair<Role, bool> all[]{
            {Role::Expand, !beginsPass && (enters || !facts_.reachedStop)},
            {Role::Jump, std::ranges::any_of(facts_.scans, finds)},
            {Role::Take, !beginsPass},
            {Role::CutOff, !facts_.cutOff.empty()},
            {Role::Open, !beginsPass && !facts_.opened.empty()},
            {Role::Shortcut, !facts_.shortcuts.empty()},
            {Role::Improve, !facts_.improved.empty() || !facts_.reopened.empty()},
            {Role::Pass, beginsPass},
            {Role::Raise, facts_.earlierBound.has_value()},
            {Role::BackOut, facts_.action == Action::BackOut},
            {Role::Meet, facts_.meeting && facts_.meeting->step == step_},
            {Role::Found, facts_.legOutcome == Outcome::Found},
            {Role::NoPath, facts_.legOutcome == Outcome::Unreachable},
        };
        std::vector<Role> roles;
        for (const auto& [role, ran] : all)
            if (ran) roles.push_back(role);
        return roles;
    }

    /// The main line is the first statement of the role that matters most. A line that ends in a colon only tests.
    void lightLines() {
        const PseudoCode code = pseudoCodeOf(context_);
        const std::vector<Role> roles = rolesRun();
        std::ptrdiff_t highest = -1;
        for (int line = 0; line < std::ssize(code); ++line) {
            const std::ptrdiff_t rank = std::ranges::find(roles, code[line].role) - roles.begin();
            if (rank == std::ssize(roles)) continue;
            facts_.lines.push_back(line);
            if (rank <= highest || code[line].text.ends_with(':')) continue;
            highest = rank;
            facts_.mainLine = line;
        }
    }

    const Trace& trace_;
    const SearchContext& context_;
    const SearchMap& map_;
    int step_;
    std::optional<Estimate> estimate_; ///< Aimed as the search aimed it.
    StepExplanation facts_;
};

} // namespace

PseudoCode pseudoCodeOf(const SearchContext& context) {
    if (!context.options) return importedCode;
    if (context.runs(Algorithm::AStar) && context.options->weight != 1) return weightedAStarCode;
    if (context.runs(Algorithm::AStar) && context.options->heuristic != Heuristic::Default) return closedSetAStarCode;
    return algorithmInfo(context.options->algorithm).pseudoCode;
}

StepExplanation explainStep(const Trace& trace, const SearchContext& context, int step) {
    return StepReader(trace, context, step).read();
}

} // namespace gridwright
