// The commands that find paths and ranges.
#include "app/cli/command.h"
#include "app/files/disk.h"
#include "widgets/platform/thread_time.h"

#include <gridwright/io/lines.h>
#include <gridwright/search/range.h>

#include <future>

namespace gridwright::cli {
namespace {

using Json = nlohmann::ordered_json;

template <typename Thing>
std::string someNames(const std::vector<Thing>& things) {
    std::vector<std::string_view> names;
    for (const Thing& thing : std::span(things).first(std::min<std::size_t>(things.size(), 10)))
        names.push_back(thing.name);
    return listChoices(names);
}

Error badOption(const Arguments& arguments, const std::string& name, const std::string& expected) {
    return {concat(name, ": ", expectedButGot(expected, arguments.at(name)))};
}

/// Reads the name of one of the file's `things`, and leaves `value` alone if the option was left out.
template <typename Thing>
Status readNamed(const Arguments& arguments, const std::string& name, Thing& value, const std::vector<Thing>& things) {
    if (!arguments.contains(name)) return {};
    const auto found = std::ranges::find(things, arguments.at(name), &Thing::name);
    if (found == things.end()) return badOption(arguments, name, "a name such as " + someNames(things));
    value = *found;
    return {};
}

/// Empty unless each of the fields is X,Y or the name of a marker.
std::vector<Cell> locateAll(const Map& map, std::string_view list, std::string_view separators) {
    std::vector<Cell> cells;
    for (const std::string_view field : splitFields(list, separators)) {
        const auto cell = map.locate(field);
        if (!cell) return {};
        cells.push_back(*cell);
    }
    return cells;
}

/// The scenario's query, with what the options change.
Result<Query> queryArgument(const Arguments& arguments, const Scenario& scenario) {
    const Map& map = scenario.map;
    Query query = scenario.paths.queries.front();
    if (auto read = readNamed(arguments, "--query", query, scenario.paths.queries); !read) return read.error();
    if (arguments.contains("--from") && arguments.contains("--to")) query.via.clear();
    const std::string markers = map.markers->empty() ? "" : " or a marker such as " + someNames(*map.markers);
    for (const auto& [name, end] : {std::pair{"--from", &query.start}, {"--to", &query.goal}}) {
        if (!arguments.contains(name)) continue;
        *end = map.locate(arguments.at(name));
        if (!*end) return badOption(arguments, name, "X,Y" + markers);
    }
    if (arguments.contains("--via")) {
        query.via = locateAll(map, arguments.at("--via"), ";"); // First without spaces, which a marker's name may hold.
        if (query.via.empty()) query.via = locateAll(map, arguments.at("--via"), " ;");
        if (query.via.empty()) return badOption(arguments, "--via", "X,Y or \"X,Y X,Y ...\"");
    }
    query.partial |= arguments.contains("--partial");
    return query;
}

/// The query's mover, with what the options change.
Result<Mover> moverArgument(const Arguments& arguments, const Paths& paths, const Query& query) {
    Mover mover = paths.moverOf(query);
    std::vector<Profile> profiles = paths.profiles;
    profiles.emplace_back();
    if (auto read = readNamed(arguments, "--profile", mover.profile, profiles); !read) return read.error();
    readNumber(arguments, "--size", mover.size);
    return mover;
}

std::vector<Parameter> withMoverParameters(std::vector<Parameter> parameters) {
    parameters.insert(parameters.end(),
                      {{"--query", "Which of the file's queries; by default the first", "NAME"},
                       {"--profile", "A movement profile, such as walk, swim, fly, jump or straight", "NAME"},
                       {"--size", "The agent's width in cells", "N", numberBetween(1, maxAgentSize)}});
    return parameters;
}

void readRules(const Arguments& arguments, Rules& rules) {
    readChoice(arguments, "--diagonal", rules.diagonal, diagonalNames);
    readChoice(arguments, "--step-cost", rules.stepCost, stepCostNames);
}

std::vector<Parameter> withRuleParameters(std::vector<Parameter> parameters) {
    parameters.insert(
        parameters.end(),
        {{"--diagonal", listChoices(diagonalNames) + "; by default the file's", "RULE", oneOf(diagonalNames)},
         {"--step-cost", listChoices(stepCostNames) + "; by default the file's", "RULE", oneOf(stepCostNames)}});
    return parameters;
}

/// Reads the options that `withSearchParameters` adds.
SearchOptions readSearchOptions(const Arguments& arguments, Rules& rules) {
    readRules(arguments, rules);
    SearchOptions options{.smooth = arguments.contains("--smooth")};
    readChoice(arguments, "--heuristic", options.heuristic, heuristicNames);
    readNumber(arguments, "--weight", options.weight);
    readNumber(arguments, "--budget", options.budget);
    return options;
}

std::string checkAlgorithmList(const std::string& list) {
    const auto names = splitFields(list, ",");
    const auto isKnown = [](std::string_view name) { return parseEnum<Algorithm>(algorithmNames, name).has_value(); };
    return !names.empty() && std::ranges::all_of(names, isKnown) ? ""
                                                                 : expectedButGot(listChoices(algorithmNames), list);
}

std::vector<Parameter> withSearchParameters(std::vector<Parameter> parameters) {
    parameters = withRuleParameters(std::move(parameters));
    parameters.insert(
        parameters.end(),
        {{"--heuristic", "For astar and greedy: " + listChoices(heuristicNames), "NAME", oneOf(heuristicNames)},
         {"--weight", "What astar multiplies its heuristic by", "NUMBER", numberBetween(0.0, maxHeuristicWeight)},
         {"--budget", "The expansions after which ida gives up", "N", numberBetween(std::int64_t{1}, maxIdaBudget)},
         {"--smooth", "Pull the path taut", ""}});
    return withMapParameters(std::move(parameters));
}

Answer describePath(const PathResult& result, const SearchOptions& options, const SearchMap& map) {
    const std::vector<Cell> cells = cellsOf(result, map);
    const std::string_view inexact = inexactness(options, map);
    Answer answer{{{"found", result.found()},
                   {"cost", cells.empty() ? Json() : Json(result.cost)},
                   {"expanded", result.expanded},
                   {"reason", result.reason},
                   {"partial", result.outcome == Outcome::Partial},
                   {"algorithm", describe(options)},
                   {"exact", inexact.empty()}},
                  {},
                  result.found() ? 0 : 1};
    Json& path = answer.json["path"] = Json::array();
    std::string listed;
    for (const Cell cell : cells) {
        path.push_back(Json::array_t{cell.x, cell.y});
        listed.append(listed.empty() ? "" : " ").append(toString(cell));
    }
    std::vector<std::vector<std::string>> rows{
        {"algorithm", concat(describe(options), inexact.empty() ? "" : concat(" (", inexact, ')'))},
        {"found", result.found() ? "yes" : concat("no: ", result.reason)},
        {"expanded", concat(result.expanded)}};
    if (!cells.empty())
        rows.insert(rows.end(),
                    {{"cost", fixed(result.cost, 4)}, {"steps", concat(cells.size() - 1)}, {"path", listed}});
    Json& links = answer.json["links"] = Json::array();
    for (std::size_t i = 1; i < cells.size(); ++i) {
        if (!map.linkBetween(cells[i - 1], cells[i])) continue;
        links.push_back(i - 1);
        rows.push_back({"link", concat(toString(cells[i - 1]), " to ", toString(cells[i]))});
    }
    answer.text = table(rows);
    return answer;
}

Result<Answer> path(const Arguments& arguments) {
    if (auto hasMap = checkHoldsMap(QString::fromStdString(arguments.at("FILE"))); !hasMap) return hasMap.error();
    auto scenario = openArgument(arguments);
    if (!scenario) return scenario.error();
    SearchOptions options = readSearchOptions(arguments, scenario->map.rules);
    readChoice(arguments, "--algorithm", options.algorithm, algorithmNames);
    const auto query = queryArgument(arguments, *scenario);
    if (!query) return query.error();
    const auto mover = moverArgument(arguments, scenario->paths, *query);
    if (!mover) return mover.error();

    const QString file = QString::fromStdString(arguments.at("FILE"));
    const auto request = query->request();
    if (!request)
        return inFile(file, {concat("it marks no ", query->start ? "goal: give --to" : "start: give --from", " X,Y")});
    if (auto checked = checkQuery(*query, scenario->paths, scenario->map.grid.bounds()); !checked)
        return inFile(file, checked.error());

    const SearchMap map(scenario->map, *mover);
    Pathfinder pathfinder(map, options);
    const PathResult& result = pathfinder.find(*request);
    if (result.outcome == Outcome::Refused) return inFile(file, {concat(describe(options), ": ", result.reason)});
    return describePath(result, options, map);
}

/// The text has a line for each cost.
Answer describeRange(const std::vector<CellInRange>& reached) {
    Answer answer{{{"cells", Json::array()}}};
    Json& cells = answer.json["cells"];
    std::vector<std::vector<std::string>> rows{{"cost", concat("cells (", reached.size(), ')')}};
    for (const CellInRange& one : reached) {
        cells.push_back(Json::array_t{one.cell.x, one.cell.y, one.cost});
        if (std::string cost = fixed(one.cost, 4); cost != rows.back().front())
            rows.push_back({std::move(cost), toString(one.cell)});
        else
            rows.back().back().append(" ").append(toString(one.cell));
    }
    answer.text = table(rows);
    return answer;
}

Result<Answer> range(const Arguments& arguments) {
    if (!arguments.contains("--cost")) return Error{"--cost is required"};
    const QString file = QString::fromStdString(arguments.at("FILE"));
    if (auto hasMap = checkHoldsMap(file); !hasMap) return hasMap.error();
    auto scenario = openArgument(arguments);
    if (!scenario) return scenario.error();
    readRules(arguments, scenario->map.rules);
    const auto query = queryArgument(arguments, *scenario);
    if (!query) return query.error();
    const auto mover = moverArgument(arguments, scenario->paths, *query);
    if (!mover) return mover.error();
    if (!query->start) return inFile(file, {"it marks no start: give --from X,Y"});
    const Cell start = *query->start;
    if (const Grid& grid = scenario->map.grid; !grid.bounds().contains(start))
        return inFile(file, {concat("--from: ", toString(start), " is outside the ", toString(grid.size()), " map")});

    double cost = 0;
    readNumber(arguments, "--cost", cost);
    Progress unwatched;
    const auto reached = rangeFrom(SearchMap(scenario->map, *mover), start, cost, unwatched);
    if (!reached.empty()) return describeRange(reached);
    const std::string_view reason = explain(Outcome::StartBlocked);
    return Answer{{{"cells", Json::array()}, {"reason", reason}}, concat("no cells: ", reason, '\n'), 1};
}

/// Lists the first few, so that a file for the wrong map does not flood the terminal.
std::string describeMismatches(const BenchmarkReport& report, const Scen& scen) {
    constexpr int listed = 10;
    std::string text;
    int count = 0;
    for (std::size_t i = 0; i < report.answers.size() && count < listed; ++i) {
        const BenchmarkAnswer& answer = report.answers[i];
        if (!answer.mismatch) continue;
        const BenchmarkQuery& query = scen.queries[i];
        text += concat(describe(report.options), ", line ", scen.lines[i], ": ", toString(query.start), " to ",
                       toString(query.goal), " should cost ", query.optimum, ", but ",
                       answer.outcome == Outcome::Found ? "costs " + fixed(answer.cost, 4)
                                                        : std::string(explain(answer.outcome)),
                       '\n');
        ++count;
    }
    if (report.mismatches > count) text += concat("and ", report.mismatches - count, " more\n");
    return text;
}

Result<Answer> bench(const Arguments& arguments) {
    const auto mapPath = arguments.find("--map");
    const QString file = QString::fromStdString(arguments.at("FILE"));
    auto opened = openScen(file, mapPath == arguments.end() ? QString() : QString::fromStdString(mapPath->second),
                           mappingArgument(arguments));
    if (!opened) return opened.error();
    showNotes(opened->scenario.map.source->path, opened->notes);
    SearchOptions options = readSearchOptions(arguments, opened->scenario.map.rules);
    const std::string algorithms = arguments.contains("--algorithm") ? arguments.at("--algorithm") : "auto";
    int passes = 1;
    readNumber(arguments, "--repeat", passes);

    Answer answer{Json::array()};
    std::vector<std::vector<std::string>> rows{{"algorithm", "queries", "mismatches", "mean_us", "prepare_ms"}};
    std::string mismatches;
    for (const std::string_view name : splitFields(algorithms, ",")) {
        const Algorithm algorithm = options.algorithm = *parseEnum<Algorithm>(algorithmNames, name);
        Progress progress;
        auto running = std::async(std::launch::async, [&] {
            return runBenchmark(opened->scenario.map, {}, options, opened->scen.queries, passes, progress, threadTime);
        });
        while (running.wait_for(std::chrono::milliseconds(200)) == std::future_status::timeout)
            showProgress(concat(nameOf(algorithm), ' ', fixed(100 * std::max(0.0, progress.fraction()), 0), '%'));
        const auto report = running.get();
        if (!report) return inFile(file, report.error());

        answer.json.push_back({{"algorithm", nameOf(algorithm)},
                               {"queries", report->answers.size()},
                               {"mismatches", report->mismatches},
                               {"mean_us", report->meanMicroseconds},
                               {"prepare_ms", report->prepareMilliseconds}});
        rows.push_back({describe(options), concat(report->answers.size()), concat(report->mismatches),
                        fixed(report->meanMicroseconds, 3), fixed(report->prepareMilliseconds, 2)});
        mismatches += describeMismatches(*report, opened->scen);
    }
    answer.text = table(rows) + mismatches;
    answer.status = mismatches.empty() ? 0 : 1;
    return answer;
}

} // namespace

Command pathCommand() {
    return {"path", "Find a path",
            withSearchParameters(
                withMoverParameters({{"FILE", "Any file that the editor opens"},
                                     {"--from", "The start, or a marker's name; by default the query's", "X,Y"},
                                     {"--to", "The goal, or a marker's name; by default the query's", "X,Y"},
                                     {"--via", "Waypoints or markers, separated by spaces or semicolons", "X,Y"},
                                     {"--algorithm", listChoices(algorithmNames), "NAME", oneOf(algorithmNames)},
                                     {"--partial", "If the goal cannot be reached, go as near as possible", ""}})),
            path};
}

Command rangeCommand() {
    constexpr double mostCost = 1e12;
    return {"range", "List the cells that can be reached within a cost",
            withMapParameters(withRuleParameters(withMoverParameters(
                {{"FILE", "Any file that the editor opens"},
                 {"--from", "The start, or a marker's name; by default the query's", "X,Y"},
                 {"--cost", "The most that a path may cost; required", "NUMBER", numberBetween(0.0, mostCost)}}))),
            range};
}

Command benchCommand() {
    return {
        "bench", "Time searches on a Moving AI scenario, and check their lengths",
        withSearchParameters({{"FILE", "A .scen file"},
                              {"--map", "Its map; by default the one beside it", "FILE"},
                              {"--algorithm", "Any of " + listChoices(algorithmNames), "A[,B]", checkAlgorithmList},
                              {"--repeat", "Report the best of this many passes", "N", numberBetween(1, 1'000'000)}}),
        bench};
}

} // namespace gridwright::cli
