#include <gridwright/search/wording.h>

#include <gridwright/base/text.h>

namespace gridwright::wording {
namespace {

using Action = StepExplanation::Action;
using Order = SearchRanking::Order;

std::string inWords(std::size_t count) {
    constexpr std::array words{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"};
    return count < words.size() ? words[count] : concat(count);
}

/// "a, b and c".
std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i)
        text += concat(i == 0 ? "" : i + 1 == items.size() ? " and " : ", ", items[i]);
    return text;
}

/// One or two cells by name, and more by their number: a longer list would be a thicket of commas.
std::string named(const std::vector<Cell>& cells, std::string_view noun) {
    if (cells.size() > 2) return counted(cells.size(), noun);
    std::vector<std::string> names;
    names.reserve(cells.size());
    for (const Cell cell : cells)
        names.push_back(toString(cell));
    return listed(names);
}

std::string named(const std::vector<Trace::Node>& nodes, std::string_view noun) {
    std::vector<Cell> cells(nodes.size());
    std::ranges::transform(nodes, cells.begin(), &Trace::Node::cell);
    return named(cells, noun);
}

std::string_view sideName(bool backward) {
    return backward ? "the goal's side" : "the start's side";
}

/// Adds a sentence to a text, with its capital and its full stop.
template <typename... Parts>
void say(std::string& text, const Parts&... parts) {
    std::string sentence = concat(parts...);
    if (sentence.front() >= 'a' && sentence.front() <= 'z') sentence.front() -= 'a' - 'A';
    text += concat(text.empty() ? "" : " ", sentence, '.');
}

class StepWriter {
public:
    StepWriter(const Trace& trace, const SearchContext& context, const StepExplanation& facts, Figures& figures)
        : trace_(trace), ranking_(trace.ranking()), context_(context), facts_(facts), figures_(figures) {}

    std::string whole() {
        if (facts_.action == Action::Begin) {
            sayBeginning();
        } else {
            choice("");
            if (facts_.action == Action::Take && !facts_.reachedStop) sayExpansion();
            sayLinksAndBarriers();
            if (!facts_.cutOff.empty()) sayCutOff();
            if (facts_.meeting) sayMeeting();
            if (facts_.legOutcome) sayEnding();
        }
        if (facts_.truncated)
            say(text_, "the recording is full, and stops here. The search went on to step ", trace_.totalSteps());
        return text_;
    }

    std::string choice(std::string_view subject) {
        if (facts_.action == Action::Take) sayTaking(subject);
        if (facts_.action == Action::Enter) sayEntering(subject);
        if (facts_.action == Action::BackOut) sayBackingOut();
        if (facts_.estimateVia)
            say(text_, "its estimate goes by way of the link ",
                facts_.estimateVia == node().cell ? "there" : "at " + toString(*facts_.estimateVia));
        return text_;
    }

private:
    const Trace::Node& node() const { return *facts_.node; }
    std::string cell() const { return toString(node().cell); }
    std::string key() { return figures_.key(ranking_, node()); }
    bool jumps() const { return context_.runs(Algorithm::Jps) || context_.runs(Algorithm::JpsLandmarks); }

    std::string rule() const {
        if (context_.runs(Algorithm::Bfs)) return "the fewest steps from the start, whatever they cost";
        return concat("the lowest ", ranksBySum(ranking_) ? concat(ranking_.key, ": ") : "", ranking_.meaning);
    }

    void sayBeginning() {
        if (trace_.totalSteps() == 0 && context_.options) return sayWhyNoSearch();
        const std::string start = named(facts_.opened, "cell");
        switch (ranking_.order) {
        case Order::LowestKey:
            say(text_, "only the start, ", start, ", is open");
            say(text_, "each step takes the open cell with ", rule());
            break;
        case Order::BothEnds:
            say(text_, "two searches set out, from ", start, ", and take turns");
            say(text_, "each takes its open cell with ", rule());
            break;
        case Order::Stack:
            say(text_, "the stack is empty");
            say(text_, "from the start, the search goes on to the neighbour with ", rule());
            say(text_, "it backs out of a cell when it can go no further",
                context_.runs(Algorithm::Ida) ? " within a bound, which rises with each pass" : "");
            break;
        case Order::Recorded:
            say(text_, "another solver recorded this trace, which says what it did, but not why");
            if (!facts_.opened.empty()) say(text_, "it begins by opening ", start);
            return;
        }
        if (!refusal(*context_.options, *context_.map).empty())
            say(text_, "it cannot weigh terrain, so here it takes every free cell to cost 1");
    }

