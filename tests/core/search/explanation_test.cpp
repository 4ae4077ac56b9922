// What a search says about a step or a cell is what a replay of its trace shows, down to the numbers in its sentences.
#include "support/core/search_cases.h"
#include "support/test_main.h"

#include <gridwright/base/text.h>
#include <gridwright/io/posthoc.h>
#include <gridwright/search/common/estimate.h>
#include <gridwright/search/comparison.h>

#include <QRegularExpression>

#include <numbers>
#include <set>

namespace explanation_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

using Node = Trace::Node;
using Action = StepExplanation::Action;
using Reason = CellExplanation::Reason;
using Role = CodeLine::Role;
using End = Trace::Scan::End;

struct Fault {
    std::string text;
};

/// A cell of one side, as a key.
using Place = std::tuple<int, int, bool>;
Place placeOf(Cell cell, bool backward = false) {
    return {cell.x, cell.y, backward};
}

std::set<Place> placesOf(const std::vector<Node>& nodes) {
    std::set<Place> places;
    for (const Node& node : nodes)
        places.insert(placeOf(node.cell, node.backward));
    return places;
}

/// The oracle has the true square root of 2, and a search has it to one part in 10^8.
bool about(double a, double b) {
    return std::abs(a - b) <= 1e-7 + 1e-7 * std::abs(a);
}

/// Reads a text as a student would, and throws a `Fault` where it is wrong.
class Reading {
public:
    explicit Reading(const std::string& text) : text_(QString::fromStdString(text)) {
        require(!text_.isEmpty() && text_.endsWith('.') && !text_[0].isLower() && !has("  ") && !has(".."), "its form");
        for (auto sums = expression("# [=≈] (?:[a-z]+ )?# \\+ (?:[a-z]+ )?\\(?#").globalMatch(text_); sums.hasNext();) {
            const auto sum = sums.next();
            const auto exact = [&](int part) { return std::llround(sum.captured(part).toDouble() * 1e7); };
            require((exact(1) == exact(2) + exact(3)) == sum.captured().contains('='), "a sum as printed");
        }
    }

    void require(bool holds, std::string_view what) const {
        if (!holds) throw Fault{concat(what, " is wrong in: ", text_.toStdString())};
    }
    bool has(std::string_view words) const { return text_.contains(QString::fromUtf8(words), Qt::CaseInsensitive); }
    void says(std::string_view words, bool wanted = true) const { require(has(words) == wanted, words); }

    /// Each # in `pattern` is a number that must be its value, rounded. Gives them as printed.
    std::vector<double> shows(const QString& pattern, const std::vector<double>& values) const {
        const auto match = expression(pattern).match(text_);
        require(match.hasMatch(), pattern.toStdString());
        std::vector<double> printed;
        for (const double value : values) {
            const QString digits = match.captured(static_cast<int>(printed.size()) + 1);
            const double place = std::pow(0.1, std::max<qsizetype>(1, digits.section('.', 1).size()));
            require(std::abs(digits.toDouble() - value) <= place / 2 + 2e-7 * (1 + std::abs(value)),
                    pattern.toStdString());
            printed.push_back(digits.toDouble());
        }
        return printed;
    }
    void showsRising(const QString& pattern, double low, double high) const {
        const auto printed = shows(pattern, {low, high});
        require(printed[0] < printed[1], "a difference");
    }
    void showsFalling(const QString& pattern, double high, double low) const {
        const auto printed = shows(pattern, {high, low});
        require(printed[0] > printed[1], "a difference");
    }

    /// The count that `pattern` captures, in words or digits, or `otherwise`.
    int count(const QString& pattern, int otherwise) const {
        static const QStringList words = QString("no one two three four five six seven eight nine ten").split(' ');
        const auto match = expression(pattern).match(text_);
        if (!match.hasMatch()) return otherwise;
        const auto word = static_cast<int>(words.indexOf(match.captured(1).toLower()));
        return word >= 0 ? word : match.captured(1).toInt();
    }

private:
    static const QRegularExpression& expression(const QString& pattern) {
        static std::map<QString, QRegularExpression> compiled;
        if (!compiled.contains(pattern))
            compiled[pattern] = QRegularExpression(QString(pattern).replace("#", "(-?\\d+(?:\\.\\d+)?)"),
                                                   QRegularExpression::CaseInsensitiveOption);
        return compiled[pattern];
    }

    QString text_;
};

/// Plays a trace's openings and steps on plain lists of its own, and holds each explanation to them.
class Replay {
public:
    Replay(const Trace& trace, const SearchContext& context, std::set<Reason>& reasons)
        : trace_(trace), context_(context), oracle_(context.level, context.map->mover()), reasons_(reasons) {}

