#include "app/cli/search_commands.h"

#include "app/files/disk.h"

#include <gridwright/base/text.h>
#include <gridwright/io/lines.h>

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

/// Reads options into values, and keeps the first complaint.
class OptionReader {
public:
    explicit OptionReader(const Arguments& arguments) : arguments_(arguments) {}

    /// Leaves `value` alone if the option is absent. `parse` returns an optional.
    template <typename T, typename Parse>
    void read(const std::string& name, T& value, const std::string& expected, Parse parse) {
        const auto given = arguments_.find(name);
        if (given == arguments_.end() || !status_) return;
        if (auto parsed = parse(given->second))
            value = *std::move(parsed);
        else
            status_ = Error{concat(name, ": expected ", expected, ", not \"", given->second, '"')};
    }

    template <typename Enum>
    void choice(const std::string& name, Enum& value, std::span<const std::string_view> names) {
        read(name, value, listChoices(names), [&](std::string_view text) { return parseEnum<Enum>(names, text); });
    }

    template <typename Number>
    void number(const std::string& name, Number& value, Number lowest, Number highest) {
        read(name, value, concat("a number from ", lowest, " to ", highest), [&](std::string_view text) {
            const auto number = parseNumber<Number>(text);
            return number && *number >= lowest && *number <= highest ? number : std::nullopt;
        });
    }

    /// `parse` reads one item.
    template <typename T, typename Parse>
    void list(const std::string& name, std::vector<T>& values, const std::string& expected, const char* separators,
              Parse parse) {
        read(name, values, expected, [&](std::string_view text) -> std::optional<std::vector<T>> {
            std::vector<T> items;
            for (const std::string_view field : splitFields(text, separators)) {
                const auto item = parse(field);
                if (!item) return std::nullopt;
                items.push_back(*item);
            }
            return items.empty() ? std::nullopt : std::optional(items);
        });
    }

    /// Reads X,Y or the name of a marker.
    void place(const std::string& name, std::optional<Cell>& cell, const Map& map) {
        const std::string markers = map.markers->empty() ? "" : " or a marker such as " + someNames(*map.markers);
        read(name, cell, "X,Y" + markers, [&](std::string_view text) { return map.locate(text); });
    }

    /// The same for several. Semicolons separate them where a marker's name holds a space.
    void places(const std::string& name, std::vector<Cell>& cells, const Map& map) {
        const auto locate = [&](std::string_view text) { return map.locate(text); };
        const bool whole = arguments_.contains(name) &&
                           std::ranges::all_of(splitFields(arguments_.at(name), ";"),
                                               [&](std::string_view text) { return locate(text).has_value(); });
        list(name, cells, "X,Y or \"X,Y X,Y ...\"", whole ? ";" : " ;", locate);
    }

    /// Reads the name of one of `things`.
    template <typename Thing>
    void named(const std::string& name, Thing& value, const std::vector<Thing>& things) {
        read(name, value, "a name such as " + someNames(things), [&](std::string_view text) {
            const auto found = std::ranges::find(things, text, &Thing::name);
            return found == things.end() ? std::nullopt : std::optional(*found);
        });
    }

    void rules(Rules& rules) {
        choice("--diagonal", rules.diagonal, diagonalNames);
        choice("--step-cost", rules.stepCost, stepCostNames);
    }

    SearchOptions searchOptions() {
        SearchOptions options{.smooth = arguments_.contains("--smooth")};
        choice("--heuristic", options.heuristic, heuristicNames);
        number("--weight", options.weight, 0.0, maxHeuristicWeight);
        number("--budget", options.budget, std::int64_t{1}, maxIdaBudget);
        return options;
    }

    const Status& status() const { return status_; }

private:
    const Arguments& arguments_;
    Status status_;
};