    void sayWhyNoSearch() {
        constexpr std::string_view lead = "there was nothing to search: ";
        if (context_.outcome == Outcome::Refused)
            say(text_, "the search did not run: ", refusal(*context_.options, *context_.map));
        else if (context_.outcome != Outcome::Found && context_.outcome != Outcome::Partial)
            say(text_, lead, explain(context_.outcome));
        else if (context_.map->mover().profile.gait == Gait::Straight)
            say(text_, lead, "this mover only follows its line of sight");
        else
            say(text_, lead, "the start is ",
                context_.outcome == Outcome::Found ? "the goal" : "as near as it can get");
    }

    void sayTaking(std::string_view subject) {
        const bool twoSides = trace_.hasBackwardHalf();
        const std::string_view side = sideName(node().backward);
        const std::string took = subject.empty()
                                     ? concat(twoSides ? side : "", twoSides ? " took " : "took ", cell())
                                     : concat(subject, " took ", cell(), twoSides ? " for " : "", twoSides ? side : "");
        const std::string_view whose = twoSides ? "its" : "the";
        const bool bySteps = context_.runs(Algorithm::Bfs);
        if (facts_.lower) {
            figures_.tellApart(node().key, facts_.lower->key);
            say(text_, took, ", with ", ranking_.key, ' ', key(), ", though ", toString(facts_.lower->cell),
                " has only ", figures_(facts_.lower->key));
            if (ranking_.usesBuckets())
                say(text_, "for speed, keys this close share a bucket, and the newest in it comes first");
        } else if (facts_.candidates == 0) {
            say(text_, took, " again, though it was not open");
        } else if (facts_.candidates == 1) {
            say(text_, took, ", ", whose, " only open cell: ", bySteps ? "steps =" : ranking_.key, ' ', key());
        } else {
            say(text_, took, ": ", whose, bySteps ? " fewest " : " lowest ", ranking_.key, ", ", key());
            const bool asGoal = facts_.reachedStop && ranking_.goalWinsTies;
            if (facts_.ties > 1)
                say(text_, counted(facts_.ties, "cell"), " tie",
                    !context_.options ? ""
                    : asGoal          ? ", and the goal wins"
                                      : ", and the newest wins");
        }
    }

    void sayEntering(std::string_view subject) {
        const std::string entered = concat(subject, subject.empty() ? "entered " : " entered ", cell());
        const std::string from = toString(node().parent);
        if (node().parent == node().cell) {
            if (facts_.earlierBound) {
                figures_.tellApart(*facts_.earlierBound, *facts_.bound);
                say(text_, "the bound rises from ", figures_(*facts_.earlierBound), " to ", figures_(*facts_.bound),
                    ", the lowest f that the last pass cut off");
                say(text_, entered, ", the start, for a new pass");
            } else {
                say(text_, entered, ", the start");
                if (facts_.bound) say(text_, "the first bound is its h, ", figures_(*facts_.bound));
            }
            return;
        }
        if (facts_.bound) {
            figures_.tellApart(node().key, *facts_.bound);
            const std::string within = concat(" left within the bound of ", figures_(*facts_.bound));
            if (facts_.candidates == 1)
                say(text_, entered, ", the only neighbour of ", from, within, ": f ", key());
            else
                say(text_, entered, ": of the ", counted(facts_.candidates, "neighbour"), " of ", from, within,
                    ", it has the lowest f, ", key());
        } else if (facts_.candidates == 1) {
            say(text_, entered, ", the only unvisited neighbour of ", from);
        } else {
            say(text_, entered, ": of the ", counted(facts_.candidates, "unvisited neighbour"), " of ", from,
                ", it is closest to ", stopName(trace_, context_, facts_.leg), ", with h ", key());
        }
        if (facts_.ties > 1)
            say(text_, counted(facts_.ties, "cell"), " tie, and the first in reading order wins",
                context_.map->leaps() ? ", with steps before leaps" : "",
                context_.map->hasLinks() ? ", and links last" : "");
    }