    void checkAll() {
        std::vector<std::vector<Node>> openings(1);
        trace_.replay(
            [&](int /*step*/) {
                openings.emplace_back();
                return true;
            },
            [&](const Node& node) { openings.back().push_back(node); });
        for (step_ = 0; step_ <= trace_.lastStep(); ++step_)
            checkStep(openings[step_]);
        const Cell start = context_.request.start;
        const std::vector<double> costs = oracle_.costsFrom(start);
        const int width = trace_.mapSize().width;
        for (int i = 0; i < std::ssize(costs); ++i)
            checkCell({i % width, i / width}, std::isinf(costs[i]) && oracle_.cellCost(start) > 0);
    }

private:
    bool is(Algorithm algorithm) const { return context_.runs(algorithm); }
    bool jumps() const { return is(Algorithm::Jps) || is(Algorithm::JpsLandmarks); }
    bool oneSided() const { return context_.options && !is(Algorithm::Bidirectional); }
    Cell stop() const { return trace_.legs()[leg_].goal; }

    /// Steps in reading order, then leaps, then links.
    std::vector<Cell> neighboursOf(Cell cell, bool inward = false) const {
        std::array<std::vector<Cell>, 3> kinds;
        const Rect bounds = context_.map->bounds();
        const Rect area = context_.level.links->empty() ? Rect::at(cell, {1, 1}).grown(3).intersected(bounds) : bounds;
        for (int y = area.y; y < area.bottom(); ++y)
            for (Cell other{area.x, y}; other.x < area.right(); ++other.x) {
                const auto [from, to] = inward ? std::pair(other, cell) : std::pair(cell, other);
                if (oracle_.moveCost(from, to))
                    kinds[oracle_.isLink(from, to) ? 2 : oracle_.distance(from, to) > 1.5].push_back(other);
            }
        // Leaps are in the order of their first steps.
        std::ranges::sort(kinds[1], {}, [&](Cell end) { return directionOf(firstStep(cell, end) - cell); });
        for (const int kind : {1, 2})
            std::ranges::copy(kinds[kind], std::back_inserter(kinds[0]));
        return kinds[0];
    }

    Cell firstStep(Cell from, Cell to) const {
        return std::ranges::min(touching(from), {}, [&](Cell cell) { return oracle_.distance(cell, to); });
    }

    std::vector<Cell> touching(Cell cell) const {
        std::vector<Cell> cells;
        for (const Cell step : steps)
            if (oracle_.touch(cell, cell + step)) cells.push_back(cell + step);
        return cells;
    }

    void checkLinksAndBarriers(const StepExplanation& facts, const Reading& text,
                               const std::vector<Node>& openings) const {
        const Node& node = *facts.node;
        const auto joined = [&](Cell near, Cell far) {
            return node.backward ? std::pair(far, near) : std::pair(near, far);
        };
        std::vector<Cell> linked;
        for (const Node& next : openings)
            if (const auto [from, to] = joined(next.parent, next.cell); oracle_.isLink(from, to))
                linked.push_back(next.cell);
        text.require(std::ranges::is_permutation(facts.linked, linked), "the links taken");
        text.says(linked.size() > 1 ? "through links" : "through a link", !linked.empty());

        std::vector<Cell> barred;
        for (const Cell cell : touching(node.cell))
            if (const auto [from, to] = joined(node.cell, cell); facts.action == Action::Take && !facts.reachedStop &&
                                                                 oracle_.cellCost(cell) > 0 &&
                                                                 !oracle_.moveCost(from, to))
                barred.push_back(cell);
        text.require(facts.barred == barred, "the barriers");
        text.says("barrier", !barred.empty());

        text.says("by way of the link", facts.estimateVia.has_value());
        if (!facts.estimateVia) return;
        const Cell entrance = *facts.estimateVia;
        const auto isLink = [&](Cell exit) { return oracle_.isLink(entrance, exit); };
        text.require(std::ranges::any_of(neighboursOf(entrance), isLink), "the estimate's link");
    }

    void open(const Node& node) {
        open_[placeOf(node.cell, node.backward)] = known_[placeOf(node.cell, node.backward)] = node;
        lastOpened_[placeOf(node.cell)] = node;
    }

    void checkStep(const std::vector<Node>& openings) {
        const StepExplanation facts = explainStep(trace_, context_, step_);
        const Reading text(facts.text);
        std::vector<Node> own;
        std::vector<Node> nextLegs;
        for (const Node& node : openings)
            (trace_.legOf(node) == leg_ ? own : nextLegs).push_back(node);

        if (step_ == 0) {
            std::ranges::for_each(own, [&](const Node& node) { open(node); });
            text.require(facts.action == Action::Begin && placesOf(facts.opened) == placesOf(own), "the beginning");
        } else {
            text.require(facts.leg == leg_ && announced_ == facts.node->cell, "the leg, or the last step's next cell");
            trace_.isStack() ? checkStackStep(facts, text, own) : checkTaking(facts, text, own);
            if (context_.options) checkLinksAndBarriers(facts, text, own);
            checkEnding(facts, text);
        }
        announced_ = facts.next;
        text.says("recording is full", step_ == trace_.lastStep() && trace_.truncated());
        checkLines(facts, text);
        if (!facts.nextStop) return;
        ++leg_;
        open_.clear();
        known_.clear();
        stack_.clear();
        bestMeeting_.reset();
        bound_.reset();
        std::ranges::for_each(nextLegs, [&](const Node& node) { open(node); });
    }

