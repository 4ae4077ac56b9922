// Why a cell was expanded, or why it never was.
#include <gridwright/base/text.h>
#include <gridwright/search/regions.h>
#include <gridwright/search/wording.h>

namespace gridwright {
namespace {

class CellReader {
public:
    CellReader(const Trace& trace, const SearchContext& context, Cell cell)
        : trace_(trace), context_(context), map_(*context.map), cell_(cell), name_(toString(cell)) {}

    CellExplanation read() const {
        if (!map_.bounds().contains(cell_)) return {name_ + " is outside the map.", Reason::NoSearch};
        if (const std::vector<Node> nodes = expansionsOf(cell_); !nodes.empty()) return expanded(nodes);
        const auto opened = trace_.node(cell_, trace_.lastStep());
        if (!opened && !map_.isFree(cell_)) return blocked();
        if (!opened && isSealedOff())
            return {concat(name_, " is sealed off: no path leads to it from the start."), Reason::SealedOff};
        if (trace_.truncated())
            return {concat(name_, " had not been expanded when the recording filled up, at step ", trace_.lastStep(),
                           " of ", trace_.totalSteps(), '.'),
                    Reason::BeyondTrace, opened ? std::optional(opened->step) : std::nullopt, opened};
        if (opened) return waiting(*opened);
        if (!context_.options) return {concat("The trace never opens ", name_, '.'), Reason::NotReached};
        if (trace_.lastStep() == 0) return {explainStep(trace_, context_, 0).text, Reason::NoSearch};
        return context_.runs(Algorithm::Jps) || context_.runs(Algorithm::JpsLandmarks) ? jumpedOver() : neverOpened();
    }

private:
    using Node = Trace::Node;
    using Reason = CellExplanation::Reason;
    using Figures = wording::Figures;

    /// Labelling the regions of a larger map would hold up a click.
    static constexpr std::int64_t mostCellsToLabel = 2048 * 2048;

    int stepThatExpands(const Node& node) const { return trace_.isStack() ? node.step : node.until; }

    /// The openings that led to an expansion, the earliest first.
    std::vector<Node> expansionsOf(Cell cell) const {
        std::vector<Node> nodes;
        for (const bool backward : {false, true})
            for (auto node = trace_.node(cell, trace_.lastStep(), backward); node; node = trace_.earlier(*node))
                if (trace_.isStack() ||
                    (node->until != Trace::never && node->until > node->step && trace_.current(node->until) == cell &&
                     trace_.isBackward(node->until) == backward))
                    nodes.push_back(*node);
        std::ranges::sort(nodes, {}, [&](const Node& node) { return stepThatExpands(node); });
        return nodes;
    }

    int lastStepOf(int leg) const {
        return leg + 1 < std::ssize(trace_.legs()) ? trace_.legs()[leg + 1].step : trace_.lastStep();
    }

    std::string_view keyName() const {
        return context_.runs(Algorithm::Bfs) ? "number of steps" : trace_.ranking().key;
    }

    /// What the key of a leg's goal is.
    std::string_view goalKeyName() const {
        const SearchRanking& ranking = trace_.ranking();
        const bool isCost = ranking.g == "g" && ranking.key != ranking.h && !context_.options->smooth &&
                            refusal(*context_.options, map_).empty();
        return !isCost ? "the goal's" : trace_.legs().size() == 1 ? "the path's cost" : "this leg's cost";
    }

    /// Whether the node is a cheaper way to a cell that its search had opened before.
    bool improves(const Node& node) const {
        const auto earlier = node.step > 0 ? trace_.node(node.cell, node.step - 1, node.backward) : std::nullopt;
        return earlier && trace_.legOf(*earlier) == trace_.legOf(node);
    }