    void sayBackingOut() {
        const bool start = node().parent == node().cell;
        say(text_, "backed out of ", cell(), start ? ", the start" : " to " + toString(node().parent), ": ",
            !facts_.bound           ? "it has no unvisited neighbour left"
            : facts_.cutOff.empty() ? "each of its neighbours has been reached at least as cheaply"
                                    : concat("each neighbour is over the bound of ", figures_(*facts_.bound),
                                             ", or has been reached at least as cheaply"));
    }

    void sayCutOff() {
        const double lowest = std::ranges::min(facts_.cutOff, {}, &Trace::Node::key).key;
        figures_.tellApart(lowest, *facts_.bound);
        say(text_, "cut off ", counted(facts_.cutOff.size(), "neighbour"), ", with f ", figures_(lowest),
            facts_.cutOff.size() > 1 ? " or more" : "");
    }

    void sayExpansion() {
        if (context_.runs(Algorithm::Jps)) sayScans();
        if (context_.runs(Algorithm::JpsLandmarks)) sayJumps();

        const std::string_view noun = jumps() ? "jump point" : context_.options ? "neighbour" : "cell";
        std::vector<std::string> deeds;
        if (!facts_.opened.empty())
            deeds.push_back("opened " + (jumps() ? named(facts_.opened, noun) : counted(facts_.opened.size(), noun)));
        if (!facts_.improved.empty())
            deeds.push_back((context_.options ? "found a cheaper way to " : "updated ") + named(facts_.improved, noun));
        if (!facts_.reopened.empty())
            deeds.push_back("reopened " + named(facts_.reopened, noun) + (context_.options ? " by a cheaper way" : ""));
        if (deeds.size() == 2)
            say(text_, deeds[0], ", and ", deeds[1]);
        else if (!deeds.empty())
            say(text_, listed(deeds));
        else
            sayNothingOpened();

        if (context_.runs(Algorithm::Jps)) sayWhyJumpPoint();
        if (const auto& cells = facts_.shortcuts; !cells.empty())
            say(text_, "its parent, ", toString(node().parent), ", has a line of sight to ", named(cells, "neighbour"),
                ", and so becomes ", cells.size() == 1 ? "that cell's" : "their", " parent");
        if (!facts_.ignored.empty())
            say(text_, "it ignored a cheaper way to ", named(facts_.ignored, "neighbour"),
                ", as it never reopens a cell that it has taken");
    }

    void sayLinksAndBarriers() {
        if (const auto& cells = facts_.linked; !cells.empty())
            say(text_, "it reached ", named(cells, "cell"), cells.size() == 1 ? " through a link" : " through links");
        if (const auto& cells = facts_.barred; !cells.empty())
            say(text_, cells.size() == 1 ? "a barrier bars the step " : "barriers bar the steps ",
                node().backward ? "from " : "to ", named(cells, "neighbour"));
    }

    void sayNothingOpened() {
        const auto finds = [](const Trace::Scan& scan) { return scan.end != Trace::Scan::End::Wall; };
        if (!context_.options)
            say(text_, "opened nothing");
        else if (context_.runs(Algorithm::Bfs) || context_.runs(Algorithm::NaiveAStar))
            say(text_, "opened nothing: no neighbour is new");
        else if (!jumps())
            say(text_, "opened nothing: no neighbour is new, and no open one is cheaper from here");
        else if (std::ranges::any_of(facts_.scans, finds))
            say(text_, "opened nothing: what it found has been reached at least as cheaply");
        else if (!facts_.scans.empty())
            say(text_, "opened nothing: every scan ran into a wall or the map's edge");
    }