std::vector<Parameter> withSearchParameters(std::vector<Parameter> parameters) {
    parameters.insert(parameters.end(),
                      {{"--diagonal", listChoices(diagonalNames) + "; by default the file's", "RULE"},
                       {"--step-cost", listChoices(stepCostNames) + "; by default the file's", "RULE"},
                       {"--heuristic", "For astar and greedy: " + listChoices(heuristicNames), "NAME"},
                       {"--weight", "What astar multiplies its heuristic by", "NUMBER"},
                       {"--budget", "The expansions after which ida gives up", "N"},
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
    answer.text = table(rows);
    return answer;
}

Result<Answer> path(const Arguments& arguments) {
    if (auto hasMap = checkHoldsMap(QString::fromStdString(arguments.at("FILE"))); !hasMap) return hasMap.error();
    auto scenario = openArgument(arguments);
    if (!scenario) return scenario.error();
    OptionReader reader(arguments);
    SearchOptions options = reader.searchOptions();
    reader.choice("--algorithm", options.algorithm, algorithmNames);
    reader.rules(scenario->map.rules);

    Query query = scenario->paths.queries.front();
    reader.named("--query", query, scenario->paths.queries);
    if (arguments.contains("--from") && arguments.contains("--to")) query.via.clear();
    reader.place("--from", query.start, scenario->map);
    reader.place("--to", query.goal, scenario->map);
    reader.places("--via", query.via, scenario->map);
    query.partial |= arguments.contains("--partial");
    Mover mover = scenario->paths.moverOf(query);
    std::vector<Profile> profiles = scenario->paths.profiles;
    profiles.emplace_back();
    reader.named("--profile", mover.profile, profiles);
    reader.number("--size", mover.size, 1, maxAgentSize);
    if (!reader.status()) return reader.status().error();

    const QString file = QString::fromStdString(arguments.at("FILE"));
    const auto request = query.request();
    if (!request)
        return inFile(file, {concat("it marks no ", query.start ? "goal: give --to" : "start: give --from", " X,Y")});
    if (auto checked = checkQuery(query, scenario->paths, scenario->map.grid.bounds()); !checked)
        return inFile(file, checked.error());

    const SearchMap map(scenario->map, mover);
    Pathfinder pathfinder(map, options);
    const PathResult& result = pathfinder.find(*request);
    if (result.outcome == Outcome::Refused) return inFile(file, {concat(describe(options), ": ", result.reason)});
    return describePath(result, options, map);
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
    const auto mapping = mappingArgument(arguments);
    if (!mapping) return mapping.error();
    auto opened =
        openScen(file, mapPath == arguments.end() ? QString() : QString::fromStdString(mapPath->second), *mapping);
    if (!opened) return opened.error();
    showNotes(opened->scenario.map.source->path, opened->notes);
    OptionReader reader(arguments);
    SearchOptions options = reader.searchOptions();
    std::vector<Algorithm> algorithms{Algorithm::Auto};
    reader.list("--algorithm", algorithms, listChoices(algorithmNames), ",",
                [](std::string_view name) { return parseEnum<Algorithm>(algorithmNames, name); });
    reader.rules(opened->scenario.map.rules);
    int passes = 1;
    reader.number("--repeat", passes, 1, 1'000'000);
    if (!reader.status()) return reader.status().error();

    Answer answer{Json::array()};
    std::vector<std::vector<std::string>> rows{{"algorithm", "queries", "mismatches", "mean_us", "prepare_ms"}};
    std::string mismatches;
    for (const Algorithm algorithm : algorithms) {
        options.algorithm = algorithm;
        Progress progress;
        auto running = std::async(std::launch::async, [&] {
            return runBenchmark(opened->scenario.map, {}, options, opened->scen.queries, passes, progress);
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
    return {
        "path", "Find a path",
        withSearchParameters({{"FILE", "Any file that the editor opens"},
                              {"--from", "The start, or a marker's name; by default the query's", "X,Y"},
                              {"--to", "The goal, or a marker's name; by default the query's", "X,Y"},
                              {"--via", "Waypoints or markers, separated by spaces or semicolons", "X,Y"},
                              {"--query", "Which of the file's queries; by default the first", "NAME"},
                              {"--algorithm", listChoices(algorithmNames), "NAME"},
                              {"--profile", "A movement profile, such as walk, swim, fly, jump or straight", "NAME"},
                              {"--size", "The agent's width in cells", "N"},
                              {"--partial", "If the goal cannot be reached, go as near as possible", ""}}),
        path};
}

Command benchCommand() {
    return {"bench", "Time searches on a Moving AI scenario, and check their lengths",
            withSearchParameters({{"FILE", "A .scen file"},
                                  {"--map", "Its map; by default the one beside it", "FILE"},
                                  {"--algorithm", "Any of " + listChoices(algorithmNames), "A[,B]"},
                                  {"--repeat", "Report the best of this many passes", "N"}}),
            bench};
}

} // namespace gridwright::cli
