// What a trace shows never contradicts the search: its lists, keys, parents and lines, and the same in an exported
// file.
#include "support/core/search_cases.h"
#include "support/data.h"
#include "support/test_main.h"

#include <gridwright/base/text.h>
#include <gridwright/io/posthoc.h>
#include <gridwright/search/engines/open_list.h>
#include <gridwright/search/lines.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <numbers>
#include <set>

namespace shown_search_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

using Node = Trace::Node;
using Cells = std::vector<Cell>;

constexpr std::size_t unlimited = 1'000'000;

struct Fault {
    std::string text;
};

void require(bool holds, std::string_view what, int step = 0) {
    if (!holds) throw Fault{concat("step ", step, ": ", what)};
}

/// A search rounds to a millionth, and takes the square root of 2 to one part in 10^8.
bool about(double a, double b, double magnitude) {
    return std::abs(a - b) <= 1e-5 + 1e-6 * magnitude;
}

/// Judges one traced query by the written rules and by what the search did next. Each check throws a `Fault`.
class Witness {
public:
    Witness(const Map& map, const Mover& mover, SearchOptions options, const PathRequest& request)
        : oracle_(map, mover), map_(map, mover), options_(options), request_(request), trace_(map.grid.size()) {
        Pathfinder pathfinder(map_, options);
        result_ = pathfinder.find(request, &trace_);
        if (options.algorithm == Algorithm::Auto)
            options_ = {.algorithm = pathfinder.algorithm(), .smooth = options.smooth};
        const SearchOracle oneCell(map, {mover.profile});
        for (int i = 0; i < map.grid.size().area(); ++i)
            if (const double cost = oneCell.cellCost({i % map.grid.size().width, i / map.grid.size().width}); cost > 0)
                lowestCost_ = std::min(lowestCost_, cost);
    }

    const Trace& trace() const { return trace_; }

    void checkAll() const {
        const PathResult untraced = Pathfinder(map_, options_).find(request_);
        require(untraced.waypoints == result_.waypoints, "the timed search finds another path");
        if (trace_.lastStep() == 0) return;
        checkKeys();
        checkTopRows(trace_);
        checkOrder();
        checkTrails(trace_);
        checkPath();
    }

    void checkExport() const {
        const Cells turns = turnsOf(result_.waypoints);
        const std::string text = writePosthoc(trace_, request_.start, request_.goal, turns).text;
        // The keys of `colorsHex`, in Posthoc's client/src/components/renderer/colors.tsx.
        const QStringList coloured{"source", "destination", "updating", "expanding", "generating", "closing", "end"};
        const QJsonArray events = QJsonDocument::fromJson(QByteArray::fromStdString(text))["events"].toArray();
        require(events.size() >= 2 + trace_.lastStep(), "the file lacks steps");
        std::set<qint64> ids;
        for (const QJsonValue event : events) {
            require(coloured.contains(event["type"].toString()), "Posthoc has no colour for an event");
            require(event["pId"].isUndefined() || ids.contains(event["pId"].toInteger()), "a parent is unknown");
            ids.insert(event["id"].toInteger());
        }
        const auto imported = readPosthocJson(text, trace_.mapSize(), Trace::defaultByteLimit);
        require(imported.ok(), "the file does not import");
        require(!result_.found() || turnsOf(imported->path) == turns, "the file has another path");
        checkTopRows(*imported->trace);
        checkTrails(*imported->trace);
    }

private:
    bool is(Algorithm algorithm) const { return options_.algorithm == algorithm; }
    bool jumps() const { return is(Algorithm::Jps) || is(Algorithm::JpsLandmarks); }
    bool depthFirst() const { return is(Algorithm::Recursive) || is(Algorithm::Ida); }

    /// The textbook's heuristics.
    double estimate(Heuristic heuristic, Cell from, Cell to) const {
        const double longer = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
        const double shorter = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
        if (heuristic == Heuristic::Euclidean) return oracle_.distance(from, to);
        if (heuristic == Heuristic::Chebyshev) return longer;
        if (heuristic == Heuristic::Manhattan || map_.shape() != Shape{} ||
            (heuristic == Heuristic::Default && map_.rules().diagonal == Diagonal::Never))
            return oracle_.sidesBetween(from, to);
        return longer + (std::numbers::sqrt2 - 1) * shorter;
    }