    void checkTaking(const StepExplanation& facts, const Reading& text, const std::vector<Node>& openings) {
        const bool backward = trace_.isBackward(step_);
        const Node taken = known_.at(placeOf(*trace_.current(step_), backward));
        text.require(facts.action == Action::Take && facts.node->number == taken.number, "the cell taken");
        text.says("took " + toString(taken.cell));
        if (is(Algorithm::Bidirectional)) text.says(backward ? "goal's side took" : "start's side took");
        checkChoice(facts, text, taken);
        open_.erase(placeOf(taken.cell, backward));
        expansions_[placeOf(taken.cell)].push_back(step_);
        text.require(facts.reachedStop == (oneSided() && taken.cell == stop()), "reaching the stop");

        std::set<Place> opened;
        std::set<Place> improved;
        std::set<Place> reopened;
        for (const Node& node : openings) {
            const Place place = placeOf(node.cell, node.backward);
            (!known_.contains(place) ? opened : open_.contains(place) ? improved : reopened).insert(place);
            if (context_.options && known_.contains(place)) text.require(node.g < known_[place].g, "a cheaper way");
        }
        std::ranges::for_each(openings, [&](const Node& node) { open(node); });
        text.require(placesOf(facts.opened) == opened && facts.opened.size() == opened.size(), "the cells opened");
        text.require(placesOf(facts.improved) == improved && placesOf(facts.reopened) == reopened,
                     "the cells improved");
        if (!jumps())
            text.require(text.count("\\bopened (\\w+) (?:neighbour|cell)", 0) == std::ssize(opened), "the count");
        if (context_.options) text.says("found a cheaper way to", !improved.empty());
        if (improved.size() <= 2)
            for (const Node& node : facts.improved)
                text.says(toString(node.cell));
        text.says("reopened", !reopened.empty());
        if (facts.reachedStop) return;

        if (jumps()) checkScans(facts, text, openings);
        if (is(Algorithm::Bidirectional)) checkMeeting(facts, text, openings);
        if (is(Algorithm::AStar) || is(Algorithm::Greedy)) {
            std::vector<Cell> ignored;
            for (const Cell cell : neighboursOf(taken.cell))
                if (const double g = taken.g + *oracle_.moveCost(taken.cell, cell);
                    g < known_.at(placeOf(cell)).g && !about(g, known_.at(placeOf(cell)).g))
                    ignored.push_back(cell);
            text.require(facts.ignored == ignored, "the ways ignored");
            text.says("ignored", !ignored.empty());
        }
        const auto seen = std::ranges::count_if(openings, [&](const Node& node) { return node.parent != taken.cell; });
        if (context_.options)
            text.says(concat("its parent, ", toString(taken.parent), ", has a line of sight"), seen > 0);
        for (const Cell cell : facts.shortcuts)
            text.require(known_.at(placeOf(cell)).parent == taken.parent && oracle_.isClear(taken.parent, cell),
                         "a line");
    }

    void checkChoice(const StepExplanation& facts, const Reading& text, const Node& taken) const {
        int candidates = 0;
        int ties = 0;
        int newest = 0;
        double lowest = taken.key;
        for (const auto& [place, node] : open_) {
            if (node.backward != taken.backward) continue;
            ++candidates;
            const bool tied = context_.options ? node.key == taken.key : std::abs(node.key - taken.key) < 4e-7;
            ties += tied;
            if (tied) newest = std::max(newest, node.number);
            if (!tied) lowest = std::min(lowest, node.key);
        }
        text.require(facts.candidates == candidates && facts.ties == ties, "the ties");
        text.require((facts.lower ? facts.lower->key : taken.key) == lowest, "the lowest key");
        text.says("only open cell", candidates == 1);
        text.says(is(Algorithm::Bfs) ? " fewest " : concat(" lowest ", trace_.ranking().key, ','),
                  candidates > 1 && lowest == taken.key);
        if (lowest < taken.key) {
            text.showsFalling("with \\S+ #.*?, though \\S+ has only #", taken.key, lowest);
            text.says("bucket", context_.options.has_value());
            if (context_.options) text.require(taken.key - lowest < trace_.ranking().bucketCost(), "the bucket");
        } else {
            text.require(text.count("(\\w+) cells tie", 1) == ties, "the count of ties");
            if (ties > 1 && context_.options)
                text.require(text.has("the newest wins") ? newest == taken.number
                                                         : text.has("the goal wins") && taken.cell == stop(),
                             "the winner");
            if (candidates > 1) text.shows("(?:lowest|fewest) \\S+ #", {taken.key});
        }
        if (context_.options && !is(Algorithm::Bfs) && !is(Algorithm::Dijkstra) && !is(Algorithm::Greedy))
            text.shows("# [=≈] [gd] # \\+ w?[hp] \\(?#", {taken.key, taken.g, taken.key - taken.g});
    }

