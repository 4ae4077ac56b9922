#include <gridwright/io/movingai.h>

#include <gridwright/base/text.h>
#include <gridwright/io/lines.h>

#include <cmath>

namespace gridwright {
namespace {

/// The format's own terrains beyond floor and wall. Their ids are their letters, so they survive a round trip.
const Terrains& extraTerrains() {
    static const Terrains extras{{'T', "tree", 0x4f7355, blockedCost},
                                 {'S', "swamp", 0xcfd8b4, unitCost},
                                 {'W', "deep water", 0x3f7396, blockedCost}};
    return extras;
}

/// Zero for a letter that the format does not have.
PerTerrain<TerrainId> terrainsByLetter() {
    PerTerrain<TerrainId> terrains{};
    terrains['.'] = terrains['G'] = floorTerrain;
    terrains['@'] = terrains['O'] = wallTerrain;
    for (const Terrain& extra : extraTerrains())
        terrains[extra.id] = extra.id;
    for (int letter = 'A'; letter <= 'Z'; ++letter)
        terrains[letter - 'A' + 'a'] = terrains[letter];
    return terrains;
}

/// Reads up to the line "map". Lines that are no keyword, such as a title, are passed over.
Result<Size> readHeader(Lines& lines) {
    std::optional<std::int64_t> width;
    std::optional<std::int64_t> height;
    while (const auto line = lines.next()) {
        const auto words = splitFields(line->substr(0, 100), " \t:=,;");
        if (words.size() == 1 && equalIgnoringCase(words[0], "map") && width && height) {
            if (auto checked = checkMapSize(*width, *height); !checked) return lines.error(checked.error().message);
            return Size{static_cast<int>(*width), static_cast<int>(*height)};
        }
        if (words.size() != 2) continue;
        for (const auto& [name, value] : {std::pair{"width", &width}, {"height", &height}}) {
            if (!equalIgnoringCase(words[0], name)) continue;
            *value = parseNumber<std::int64_t>(words[1]);
            if (!*value) return lines.error(concat("the ", name, " must be a whole number, not \"", words[1], '"'));
        }
    }
    return Error{concat("not a Moving AI map: the header has no \"",
                        !height  ? "height"
                        : !width ? "width"
                                 : "map",
                        "\" line")};
}

constexpr std::size_t numbersAfterName = 7;

/// A spreadsheet may have saved the file, with semicolons, quotes and decimal commas.
std::vector<std::string_view> scenFields(std::string_view line) {
    std::vector<std::string_view> fields;
    for (const char* separators : {"\t\"", ";\"", " \t\"", ",\""})
        if (fields = splitFields(line, separators); fields.size() >= numbersAfterName + 2) break;
    return fields;
}

Status readScenRow(const std::vector<std::string_view>& fields, const Lines& lines, Scen& scen) {
    constexpr std::array names{"map width", "map height", "start x", "start y", "goal x", "goal y"};
    if (fields.size() < numbersAfterName + 2)
        return lines.error("expected 9 fields: bucket, map, width, height, start x and y, goal x and y, length");
    // Counting from the end lets the map's name hold spaces.
    const auto numbers = std::span(fields).last(numbersAfterName);
    std::array<int, names.size()> values{};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::size_t point = numbers[i].find_last_not_of('0');
        const bool zeroFraction =
            point != std::string_view::npos && (numbers[i][point] == '.' || numbers[i][point] == ',');
        const auto value = parseNumber<int>(zeroFraction ? numbers[i].substr(0, point) : numbers[i]);
        if (!value) return lines.error(concat("the ", names[i], " must be a whole number, not \"", numbers[i], '"'));
        values[i] = *value;
    }
    std::string digits(numbers.back());
    std::ranges::replace(digits, ',', '.');
    const auto length = parseNumber<double>(digits);
    if (!length || !std::isfinite(*length) || *length < 0)
        return lines.error(concat("the length must be a number, 0 or more, not \"", numbers.back(), '"'));

    const std::string_view name(fields[1].begin(), fields[fields.size() - numbersAfterName - 1].end());
    if (scen.queries.empty()) {
        scen.mapName = name;
        scen.mapSize = {values[0], values[1]};
    } else if (!equalIgnoringCase(name, scen.mapName)) {
        return lines.error(concat("this row is for ", name, ", but earlier ones are for ", scen.mapName,
                                  "; keep one map's rows in a file"));
    }
    scen.lines.push_back(lines.number());
    scen.queries.push_back({{values[2], values[3]}, {values[4], values[5]}, *length});
    return {};
}

} // namespace