    /// With links there is no formula: `checkKeys` asks only that it never overestimates.
    bool estimatesByLinks() const {
        return map_.hasLinks() &&
               (is(Algorithm::Ida) || is(Algorithm::Theta) || is(Algorithm::Bidirectional) ||
                ((is(Algorithm::AStar) || is(Algorithm::Greedy)) && options_.heuristic == Heuristic::Default));
    }

    /// A jump point search's runs as single steps. The others' moves are single already.
    Cells movesOf(const Cells& line) const {
        if (!jumps()) return line;
        Cells cells{line.front()};
        for (const Cell to : line) {
            const Cell run = to - cells.back();
            require(run.x == 0 || run.y == 0 || std::abs(run.x) == std::abs(run.y), "a run leaves the grid's lines");
            while (cells.back() != to)
                cells.push_back(cells.back() + Cell{std::clamp(run.x, -1, 1), std::clamp(run.y, -1, 1)});
        }
        return cells;
    }

    /// The stops that the legs lead to. After one that is out of reach, a partial path aims at its own end.
    Cells targets() const {
        Cells stops = request_.via;
        stops.push_back(request_.goal);
        Cells ends;
        Cell from = request_.start;
        for (const Cell stop : stops) {
            if (stop == from) continue;
            if (oracle_.cellCost(stop) > 0) ends.push_back(stop);
            if (std::isinf(oracle_.costsFrom(from)[stop.y * trace_.mapSize().width + stop.x])) {
                if (!result_.waypoints.empty()) ends.push_back(result_.waypoints.back());
                break;
            }
            from = stop;
        }
        return ends;
    }

    double expectedG(const Node& node, double parentG, Cell start) const {
        if (node.parent == node.cell) return 0;
        if (is(Algorithm::Bfs)) return parentG + 1;
        if (is(Algorithm::NaiveAStar)) return estimate(Heuristic::Manhattan, start, node.cell);
        if (is(Algorithm::Theta) && !oracle_.isLink(node.parent, node.cell)) {
            const double least = parentG + lowestCost_ * oracle_.distance(node.parent, node.cell);
            return map_.uniform() ? least : std::max(least, node.g);
        }
        Cells moves = movesOf(node.bend ? Cells{node.parent, *node.bend, node.cell} : Cells{node.parent, node.cell});
        if (node.backward) std::ranges::reverse(moves);
        return parentG + oracle_.pathCost(moves).value_or(INFINITY);
    }

    double expectedH(const Node& node, Cell start, Cell goal) const {
        const auto to = [&](Cell end, Heuristic heuristic = Heuristic::Default) {
            return lowestCost_ * estimate(heuristic, node.cell, end);
        };
        if (estimatesByLinks()) return node.key - (is(Algorithm::Greedy) ? 0 : node.g);
        switch (options_.algorithm) {
        case Algorithm::Bfs:
        case Algorithm::Dijkstra: return 0;
        case Algorithm::Recursive:
        case Algorithm::NaiveAStar: return estimate(Heuristic::Manhattan, node.cell, goal);
        case Algorithm::AStar: return options_.weight * to(goal, options_.heuristic);
        case Algorithm::Greedy: return to(goal, options_.heuristic);
        case Algorithm::Theta: return to(goal, Heuristic::Euclidean);
        case Algorithm::Bidirectional: return (to(goal) - to(start)) / (node.backward ? -2 : 2);
        case Algorithm::JpsLandmarks: return std::max(to(goal), node.h); // `checkKeys` bounds it from above.
        default: return to(goal);
        }
    }