    /// Gives its length.
    double walk(const Reading& text, Cell from, Cell to) {
        const Cell step{std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
        for (Cell cell = from; cell != to; cell = cell + step) {
            text.require(oracle_.moveCost(cell, cell + step).has_value(), "a scan's way");
            firstScans_.try_emplace(placeOf(cell + step), step_);
        }
        return std::hypot(to.x - from.x, to.y - from.y);
    }

    void checkScans(const StepExplanation& facts, const Reading& text, const std::vector<Node>& openings) {
        const Node& taken = *facts.node;
        const double cost = refusal(*context_.options, *context_.map).empty() ? oracle_.cellCost(taken.cell) : 1;
        std::set<Place> ends;
        for (const Trace::Scan& scan : facts.scans) {
            text.require(scan.branch == (scan.from != taken.cell), "where a scan begins");
            const Cell bend = scan.bend.value_or(scan.from);
            const double length =
                walk(text, taken.cell, scan.from) + walk(text, scan.from, bend) + walk(text, bend, scan.to);
            const Cell ahead = steps[directionOf(scan.to - bend)];
            text.require((scan.end == End::Goal) == (scan.to == stop()), "a scan's goal");
            if (scan.end == End::Wall) {
                text.require(!oracle_.moveCost(scan.to, scan.to + ahead), "a scan's wall");
                continue;
            }
            ends.insert(placeOf(scan.to));
            text.require(known_.at(placeOf(scan.to)).g <= (taken.g + cost * length) * (1 + 1e-7), "a jump's cost");
            // Under this rule a scan also stops beside a gap that a second wall closes.
            const bool mayLackTurn =
                context_.level.rules.diagonal == Diagonal::OneCorner && !oracle_.moveCost(scan.to, scan.to + ahead);
            if (is(Algorithm::Jps) && scan.end == End::JumpPoint && !mayLackTurn)
                text.require(std::ranges::count(facts.forced, scan.to, &ForcedNeighbour::jumpPoint) > 0,
                             "a jump point");
        }
        text.require(std::ranges::includes(ends, placesOf(openings)), "an opening with no scan");
        for (const auto& [point, cell, wall] : facts.forced) {
            text.require(oracle_.cellCost(wall) == 0 && oracle_.moveCost(point, cell) && manhattan(wall - point) <= 2 &&
                             manhattan(wall - cell) <= 2,
                         "a forced neighbour");
            const auto leadsThere = [&, from = point, to = cell](const Trace::Scan& scan) {
                return scan.from == from && directionOf(scan.to - from) == directionOf(to - from);
            };
            text.require(point != taken.cell || std::ranges::any_of(facts.scans, leadsThere), "a forced turn's scan");
        }
        if (is(Algorithm::Jps))
            text.require(text.count("(\\w+) side scan", 0) ==
                             std::ranges::count(facts.scans, true, &Trace::Scan::branch),
                         "scans");
        else
            text.require(text.count("read (\\w+) jump", 0) ==
                             std::ranges::count(facts.scans, End::JumpPoint, &Trace::Scan::end),
                         "jumps");
    }

    void checkMeeting(const StepExplanation& facts, const Reading& text, const std::vector<Node>& openings) {
        std::optional<Cell> met;
        for (const Node& node : openings)
            if (const auto other = known_.find(placeOf(node.cell, !node.backward));
                other != known_.end() && node.g + other->second.g < bestMeeting_.value_or(INFINITY) - 1e-7) {
                bestMeeting_ = node.g + other->second.g;
                met = node.cell;
            }
        text.says(met ? "meet at " + toString(*met) : "meet at", met.has_value());
        text.require(facts.meeting.has_value() == bestMeeting_.has_value(), "the meeting");
        std::array<double, 2> lowest{INFINITY, INFINITY};
        for (const auto& [place, node] : open_)
            lowest[node.backward] = std::min(lowest[node.backward], node.key);
        const double total = lowest[0] + lowest[1];
        if (std::isinf(total))
            return text.says(concat(std::isinf(lowest[0]) ? "start" : "goal", "'s side has no open cell"));
        if (!bestMeeting_) return;
        text.shows("add up to # [=≈] # \\+ #.*meeting's cost, #", {total, lowest[0], lowest[1], *bestMeeting_});
        text.says("may still exist", !facts.legOutcome && (step_ < trace_.totalSteps()));
        if (!facts.legOutcome) text.showsRising("add up to #.*meeting's cost, #", total, *bestMeeting_);
    }

    double estimate(Cell cell) const {
        const Cell offset = stop() - cell;
        if (is(Algorithm::Recursive)) return oracle_.sidesBetween(cell, stop());
        if (context_.map->hasLinks()) { // reach_test holds this to Boost's costs.
            Estimate byLinks(*context_.map);
            byLinks.aim(*trace_.current(trace_.legs()[leg_].step + 1), stop());
            return static_cast<double>(byLinks(cell)) / distancePerCost;
        }
        const bool cutsCorners = context_.level.shape == Shape{} && context_.level.rules.diagonal != Diagonal::Never;
        const double saving = cutsCorners ? 2 - std::numbers::sqrt2 : 0;
        return static_cast<double>(context_.map->lowestWeight()) / 200 *
               (oracle_.sidesBetween(cell, stop()) - saving * std::min(std::abs(offset.x), std::abs(offset.y)));
    }

    void checkStackStep(const StepExplanation& facts, const Reading& text, const std::vector<Node>& openings) {
        stack_.empty() ? checkPass(facts, text) : checkNeighbours(facts, text);
        text.require(facts.action == (openings.empty() ? Action::BackOut : Action::Enter), "the action");
        if (openings.empty()) {
            text.says("backed out of " + toString(stack_.back().cell));
            text.require(facts.node->number == stack_.back().number && facts.candidates == 0, "the dead end");
            return stack_.pop_back();
        }
        const Node& entered = stack_.emplace_back(openings.front());
        open(entered);
        expansions_[placeOf(entered.cell)].push_back(step_);
        text.says("entered " + toString(entered.cell));
        text.require(facts.node->number == entered.number && facts.reachedStop == (entered.cell == stop()),
                     "the entry");
    }

    void checkPass(const StepExplanation& facts, const Reading& text) {
        text.says("the start");
        if (!is(Algorithm::Ida)) return;
        text.require(about(*facts.bound, bound_ ? lowestCutOff_ : estimate(facts.node->cell)), "the bound");
        if (bound_)
            text.showsRising("rises from # to #", *bound_, lowestCutOff_);
        else
            text.shows("first bound is its h, #", {*facts.bound});
        bound_ = facts.bound;
        lowestCutOff_ = INFINITY;
        passBegan_ = step_;
    }

    void checkNeighbours(const StepExplanation& facts, const Reading& text) {
        const Node& top = stack_.back();
        std::vector<Node> candidates;
        std::vector<Node> cutOff;
        for (const Cell cell : neighboursOf(top.cell)) {
            const double g = top.g + *oracle_.moveCost(top.cell, cell);
            if (const auto before = known_.find(placeOf(cell));
                before != known_.end() &&
                (!bound_ || (about(g, before->second.g) ? before->second.step >= passBegan_ : g > before->second.g)))
                continue;
            const double key = estimate(cell) + (bound_ ? g : 0);
            (bound_ && key > *bound_ && !about(key, *bound_) ? cutOff : candidates)
                .push_back({.cell = cell, .key = key});
        }
        text.require(placesOf(facts.cutOff) == placesOf(cutOff) && facts.candidates == std::ssize(candidates),
                     "the choice");
        text.require(text.count("cut off (\\w+) neighbour", 0) == std::ssize(cutOff), "the count cut off");
        if (!cutOff.empty()) {
            const double lowest = std::ranges::min(cutOff, {}, &Node::key).key;
            lowestCutOff_ = std::min(lowestCutOff_, lowest);
            text.showsRising("bound of #.*with f #", *bound_, lowest);
        }
        if (candidates.empty()) return;
        const double lowest = std::ranges::min(candidates, {}, &Node::key).key;
        const auto tied = [&](const Node& node) { return about(node.key, lowest); };
        text.require(std::ranges::find_if(candidates, tied)->cell == facts.node->cell, "the first of the lowest");
        text.require(text.count("(\\w+) cells tie", 1) == std::ranges::count_if(candidates, tied), "the count of ties");
        text.require(text.count("of the (\\w+) (?:unvisited )?neighbours", 1) == std::ssize(candidates), "the count");
        if (bound_ || candidates.size() > 1) text.shows(bound_ ? "# [=≈] g" : "with h #", {lowest});
    }

    void checkEnding(const StepExplanation& facts, const Reading& text) {
        const auto legs = trace_.legs();
        const bool more = leg_ + 1 < std::ssize(legs) && legs[leg_ + 1].step == step_;
        text.require(facts.nextStop.has_value() == more, "the next stop");
        if (more) text.says(toString(legs[leg_ + 1].goal) + '.');
        text.require(facts.legOutcome.has_value() == (more || step_ == trace_.totalSteps()), "the end");
        if (!facts.legOutcome || !context_.options) return;
        legEnds_[leg_] = {step_, facts.reachedStop ? std::optional(facts.node->key) : std::nullopt};
        const Cell from = *trace_.current(legs[leg_].step + 1);
        const double cost = oracle_.costsFrom(from)[stop().y * trace_.mapSize().width + stop().x];
        if (facts.legOutcome == Outcome::BudgetExhausted) return text.says("gives up");
        text.require(facts.legOutcome == (std::isinf(cost) ? Outcome::Unreachable : Outcome::Found), "the outcome");
        text.says("no path to", std::isinf(cost));
        if (bestMeeting_) text.shows("meeting's cost, #", {cost});
    }

    void checkLines(const StepExplanation& facts, const Reading& text) const {
        const PseudoCode code = pseudoCodeOf(context_);
        const auto lit = [&](Role role) {
            return std::ranges::any_of(facts.lines, [&](int line) { return code[line].role == role; });
        };
        text.require(std::ranges::count(facts.lines, facts.mainLine) == (trace_.totalSteps() > 0), "the main line");
        text.require(lit(Role::Found) == (facts.legOutcome == Outcome::Found) &&
                         lit(Role::NoPath) == (facts.legOutcome == Outcome::Unreachable),
                     "the line that returns");
        text.require(lit(Role::Improve) == (!facts.improved.empty() || !facts.reopened.empty()),
                     "the line that improves");
        text.require((lit(Role::Open) || lit(Role::Pass)) == (step_ > 0 && !facts.opened.empty()),
                     "the line that opens");
        for (const auto& [role, words] : {std::pair{Role::BackOut, "backed out"},
                                          {Role::Meet, "meet at"},
                                          {Role::Raise, "bound rises"},
                                          {Role::Shortcut, "has a line of sight"}})
            text.says(words, lit(role));
    }

    Reason reasonFor(Cell cell, bool sealed) const {
        const Place place = placeOf(cell);
        if (expansions_.contains(place)) return Reason::Expanded;
        if (oracle_.cellCost(cell) == 0)
            return SearchOracle(context_.level, {context_.map->mover().profile}).cellCost(cell) == 0
                       ? Reason::Wall
                       : Reason::TooNarrow;
        if (sealed && !lastOpened_.contains(place)) return Reason::SealedOff;
        if (trace_.truncated()) return Reason::BeyondTrace;
        if (lastOpened_.contains(place)) {
            const Node& node = lastOpened_.at(place);
            return oneSided() && legEnds_.at(trace_.legOf(node)).goalKey == node.key ? Reason::LostTie
                                                                                     : Reason::Waiting;
        }
        if (trace_.lastStep() == 0 && context_.options) return Reason::NoSearch;
        if (firstScans_.contains(place)) return Reason::JumpedOver;
        if (jumps() || !context_.options) return Reason::NotReached;
        bool led = false;
        for (const bool backward : {false, true})
            for (const Cell neighbour : neighboursOf(cell, !backward))
                for (const int step : stepsThatExpand(neighbour, backward)) {
                    led = true;
                    if (std::ranges::none_of(legEnds_, [&](const auto& end) { return end.second.step == step; }))
                        return Reason::PassedOver;
                }
        const auto isExpanded = [&](Cell other) { return !stepsThatExpand(other, false).empty(); };
        return !led && std::ranges::any_of(touching(cell), isExpanded) ? Reason::Barred : Reason::NotReached;
    }

    std::vector<int> stepsThatExpand(Cell cell, bool backward) const {
        const auto found = expansions_.find(placeOf(cell));
        std::vector<int> all = found == expansions_.end() ? std::vector<int>() : found->second;
        std::erase_if(all, [&](int step) { return trace_.isBackward(step) != backward; });
        return all;
    }

    void checkCell(Cell cell, bool sealed) const {
        const CellExplanation answer = explainCell(trace_, context_, cell);
        const Reading text(answer.text);
        const Reason reason = answer.reason;
        reasons_.insert(reason);
        text.require((reason == Reason::CutOff ? Reason::PassedOver : reason) == reasonFor(cell, sealed), "the reason");
        if (reason != Reason::NoSearch) text.says(toString(cell));
        if (answer.step && reason != Reason::BeyondTrace && !text.has("from the beginning"))
            text.require(text.count("step (\\d+)", -1) == answer.step, "the step to go to");

        const bool namesAnOpening =
            reason == Reason::Expanded || reason == Reason::Waiting || reason == Reason::LostTie;
        if (namesAnOpening && !trace_.isStack() && answer.node->parent != cell && context_.options) {
            const StepExplanation then = explainStep(trace_, context_, answer.node->step);
            text.says("a cheaper way to", std::ranges::count(then.opened, cell, &Node::cell) == 0);
        }
        if (reason == Reason::Expanded) {
            const std::vector<int>& steps = expansions_.at(placeOf(cell));
            text.require(answer.step == steps.front() && text.count("expanded (\\w+) times", 1) == std::ssize(steps),
                         "when");
            if (answer.node->parent != cell) text.says(toString(answer.node->parent));
            if (text.has("is under")) {
                const double goalKey = *legEnds_.at(trace_.legOf(*answer.node)).goalKey;
                text.require(answer.node->key < goalKey, "under");
                text.shows("is under [^,]+, #", {goalKey});
            }
        } else if (reason == Reason::Waiting || reason == Reason::LostTie) {
            const Node& node = lastOpened_.at(placeOf(cell));
            text.require(answer.step == node.step && answer.node->number == node.number, "the opening");
            if (reason == Reason::Waiting && oneSided())
                if (const auto goalKey = legEnds_.at(trace_.legOf(node)).goalKey)
                    text.showsFalling("\\. Its [^,]+, #.*is above [^,]+, #", node.key, *goalKey);
        } else if (reason == Reason::JumpedOver) {
            text.require(answer.step == firstScans_.at(placeOf(cell)), "the scan");
            text.says("bends here", std::ranges::any_of(explainStep(trace_, context_, *answer.step).scans,
                                                        [&](const Trace::Scan& scan) {
                                                            return scan.branch && scan.from == cell &&
                                                                   scan.end != Trace::Scan::End::Wall;
                                                        }));
        } else if (reason == Reason::CutOff) {
            text.showsFalling("its f, #.*bound of #", answer.node->key, *trace_.bound(*answer.step - 1));
        } else if (reason == Reason::PassedOver) {
            text.says("preferred " + toString(*trace_.current(*answer.step)));
        }
    }

    struct LegEnd {
        int step = 0;
        std::optional<double> goalKey;
    };

    const Trace& trace_;
    const SearchContext& context_;
    SearchOracle oracle_;
    std::set<Reason>& reasons_;
    int step_ = 0;
    int leg_ = 0;
    std::optional<Cell> announced_;

    // Of this leg.
    std::map<Place, Node> open_;
    std::map<Place, Node> known_;
    std::vector<Node> stack_;
    std::optional<double> bestMeeting_;
    std::optional<double> bound_;
    double lowestCutOff_ = INFINITY;
    int passBegan_ = 0;

    // Of the whole search.
    std::map<Place, std::vector<int>> expansions_;
    std::map<Place, Node> lastOpened_;
    std::map<Place, int> firstScans_;
    std::map<int, LegEnd> legEnds_;
};

TracedSearch traced(const Map& map, const SearchOptions& options, const PathRequest& request, const Mover& mover = {},
                    std::size_t traceBytes = Trace::defaultByteLimit) {
    const SearchMap searched(map, mover);
    Progress progress;
    return SearchComparison(map, searched, request, progress).traceAndTime(options, traceBytes, steadyTime);
}

} // namespace

class ExplanationTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithAReplay_data() { addSearchRows(); }

    void agreesWithAReplay() {
        QFETCH(int, algorithm);
        const int maps = 160 * std::max(1, qEnvironmentVariableIntValue("GRIDWRIGHT_THOROUGH"));
        std::set<Reason> reasons;
        for (int seed = 0; seed < maps; ++seed) {
            Random random(seed);
            const SearchOptions options = randomOptions(random, 200);
            const bool jumps = options.algorithm == Algorithm::Jps || options.algorithm == Algorithm::JpsLandmarks;
            const bool features = seed % 160 >= 100;
            Map map = randomMap(random, features ? 12 : jumps ? 32 : 18, random.chance(jumps ? 0.1 : 0.5));
            if (features) map = withFeatures(random, map);
            const Mover mover = randomMover(random);
            const PathRequest request = randomRequest(random, map, mover);
            const std::size_t bytes = seed % 5 == 4 ? random.between(3000, 9000) : Trace::defaultByteLimit;
            TracedSearch search = traced(map, options, request, mover, bytes);
            try {
                Replay(*search.trace, search.context, reasons).checkAll();
                if (seed % 4 != 0 || search.trace->lastStep() == 0) continue;
                const auto file = writePosthoc(*search.trace, request.start, request.goal, search.path.turns);
                const auto imported = readPosthocJson(file.text, map.grid.size(), Trace::defaultByteLimit);
                search.context.options.reset();
                Replay(*imported->trace, search.context, reasons).checkAll();
            } catch (const Fault& fault) {
                QFAIL(concat("seed ", seed, ", ", describe(options), ": ", fault.text).c_str());
            }
        }
        for (const Reason reason : {Reason::Expanded, Reason::NotReached, Reason::SealedOff, Reason::Wall,
                                    Reason::TooNarrow, Reason::BeyondTrace})
            QVERIFY(reasons.contains(reason));
        const std::map<Algorithm, Reason> ownReasons{
            {Algorithm::AStar, Reason::LostTie},  {Algorithm::Dijkstra, Reason::Waiting},
            {Algorithm::Jps, Reason::JumpedOver}, {Algorithm::JpsLandmarks, Reason::JumpedOver},
            {Algorithm::Ida, Reason::CutOff},     {Algorithm::Recursive, Reason::PassedOver}};
        if (const auto own = ownReasons.find(static_cast<Algorithm>(algorithm)); own != ownReasons.end())
            QVERIFY(reasons.contains(own->second));
    }

    /// Long enough for the trace to keep checkpoints of its open list, and for buckets to hold different keys.
    void agreesOnALongTrace() {
        Random random(1);
        Map map{Grid({80, 80})};
        for (int patches = 0; patches < 300; ++patches)
            map.grid.fill(Rect::at(randomCell(random, map), {3, 3}), patches % 2 == 0 ? mudTerrain : roadTerrain);
        const TracedSearch search = traced(map, {Algorithm::AStar}, {{0, 0}, {79, 79}});
        QVERIFY(search.trace->node({79, 79}, search.trace->lastStep())->number > 5000);
        int step = search.trace->lastStep();
        while (step > 0 && !explainStep(*search.trace, search.context, step).lower)
            --step;
        QVERIFY(step > 0);
        std::set<Reason> reasons;
        try {
            Replay(*search.trace, search.context, reasons).checkAll();
        } catch (const Fault& fault) {
            QFAIL(fault.text.c_str());
        }
    }

    void readsAsPlainSentences() {
        const Map map = mapOf(".....\n..#..\n..#..\n.....");
        const PathRequest request{{0, 2}, {4, 2}};
        const TracedSearch astar = traced(map, {Algorithm::AStar}, request);
        QCOMPARE(explainStep(*astar.trace, astar.context, 2).text,
                 "Took 1,2: the lowest f, 4 = g 1 + h 3. Opened nothing: no neighbour is new, and no open one is "
                 "cheaper from here.");
        QCOMPARE(explainCell(*astar.trace, astar.context, {-1, 2}).text, "-1,2 is outside the map.");

        const TracedSearch jps = traced(map, {Algorithm::Jps}, request);
        const std::vector<ForcedNeighbour> forced = explainStep(*jps.trace, jps.context, 1).forced;
        QVERIFY(std::ranges::count(forced, ForcedNeighbour{{3, 3}, {3, 2}, {2, 2}}) == 1);
    }

    void namesLinksBarriersAndHexDistances() {
        Map map = mapOf("...#...\n...#...");
        map.barriers.add({{0, 0}, {0, 1}});
        map.barriers.add({{1, 1}, {0, 1}, true});
        map.links = Links{{{1, 0}, {5, 0}, 2}};
        map.rules.diagonal = Diagonal::Never;
        const PathRequest request{{0, 0}, {6, 0}};
        const TracedSearch astar = traced(map, {Algorithm::AStar}, request);
        QCOMPARE(explainStep(*astar.trace, astar.context, 1).text,
                 "Took 0,0, the only open cell: f 4 = g 0 + h 4. Its estimate goes by way of the link at 1,0. "
                 "Opened one neighbour. A barrier bars the step to 0,1.");
        QVERIFY(explainStep(*astar.trace, astar.context, 2).text.ends_with("It reached 5,0 through a link."));
        QCOMPARE(explainCell(*astar.trace, astar.context, {0, 1}).reason, Reason::SealedOff);

        map.barriers.remove({1, 1}, {0, 1});
        const TracedSearch open = traced(map, {Algorithm::AStar}, request);
        QCOMPARE(explainCell(*open.trace, open.context, {0, 1}).text,
                 "0,1 was never reached: step 1 expanded its neighbour 0,0, but a barrier bars the step from there.");

        map.shape.kind = Shape::Kind::HexRows;
        const TracedSearch naive = traced(map, {Algorithm::NaiveAStar}, request);
        QVERIFY(Reading(explainStep(*naive.trace, naive.context, 0).text).has("hex distance"));
    }

    void autoIsExplainedAsWhatItChose() {
        Map map{Grid({4, 3})};
        map.grid.fill({1, 0, 2, 2}, mudTerrain);
        const TracedSearch search = traced(map, {.weight = 3}, {{0, 0}, {3, 0}});
        QVERIFY(search.context.options == SearchOptions{Algorithm::AStar});
        QVERIFY(pseudoCodeOf(search.context).data() == algorithmInfo(Algorithm::AStar).pseudoCode.data());
    }

    void titlesNameTheOptionsThatCount() {
        QCOMPARE(titleOf({Algorithm::AStar, Heuristic::Manhattan, 2}), "A* (Manhattan, weight 2)");
        QCOMPARE(titleOf({Algorithm::Dijkstra, Heuristic::Manhattan, 2}), "Dijkstra");
        QCOMPARE(titleOf({.algorithm = Algorithm::Bfs, .smooth = true}), "Breadth-first (smoothed)");
    }
};

GRIDWRIGHT_TEST("explanation_test", ExplanationTest)

} // namespace explanation_test

#include "explanation_test.moc"