    void sayScans() {
        std::vector<Cell> walls;
        std::vector<Cell> turns;
        for (const ForcedNeighbour& forced : facts_.forced) {
            if (forced.jumpPoint != node().cell) continue;
            if (walls.empty() || walls.back() != forced.wall) walls.push_back(forced.wall);
            turns.push_back(forced.cell);
        }
        if (!walls.empty())
            say(text_, walls.size() == 1 ? "the wall at " : "the walls at ", named(walls, "cell"),
                walls.size() == 1 ? " forces" : " force", " it to try ", named(turns, "neighbour"));

        std::vector<std::string> ways;
        for (const Trace::Scan& scan : facts_.scans)
            if (!scan.branch) ways.emplace_back(compassPoint(scan.to - scan.from));
        if (ways.empty()) return say(text_, "it has no way onward to scan");
        const std::size_t branches = facts_.scans.size() - ways.size();
        say(text_, "scanned ", ways.size() > 3 ? "in " + counted(ways.size(), "direction") : listed(ways),
            branches == 0 ? "" : concat(", with ", counted(branches, "side scan"), " on the way"));
        if (std::ranges::count(facts_.scans, Trace::Scan::End::Goal, &Trace::Scan::end) > 0)
            say(text_, "a scan found ", stopName(trace_, context_, facts_.leg));
    }

    void sayWhyJumpPoint() {
        for (const Trace::Node& opened : facts_.opened) {
            const auto isItsOwn = [&](const ForcedNeighbour& forced) {
                return forced.jumpPoint == opened.cell && manhattan(forced.cell - forced.wall) == 1;
            };
            // A wall may force two neighbours. The one beside it is the easier to see.
            if (const auto forced = std::ranges::find_if(facts_.forced, isItsOwn); forced != facts_.forced.end())
                return say(text_, "a scan stopped at ", toString(opened.cell), " because the wall at ",
                           toString(forced->wall), " makes ", toString(forced->cell), " a forced neighbour");
        }
    }

    void sayJumps() {
        const auto read = std::ranges::count(facts_.scans, Trace::Scan::End::JumpPoint, &Trace::Scan::end);
        if (read > 0) say(text_, "read ", counted(read, "jump"), " from its table");
        if (read < std::ssize(facts_.scans)) say(text_, stopName(trace_, context_, facts_.leg), " is one jump away");
        if (facts_.scans.empty())
            say(text_, "its table has no jump ", node().parent == node().cell ? "that can lead to the goal" : "onward");
    }

    void sayMeeting() {
        const Trace::Meeting& meeting = *facts_.meeting;
        if (meeting.step == facts_.step) {
            const bool first = meeting.step == trace_.legs()[facts_.leg].step + 1 || !trace_.meeting(meeting.step - 1);
            say(text_, "the sides meet at ", toString(meeting.cell), first ? "" : ", for a cheaper path");
        }
        if (facts_.legOutcome != Outcome::Cancelled) text_ += ' ' + meetingText(facts_);
    }

    void sayEnding() {
        const Outcome outcome = *facts_.legOutcome;
        if (!context_.options)
            return say(text_, "the trace ends here, ",
                       outcome == Outcome::Found ? "with a path" : "with no path that is valid on this map");
        const std::string_view stop = stopName(trace_, context_, facts_.leg);
        if (facts_.reachedStop)
            say(text_, cell(), " is ", stop, ", so ",
                trace_.isStack() ? "the stack is the path" : "its chain of parents is the path");
        else if (outcome == Outcome::Found)
            say(text_, "the path leads through ", toString(facts_.meeting->cell));
        else if (outcome == Outcome::Unreachable)
            say(text_, whatRanOut(), ", so there is no path to ", stop);
        else if (outcome == Outcome::BudgetExhausted)
            say(text_, "its budget of ", counted(context_.options->budget, "expansion"),
                " is spent, so it gives up, though there may be a path");
        else
            say(text_, "the search was cancelled here");

        if (facts_.nextStop)
            say(text_, "a new search begins, for ", stopName(trace_, context_, facts_.leg + 1), ", ",
                toString(*facts_.nextStop));
        else if (context_.outcome == Outcome::Partial)
            say(text_, "the path is partial: it ends as near as it can get");
        else if (context_.outcome != outcome)
            say(text_, "it can go no further: ", explain(context_.outcome));
    }

    std::string whatRanOut() const {
        if (ranking_.order == Order::BothEnds)
            return concat(sideName(facts_.lowestKeys[0].has_value()), " has no open cell left");
        if (facts_.bound) return "this pass cut nothing off";
        return trace_.isStack() ? "the stack is empty" : "no open cell is left";
    }