    void checkKeys() const {
        const Cells goals = targets();
        const Size size = trace_.mapSize();
        const bool bounded = is(Algorithm::JpsLandmarks) || (estimatesByLinks() && !is(Algorithm::Bidirectional));
        const double weight = is(Algorithm::AStar) ? options_.weight : 1;
        std::vector<std::vector<double>> costsToGoal;
        for (const Cell goal : goals)
            costsToGoal.push_back(bounded ? oracle_.costsTo(goal) : std::vector<double>());
        std::map<std::tuple<int, int, bool>, double> gs;
        Cell start;
        int step = 0;
        const auto check = [&](const Node& node) {
            if (node.parent == node.cell && !node.backward) start = node.cell;
            const int leg = trace_.legOf(node);
            const double g = expectedG(node, gs[{node.parent.x, node.parent.y, node.backward}], start);
            const double h = expectedH(node, start, goals.at(leg));
            const double magnitude = node.g + std::abs(node.h) + lowestCost_ * size.width;
            require(about(node.g, g, magnitude), "g is not the parent's and the move's", step);
            require(about(node.h, h, magnitude), "h is not this search's estimate", step);
            require(about(node.key, is(Algorithm::Greedy) || is(Algorithm::Recursive) ? h : g + h, magnitude),
                    "the key is not this search's", step);
            if (bounded && weight > 0)
                require(h <= weight * costsToGoal[leg][node.cell.y * size.width + node.cell.x] + 1e-6 * magnitude,
                        "h overestimates", step);
            if (is(Algorithm::Ida)) require(node.key <= *trace_.bound(step - 1), "f is over the bound", step);
            gs[{node.cell.x, node.cell.y, node.backward}] = node.g;
        };
        trace_.replay([&](int next) { return (step = next) > 0; }, check);
    }

    static void checkTopRows(const Trace& trace) {
        for (int step = 0; step < trace.lastStep(); ++step) {
            const auto list = trace.openList(step, 1);
            require(list.size() == 1, "the list is empty", step);
            const Node& top = list.front();
            const bool leaves = trace.isStack() && !trace.enteredNext(step);
            if (leaves)
                require(trace.state(top.cell, step) == Trace::State::Open && trace.current(step + 1) == top.parent,
                        "the top row is not left next", step);
            else
                require(trace.current(step + 1) == top.cell && trace.isBackward(step + 1) == top.backward,
                        "the top row is not taken next", step);
        }
    }

    /// The top row is right at every step. So the whole list is in the true order if no row ever overtakes another.
    void checkOrder() const {
        const Cells goals = targets();
        const SearchRanking& ranking = trace_.ranking();
        std::vector<Node> before;
        for (int step = 0; step <= trace_.lastStep(); ++step) {
            std::vector<Node> list = trace_.openList(step, unlimited);
            require(std::ssize(list) == trace_.openCount(step) + trace_.enteredNext(step).has_value(), "a wrong count",
                    step);
            if (list.empty()) continue;
            if (depthFirst()) {
                for (std::size_t i = 1; i < list.size(); ++i)
                    require(list[i - 1].parent == list[i].cell, "the stack is not a path", step);
                continue;
            }
            if (is(Algorithm::Bidirectional)) {
                const auto backward = std::ranges::count(list, true, &Node::backward);
                for (int i = 1; i < 2 * std::min(backward, std::ssize(list) - backward); ++i)
                    require(list[i].backward != list[i - 1].backward, "the halves do not take turns", step);
                std::ranges::stable_sort(list, {}, &Node::backward);
            }
            // What comes after the goal is never taken. Its arrival may send there cells of its own bucket.
            const auto goal = ranking.goalWinsTies
                                  ? std::ranges::find(list, goals.at(trace_.legOf(list.front())), &Node::cell)
                                  : list.end();
            for (auto row = list.begin(); goal != list.end() && row != list.end(); ++row)
                require((row < goal) == (row->key < goal->key), "the goal is out of place", step);
            const auto columns = [&](const Node& row) {
                return std::tuple(row.backward, ranking.bucketOf(row.key), -row.number);
            };
            require(std::ranges::is_sorted(list.begin(), goal, {}, columns) &&
                        (goal == list.end() || std::ranges::is_sorted(goal + 1, list.end(), {}, columns)),
                    "the columns do not explain the order", step);
            list.erase(goal, list.end());

            std::map<int, std::size_t> places;
            for (const Node& row : before)
                places.emplace(row.number, places.size());
            std::vector<std::size_t> stayed;
            for (const Node& row : list)
                if (places.contains(row.number)) stayed.push_back(places[row.number]);
            require(std::ranges::is_sorted(stayed), "a row overtook another", step);
            before = std::move(list);
        }
    }