Result<Map> readMovingAiMap(std::string_view text) {
    Lines lines(text);
    const auto size = readHeader(lines);
    if (!size) return size.error();

    const auto terrains = terrainsByLetter();
    Map map{Grid(*size)};
    std::vector<TerrainId> cells(size->width);
    int y = 0;
    while (const auto line = lines.next()) {
        const std::string_view row = trimmed(*line);
        if (row.empty()) continue;
        if (y == size->height) return lines.error(concat("more rows than the header's height of ", size->height));
        if (row.size() != cells.size())
            return lines.error(concat("this row has ", row.size(), " cells, but the header's width is ", size->width));
        std::ranges::transform(row, cells.begin(), [&](unsigned char letter) { return terrains[letter]; });
        if (const auto stray = std::ranges::find(cells, 0); stray != cells.end())
            return lines.error("expected one of . G S @ O T W", static_cast<int>(stray - cells.begin()) + 1);
        map.grid.writeRow({0, y++}, cells);
    }
    if (y < size->height) return lines.error(concat("the file ends after ", y, " of ", size->height, " rows"));

    const auto counts = map.grid.census(map.grid.bounds());
    for (const Terrain& extra : extraTerrains())
        if (counts[extra.id] > 0) map.terrains.push_back(extra);
    return map;
}

Export writeMovingAiMap(const Scenario& scenario) {
    Export result{.losses = lossesBeyondTheMap(scenario)};
    const Terrains plain = defaultTerrains();
    PerTerrain<char> letters{};
    for (const Terrain& terrain : scenario.map.terrainsInUse()) {
        const bool native = std::ranges::count(extraTerrains(), terrain) > 0;
        letters[terrain.id] = native ? static_cast<char>(terrain.id) : terrain.blocked() ? '@' : '.';
        if (!native && terrain != plain[0] && terrain != plain[1])
            result.losses.push_back(concat("the terrain ", terrain.name, " (", costToString(terrain.cost),
                                           "), which becomes ", terrain.blocked() ? "wall" : "floor"));
    }
    const Query& query = scenario.paths.queries.front();
    if (query.start || query.goal) result.losses.emplace_back("the start and the goal");

    const Size size = scenario.map.grid.size();
    result.bytes = concat("type octile\nheight ", size.height, "\nwidth ", size.width, "\nmap\n",
                          rowsAsLines(scenario.map.grid, letters));
    return result;
}

Result<Scen> readScen(std::string_view text) {
    Scen scen;
    Lines lines(text);
    while (const auto line = lines.next()) {
        const auto fields = scenFields(*line);
        if (splitFields(*line, " \t,;\"").empty()) continue;
        // The version, a title and column names hold few numbers. A damaged first row holds many, and is not skipped.
        const auto isNumber = [](std::string_view word) { return parseNumber<double>(word).has_value(); };
        if (scen.queries.empty() && std::ranges::count_if(splitFields(*line, " \t,;\""), isNumber) < 4) continue;
        if (auto read = readScenRow(fields, lines, scen); !read) return read.error();
    }
    if (scen.queries.empty()) return Error{"not a Moving AI scenario: it has no queries"};
    return scen;
}

Result<Scenario> scenarioFromScen(const Scen& scen, Map map) {
    const Rect bounds = map.grid.bounds();
    // Some published files swap the width and the height.
    if (scen.mapSize != bounds.size() && scen.mapSize != Size{bounds.height, bounds.width})
        return Error{concat("the queries are for a map of ", toString(scen.mapSize), ", but the map is ",
                            toString(bounds.size())),
                     scen.lines.front()};
    Scenario scenario{.map = std::move(map)};
    auto& queries = scenario.paths.queries;
    queries.clear();
    for (const BenchmarkQuery& row : scen.queries) {
        for (const Cell cell : {row.start, row.goal})
            if (!bounds.contains(cell))
                return Error{concat(toString(cell), " is outside the ", toString(bounds.size()), " map"),
                             scen.lines[queries.size()]};
        const auto number = static_cast<std::uint32_t>(queries.size() + 1);
        queries.push_back({{number}, concat("query ", number), row.start, row.goal});
        if (row.optimum > 0) queries.back().expected = row.optimum;
    }
    return scenario;
}

} // namespace gridwright