    const Trace& trace_;
    const SearchRanking& ranking_;
    const SearchContext& context_;
    const StepExplanation& facts_;
    Figures& figures_;
    std::string text_;
};

} // namespace

std::string Figures::write(const std::function<std::string(Figures&)>& compose) {
    constexpr double finestScale = 1e7; // Enough for two keys that are `keyTolerance` apart.
    for (Figures figures;; figures.scale_ *= 10) {
        figures.clear_ = true;
        std::string text = compose(figures);
        if (figures.clear_ || figures.scale_ == finestScale) return text;
    }
}

std::string Figures::operator()(double value) {
    if (!(std::abs(value) < 1e15)) return concat(value); // Only an imported trace has such numbers.
    tellApart(value, 0);
    std::array<char, 32> digits;
    const double rounded = scaled(value) / scale_ + 0.0; // The addition turns -0 into 0.
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), rounded, std::chars_format::fixed).ptr};
}

void Figures::tellApart(double a, double b) {
    if ((std::abs(a - b) > keyTolerance) != (scaled(a) != scaled(b))) clear_ = false;
}

std::string Figures::sum(double total, std::string_view firstName, double first, std::string_view secondName) {
    const double rest = total - first;
    const bool addsUp = scaled(first) + scaled(rest) == scaled(total);
    const std::string second = (*this)(rest);
    return concat((*this)(total), addsUp ? " = " : " ≈ ", firstName, firstName.empty() ? "" : " ", (*this)(first),
                  " + ", secondName, secondName.empty() ? "" : " ", rest < 0 ? concat('(', second, ')') : second);
}

std::string Figures::key(const SearchRanking& ranking, const Trace::Node& node) {
    // An imported trace may have any f. The trace keeps h as a float.
    const bool addsUp = std::abs(node.key - node.g - node.h) <= 1e-6 * (1 + std::abs(node.h));
    return ranksBySum(ranking) && addsUp ? sum(node.key, ranking.g, node.g, ranking.h) : (*this)(node.key);
}

bool ranksBySum(const SearchRanking& ranking) {
    return ranking.key != ranking.g && ranking.key != ranking.h;
}

std::string counted(std::size_t count, std::string_view noun) {
    return concat(inWords(count), ' ', noun, count == 1 ? "" : "s");
}

std::string_view compassPoint(Cell offset) {
    constexpr std::array points{"north-west", "north",      "north-east", "west",
                                "east",       "south-west", "south",      "south-east"};
    return points[directionOf(offset)];
}

std::string_view stopName(const Trace& trace, const SearchContext& context, int leg) {
    const PathRequest& request = context.request;
    const Cell stop = trace.legs()[leg].goal;
    const bool waypoint = std::ranges::find(request.via, stop) != request.via.end();
    if (stop == request.goal && (!waypoint || leg + 1 == std::ssize(trace.legs()))) return "the goal";
    return waypoint ? "the waypoint" : "the nearest cell within reach";
}

std::string stepText(const Trace& trace, const SearchContext& context, const StepExplanation& facts) {
    return Figures::write([&](Figures& figures) { return StepWriter(trace, context, facts, figures).whole(); });
}

std::string choiceText(const Trace& trace, const SearchContext& context, const StepExplanation& facts,
                       std::string_view subject, Figures& figures) {
    return StepWriter(trace, context, facts, figures).choice(subject);
}

std::string meetingText(const StepExplanation& facts) {
    const std::optional<double> forward = facts.lowestKeys[0];
    const std::optional<double> backward = facts.lowestKeys[1];
    const double best = facts.meeting->cost;
    return Figures::write([&](Figures& figures) {
        std::string text;
        if (!forward || !backward) {
            say(text, sideName(forward.has_value()),
                " has no open cell left, so nothing can beat the best meeting's cost, ", figures(best));
            return text;
        }
        const double total = *forward + *backward;
        figures.tellApart(total, best);
        const bool goesOn = total < best - keyTolerance;
        say(text, "the sides' lowest keys add up to ", figures.sum(total, "", *forward, ""),
            goesOn ? ", under" : ", no less than", " the best meeting's cost, ", figures(best),
            goesOn ? ", so a cheaper path may still exist" : ", so no path can be cheaper");
        return text;
    });
}

} // namespace gridwright::wording