    void checkTrails(const Trace& trace) const {
        for (int step = 1; step <= trace.lastStep(); ++step) {
            const Cells line = trace.trail(step, 5000);
            require(line.front() == trace.current(step) && line.size() < 5000, "the line has wrong ends", step);
            Cells forth = movesOf(line);
            if (!trace_.isBackward(step)) std::ranges::reverse(forth);
            if (is(Algorithm::Theta))
                for (std::size_t i = 1; i < forth.size(); ++i)
                    require(oracle_.isLink(forth[i - 1], forth[i]) || oracle_.isClear(forth[i - 1], forth[i]),
                            "the line clips a wall", step);
            else
                require(oracle_.pathCost(forth).has_value(), "the line is not a legal path", step);
        }
    }

    /// From the cell back to its end, by the parents that hovering shows. In a leg's last step the next leg's ends are
    /// open already, and hide those cells' own.
    Cells shownChain(Cell cell, int step, bool backward, int leg) const {
        Cells line;
        while (line.size() < 5000) {
            auto node = trace_.node(cell, step, backward);
            if (node && trace_.legOf(*node) > leg) {
                const auto own = trace_.ancestry(cell, step, backward, 1);
                node = own.empty() ? std::nullopt : std::optional(own.front());
            }
            if (!node || trace_.legOf(*node) != leg) return {};
            line.push_back(cell);
            if (node->bend) line.push_back(*node->bend);
            if (node->parent == cell) break;
            cell = node->parent;
        }
        return movesOf(line);
    }

    void checkPath() const {
        if (result_.waypoints.empty()) return;
        SearchOptions unsmoothed = options_;
        unsmoothed.smooth = false;
        const Cells path = movesOf(Pathfinder(map_, unsmoothed).find(request_).waypoints);
        auto corner = result_.waypoints.begin();
        for (const Cell cell : path)
            corner += corner != result_.waypoints.end() && *corner == cell;
        require(corner == result_.waypoints.end(), "smoothing leaves the cells of the chain");

        const auto legAt = [&](int step) {
            return trace_.legOf(trace_.ancestry(*trace_.current(step), step, trace_.isBackward(step), 1).front());
        };
        const Cells goals = targets();
        auto from = path.begin();
        for (int step = 1; step <= trace_.lastStep(); ++step) {
            const int leg = legAt(step);
            if (step < trace_.lastStep() && legAt(step + 1) == leg) continue;
            const auto to = std::find(from, path.end(), goals.at(leg));
            if (to == path.end()) continue; // This leg failed, and the path is partial.
            const auto meetsAt = [&](Cells::const_iterator meeting) {
                const Cells forward = shownChain(*meeting, step, false, leg);
                return std::equal(forward.rbegin(), forward.rend(), from, meeting + 1) &&
                       (!is(Algorithm::Bidirectional) ||
                        shownChain(*meeting, step, true, leg) == Cells(meeting, to + 1));
            };
            bool met = meetsAt(to);
            for (auto meeting = from; is(Algorithm::Bidirectional) && meeting != to; ++meeting)
                met = met || meetsAt(meeting);
            require(met, "the path is not the chain of parents", step);
            if (!is(Algorithm::Bidirectional))
                require(std::ranges::equal(movesOf(trace_.trail(step, unlimited)),
                                           Cells(std::reverse_iterator(to + 1), std::reverse_iterator(from))),
                        "the last line is not the path", step);
            from = to;
        }
        require(from + 1 == path.end(), "the path goes on past the legs");
    }

    SearchOracle oracle_;
    SearchMap map_;
    SearchOptions options_;
    PathRequest request_;
    Trace trace_;
    PathResult result_;
    double lowestCost_ = INFINITY;
};

} // namespace

class ShownSearchTest : public QObject {
    Q_OBJECT

private slots:
    void neverContradictsItself_data() { addSearchRows(); }

