#include <gridwright/io/text_grid.h>

#include <gridwright/base/text.h>
#include <gridwright/io/lines.h>

#include <set>

namespace gridwright {
namespace {

constexpr std::string_view alphabet = ". #@%23456789SGsg";
constexpr std::string_view separators = "\t,;";

struct Row {
    int line = 0;
    std::string_view text;
};

/// A title is mostly words. A row with a typo is not, so it gets an error and is never dropped.
bool isTitle(std::string_view line) {
    std::set<char> foreign;
    std::size_t foreignCount = 0;
    std::size_t gridCount = 0;
    for (const char c : line.substr(0, 200)) {
        if (c == ' ' || separators.find(c) != std::string_view::npos) continue;
        if (alphabet.find(c) != std::string_view::npos) {
            ++gridCount;
            continue;
        }
        ++foreignCount;
        if (c < '0' || c > '9') foreign.insert(c);
    }
    return foreign.size() >= 2 && foreignCount >= gridCount;
}

/// The lines from the first row to the last.
Result<std::vector<Row>> findRows(std::string_view text) {
    std::vector<Row> rows;
    Lines lines(text);
    while (const auto line = lines.next()) {
        const bool empty = line->find_first_not_of(separators) == std::string_view::npos;
        if (isTitle(*line) && std::ranges::all_of(rows, [](const Row& row) { return trimmed(row.text).empty(); }))
            rows.clear();
        else if (!empty || (!rows.empty() && !rows.back().text.empty()))
            rows.push_back({lines.number(), empty ? "" : *line});
        if (rows.size() > std::size_t{2} * maxMapSide)
            return lines.error(concat("too many rows: the limit is ", maxMapSide));
    }
    if (!rows.empty() && rows.back().text.empty()) rows.pop_back();
    return rows;
}

/// Where dots are the floor, spaces round a row mean nothing. Elsewhere they are cells, which an editor may have
/// stripped from the ends of the lines.
bool spacesAreCells(const std::vector<Row>& rows) {
    const auto holds = [&](char c) {
        return std::ranges::any_of(rows,
                                   [c](const Row& row) { return trimmed(row.text).find(c) != std::string_view::npos; });
    };
    const auto sameLength = [&](const Row& row) {
        return trimmed(row.text).empty() || trimmed(row.text).size() == trimmed(rows.front().text).size();
    };
    if (std::ranges::any_of(separators, holds)) return false;
    if (holds(' ')) return true;
    if (!holds('.'))
        return std::ranges::any_of(rows, [](const Row& row) { return row.text.find(' ') != std::string_view::npos; });
    const auto sameRawLength = [&](const Row& row) { return row.text.size() == rows.front().text.size(); };
    return !std::ranges::all_of(rows, sameLength) && std::ranges::all_of(rows, sameRawLength);
}

/// Gives every row the same width, with a character a cell.
Result<std::vector<std::string>> rowCells(std::vector<Row>& rows) {
    const bool spaces = spacesAreCells(rows);
    const bool walledIn = std::ranges::all_of(
        rows, [](const Row& row) { return row.text.find_first_of("#@%") == 0 || row.text.empty(); });
    for (const Row& row : rows)
        if (spaces && !walledIn && row.text.empty())
            return Error{"an empty line could be a row of floor or nothing: fill it with dots, or delete it", row.line};
    std::erase_if(rows, [&](const Row& row) { return (spaces ? row.text : trimmed(row.text)).empty(); });

    std::vector<std::string> cells;
    std::size_t width = 0;
    for (const Row& row : rows) {
        std::string& line = cells.emplace_back(row.text);
        if (!spaces) std::erase_if(line, [](char c) { return c == ' ' || c == '\t' || c == ',' || c == ';'; });
        if (!spaces && line.size() != cells.front().size())
            return Error{concat("this row has ", line.size(), " cells, but the first has ", cells.front().size()),
                         row.line};
        width = std::max(width, line.size());
    }
    if (auto checked = checkMapSize(static_cast<std::int64_t>(width), std::ssize(cells)); !checked)
        return checked.error();
    for (std::string& line : cells)
        line.resize(width, ' ');
    return cells;
}

} // namespace

Terrain costTerrain(int cost) {
    return {static_cast<TerrainId>('0' + cost), concat("cost ", cost),
            static_cast<Colour>(0xe6d8bf - (cost - 2) * 0x0c1013), cost * unitCost};
}

Result<Scenario> readTextGrid(std::string_view text) {
    auto rows = findRows(text);
    if (!rows) return rows.error();
    const auto cells = rowCells(*rows);
    if (!cells) return cells.error();

    PerTerrain<TerrainId> terrains{};
    terrains['.'] = terrains[' '] = floorTerrain;
    terrains['#'] = terrains['@'] = terrains['%'] = wallTerrain;
    for (TerrainId digit = '2'; digit <= '9'; ++digit)
        terrains[digit] = digit;

    const Size size{static_cast<int>(cells->front().size()), static_cast<int>(cells->size())};
    Scenario scenario{.map = {Grid(size)}};
    Query& query = scenario.paths.queries.front();
    std::vector<TerrainId> row(size.width);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const auto letter = static_cast<unsigned char>((*cells)[y][x]);
            row[x] = terrains[letter];
            if (row[x] != 0) continue;
            const bool isStart = letter == 'S' || letter == 's';
            if (!isStart && letter != 'G' && letter != 'g')
                return Error{"expected . or a space (floor), # @ or % (wall), 2 to 9 (a cost), S or G", (*rows)[y].line,
                             x + 1};
            auto& end = isStart ? query.start : query.goal;
            if (end)
                return Error{concat("a second ", isStart ? "start" : "goal", "; the first is at ", toString(*end)),
                             (*rows)[y].line, x + 1};
            end = Cell{x, y};
            row[x] = floorTerrain;
        }
        scenario.map.grid.writeRow({0, y}, row);
    }
    const auto counts = scenario.map.grid.census(scenario.map.grid.bounds());
    for (int cost = 2; cost <= 9; ++cost)
        if (counts['0' + cost] > 0) scenario.map.terrains.push_back(costTerrain(cost));
    return scenario;
}

Export writeTextGrid(const Scenario& scenario) {
    Export result{.losses = lossesBeyondTheMap(scenario)};
    const Terrains plain = defaultTerrains();
    PerTerrain<char> letters{};
    for (const Terrain& terrain : scenario.map.terrainsInUse()) {
        const int cost = std::clamp((terrain.cost + unitCost / 2) / unitCost, 1, 9);
        const Terrain written = terrain.blocked() ? plain[1] : cost == 1 ? plain[0] : costTerrain(cost);
        letters[terrain.id] = static_cast<char>(written.id);
        if (written != terrain)
            result.losses.push_back(concat("the terrain ", terrain.name, " (", costToString(terrain.cost),
                                           "), which becomes ", written.name));
    }
    result.bytes = rowsAsLines(scenario.map.grid, letters);

    const Query& query = scenario.paths.queries.front();
    for (const auto& [cell, mark, name] : {std::tuple{query.start, 'S', "start"}, {query.goal, 'G', "goal"}}) {
        if (!cell) continue;
        char& letter = result.bytes[cell->y * (scenario.map.grid.size().width + 1) + cell->x];
        if (letter == '.')
            letter = mark;
        else
            result.losses.push_back(concat("the ", name, ", which has no cell of plain floor to itself"));
    }
    return result;
}

} // namespace gridwright