    CellExplanation expanded(const std::vector<Node>& nodes) const {
        const Node& node = nodes.front();
        const StepExplanation facts = explainStep(trace_, context_, stepThatExpands(node));
        const StepExplanation end = explainStep(trace_, context_, lastStepOf(facts.leg));
        const auto compose = [&](Figures& figures) {
            std::string text = wording::choiceText(trace_, context_, facts, concat("step ", facts.step), figures);
            if (trace_.isStack()) return text;
            if (node.parent == node.cell)
                text += " It was open from the beginning.";
            else
                text += concat(" Step ", node.step,
                               improves(node) ? " had found a cheaper way to it, with " : " had opened it, with ",
                               toString(node.parent), " as its parent.");
            if (end.reachedStop && node.key < end.node->key - wording::keyTolerance) {
                figures.tellApart(node.key, end.node->key);
                text += concat(" Its ", keyName(), " is under ", goalKeyName(), ", ", figures(end.node->key),
                               ", so the search could not end without it.");
            }
            return text;
        };
        std::string text = Figures::write(compose);
        if (nodes.size() > 1)
            text += concat(" It was expanded ", wording::counted(nodes.size(), "time"),
                           trace_.truncated() ? " before the recording stopped." : " in all.");
        return {text, Reason::Expanded, facts.step, node};
    }

    CellExplanation blocked() const {
        const Terrain& terrain = context_.level.terrainAt(cell_);
        const Mover& mover = map_.mover();
        const auto isGround = [&](Cell cell) {
            return map_.bounds().contains(cell) && mover.profile.costOf(context_.level.terrainAt(cell)) != blockedCost;
        };
        if (std::ranges::all_of(footprintOf(map_.shape(), cell_, mover.size), isGround))
            return {concat(name_, " is too narrow: the mover is ", mover.size,
                           " cells wide, and would stand astride a barrier there."),
                    Reason::TooNarrow};
        if (isGround(cell_))
            return {concat(name_, " is too narrow: the mover is ", mover.size, " cells wide, and does not fit there."),
                    Reason::TooNarrow};
        return {terrain.blocked()
                    ? concat(name_, " is a wall, and a search never opens one.")
                    : concat("This mover cannot enter the terrain at ", name_, ", so to it that is a wall."),
                Reason::Wall};
    }

    bool isSealedOff() const {
        const Cell start = context_.request.start;
        if (!map_.isFree(start) || map_.bounds().size().area() > mostCellsToLabel) return false;
        Progress unused;
        const auto regions = Regions::of(map_, unused);
        return !regions->reaches(start, cell_);
    }

    CellExplanation waiting(const Node& node) const {
        const SearchRanking& ranking = trace_.ranking();
        const StepExplanation end = explainStep(trace_, context_, lastStepOf(trace_.legOf(node)));
        const bool tied = end.reachedStop && node.key <= end.node->key + wording::keyTolerance;
        const auto compose = [&](Figures& figures) {
            const std::string text =
                concat(node.parent == node.cell
                           ? name_ + " was open from the beginning"
                           : concat("Step ", node.step, improves(node) ? " found a cheaper way to " : " opened ", name_,
                                    " from ", toString(node.parent)),
                       ", but it was still waiting when step ", end.step);
            const std::string key = figures.key(ranking, node);
            if (!end.reachedStop)
                return concat(text, " ended the search, with ", ranking.key, ' ', key, '.',
                              end.meeting && end.legOutcome == Outcome::Found ? ' ' + wording::meetingText(end) : "");
            figures.tellApart(node.key, end.node->key);
            return concat(text, " took ", wording::stopName(trace_, context_, end.leg), ". Its ", keyName(), ", ", key,
                          tied ? ", ties with " : ", is above ", goalKeyName(),
                          !tied                  ? ", " + figures(end.node->key)
                          : ranking.goalWinsTies ? ", and the goal wins a tie"
                                                 : ", and the newest wins a tie",
                          '.');
        };
        return {Figures::write(compose), tied ? Reason::LostTie : Reason::Waiting, node.step, node};
    }