    void neverContradictsItself() {
        const int maps = 300 * std::max(1, qEnvironmentVariableIntValue("GRIDWRIGHT_THOROUGH"));
        int steps = 0;
        for (int seed = 0; seed < maps; ++seed) {
            Random random(seed);
            const SearchOptions options = randomOptions(random, 400);
            const bool jumps = options.algorithm == Algorithm::Jps || options.algorithm == Algorithm::JpsLandmarks;
            const bool features = seed % 300 >= 200;
            Map map = randomMap(random, jumps ? 48 : 20, !jumps && random.chance(0.5));
            if (features) map = withFeatures(random, map);
            const Mover mover = randomMover(random);
            const PathRequest request = randomRequest(random, map, mover);
            try {
                const Witness witness(map, mover, options, request);
                witness.checkAll();
                if (seed % 2 == 0 && !features) witness.checkExport();
                steps += witness.trace().lastStep();
            } catch (const Fault& fault) {
                QFAIL(concat("seed ", seed, ", ", describe(options), ", ", fault.text).c_str());
            }
        }
        QVERIFY(steps > 3 * maps);
    }

    void eachSearchNamesItsOwnKey() {
        const SearchMap map(mapOf("....\n.##.\n...."));
        const std::vector<std::pair<SearchOptions, std::string_view>> keys{
            {{Algorithm::AStar}, "f"},        {{.algorithm = Algorithm::AStar, .weight = 2}, "g+wh"},
            {{Algorithm::Bfs}, "steps"},      {{Algorithm::Dijkstra}, "g"},
            {{Algorithm::Greedy}, "h"},       {{Algorithm::Bidirectional}, "g+p"},
            {{Algorithm::Recursive}, "h"},    {{Algorithm::Ida}, "f"},
            {{Algorithm::NaiveAStar}, "d+h"}, {{Algorithm::Jps}, "f"},
            {{Algorithm::JpsLandmarks}, "f"}, {{Algorithm::Theta}, "f"}};
        for (const auto& [options, key] : keys) {
            Trace trace(map.bounds().size());
            Pathfinder(map, options).find({{0, 0}, {3, 2}}, &trace);
            QCOMPARE(trace.ranking().key, key);
        }
    }

    /// Also for keys so far ahead that they wait outside the ring.
    void bucketsGiveTheNewestOfTheLowest() {
        Random random(1);
        BucketList list(16);
        list.reset(0);
        std::vector<OpenEntry> model;
        Distance lowest = 0;
        for (int node = 0; node < 20'000; ++node) {
            const Distance key =
                (lowest / 1024 + std::array{1, 2, 63, 64, 65, 66, 200}[random.below(7)]) * 1024 + random.below(32);
            list.push(model.emplace_back(OpenEntry{key, node}));
            while (!model.empty() && random.chance(0.5)) {
                const auto best = std::ranges::min_element(
                    model, {}, [&](OpenEntry entry) { return std::pair(entry.key / 16, -entry.node); });
                QCOMPARE(list.pop(INT64_MAX)->node, best->node);
                lowest = best->key;
                model.erase(best);
            }
        }
    }

    void aDeadEndIsExportedAsClosing() {
        const SearchMap map(mapOf("...#.\n.###.\n....."));
        Trace trace(map.bounds().size());
        const Cells path = turnsOf(Pathfinder(map, {Algorithm::Recursive}).find({{0, 0}, {4, 0}}, &trace).waypoints);
        const std::string text = writePosthoc(trace, {0, 0}, {4, 0}, path).text;
        QStringList closed;
        for (const QJsonValue event : QJsonDocument::fromJson(QByteArray::fromStdString(text))["events"].toArray())
            if (event["type"] == "closing") closed << QString("%1,%2").arg(event["x"].toInt()).arg(event["y"].toInt());
        QCOMPARE(closed, (QStringList{"2,0", "1,0"}));
    }

    void importsTheTracesOfRelease020() {
        const auto imported = readPosthocJson(readBytes(sourcePath("tests/core/search/dead-end-0.2.0.trace.json")),
                                              {5, 3}, Trace::defaultByteLimit);
        QVERIFY(imported.ok());
        QVERIFY(imported->path == (Cells{{0, 0}, {0, 2}, {4, 2}, {4, 0}}));
        QCOMPARE(imported->trace->lastStep(), 11);
    }
};

GRIDWRIGHT_TEST("shown_search_test", ShownSearchTest)

} // namespace shown_search_test

#include "shown_search_test.moc"