    CellExplanation jumpedOver() const {
        const bool scans = context_.runs(Algorithm::Jps);
        const auto scan = trace_.firstScanOver(cell_);
        if (!scan)
            return {concat(name_, " was never opened: no ", scans ? "scan" : "jump", " came this way."),
                    Reason::NotReached};
        for (const Trace::Scan& side : explainStep(trace_, context_, scan->step).scans)
            if (side.branch && side.from == cell_ && side.end != Trace::Scan::End::Wall)
                return {concat("Step ", scan->step, " scanned over ", name_, ", and a side scan from it found ",
                               toString(side.to), ". Textbooks open ", name_,
                               " for that. This search saves the step: it takes the way to ", toString(side.to),
                               " as one jump that bends here."),
                        Reason::JumpedOver, scan->step};
        return {scans ? concat("Step ", scan->step, " scanned over ", name_, ", going ",
                               wording::compassPoint(scan->to - scan->from), " from ", toString(scan->from),
                               ". No wall forces that scan to turn there, so the cell was never opened.")
                      : concat("Step ", scan->step, " jumped over ", name_, ", from ", toString(scan->from), " to ",
                               toString(scan->to), ". Only the end of a jump is opened."),
                Reason::JumpedOver, scan->step};
    }

    /// A best-first search opens every neighbour of a cell that it expands, unless its leg ends there.
    CellExplanation neverOpened() const {
        std::optional<Node> last;
        std::optional<int> lookedAt;
        for (const bool backward : {false, true}) {
            const auto look = [&](SearchMap::Index /*other*/, Cell offset, Distance /*move*/) {
                for (const Node& node : expansionsOf(cell_ + offset)) {
                    if (node.backward != backward) continue;
                    last = node;
                    if (const int step = stepThatExpands(node); step < lastStepOf(trace_.legOf(node)))
                        lookedAt = std::max(lookedAt.value_or(0), step + 1);
                }
            };
            backward ? map_.forEachMove(map_.indexOf(cell_), look) : map_.forEachMoveInto(map_.indexOf(cell_), look);
        }
        if (lookedAt) return turnedDown(explainStep(trace_, context_, *lookedAt));
        if (!last) return outOfReach();
        return {concat(name_, " was never reached: step ", stepThatExpands(*last), " ended the search at ",
                       map_.linkBetween(last->cell, cell_) ? "the other end of its link, " : "its neighbour ",
                       toString(last->cell), '.'),
                Reason::NotReached, stepThatExpands(*last)};
    }

    CellExplanation outOfReach() const {
        for (Moves sides = map_.shape().sides(cell_); sides != 0;) {
            const Cell other = cell_ + steps[takeFirst(sides)];
            if (!map_.isFree(other)) continue;
            for (const Node& node : expansionsOf(other))
                if (!node.backward)
                    return {concat(name_, " was never reached: step ", stepThatExpands(node),
                                   " expanded its neighbour ", toString(other),
                                   ", but a barrier bars the step from there."),
                            Reason::Barred, stepThatExpands(node)};
        }
        return {concat(name_, " was never reached: none of the cells that lead to it was expanded."),
                Reason::NotReached};
    }

    CellExplanation turnedDown(const StepExplanation& facts) const {
        const auto cut = std::ranges::find(facts.cutOff, cell_, &Node::cell);
        if (cut == facts.cutOff.end())
            return {concat("Step ", facts.step, " could have entered ", name_, " from ", toString(facts.node->parent),
                           ", but preferred ", toString(facts.node->cell), ", whose ", trace_.ranking().key,
                           " is no higher. The search ended before it came back."),
                    Reason::PassedOver, facts.step};
        const auto compose = [&](Figures& figures) {
            figures.tellApart(cut->key, *facts.bound);
            return concat("Step ", facts.step, " cut off ", name_, ". From ", toString(cut->parent), " its f, ",
                          figures.key(trace_.ranking(), *cut), ", is over the bound of ", figures(*facts.bound), '.');
        };
        return {Figures::write(compose), Reason::CutOff, facts.step, *cut};
    }

    const Trace& trace_;
    const SearchContext& context_;
    const SearchMap& map_;
    Cell cell_;
    std::string name_;
};

} // namespace

CellExplanation explainCell(const Trace& trace, const SearchContext& context, Cell cell) {
    return CellReader(trace, context, cell).read();
}

} // namespace gridwright
