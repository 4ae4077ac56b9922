#include <gridwright/grid/terrain.h>

#include <gridwright/base/text.h>

#include <algorithm>
#include <cmath>

namespace gridwright {
namespace {

/// Printable ASCII that JSON need not escape, in the order in which new terrains take it.
constexpr std::string_view symbols =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$%&'()*+,-/:;<>?@[]^_`{|}=~#.";

} // namespace

Terrains defaultTerrains() {
    return {{floorTerrain, "floor", 0xf1efe9, unitCost},
            {wallTerrain, "wall", 0x39404e, blockedCost},
            {roadTerrain, "road", 0xc4c7cc, unitCost / 2},
            {mudTerrain, "mud", 0xb39572, 3 * unitCost},
            {waterTerrain, "water", 0x8fc9dc, 8 * unitCost}};
}

const Terrain* findTerrain(const Terrains& terrains, TerrainId id) {
    const auto found = std::ranges::find(terrains, id, &Terrain::id);
    return found == terrains.end() ? nullptr : &*found;
}

std::optional<TerrainId> unusedTerrainId(const Terrains& terrains) {
    for (const TerrainId id : symbols)
        if (!findTerrain(terrains, id)) return id;
    return std::nullopt;
}

Status checkTerrains(const Terrains& terrains) {
    if (terrains.empty()) return Error{"a map needs at least one terrain"};
    for (const Terrain& terrain : terrains) {
        const auto symbol = static_cast<char>(terrain.id);
        if (trimmed(terrain.name).empty()) return Error{"a terrain needs a name"};
        if (symbols.find(symbol) == std::string_view::npos)
            return Error{concat("the symbol of ", terrain.name,
                                " must be a printable ASCII character other than a space, a quote or a backslash")};
        if (findTerrain(terrains, terrain.id) != &terrain)
            return Error{concat("two terrains have the symbol '", symbol, "'")};
        if (terrain.cost < 0 || terrain.cost > maxCost)
            return Error{concat("the cost of ", terrain.name, " must be from 0.01 to 1000, or blocked")};
    }
    return {};
}

Result<Cost> costFromNumber(double number) {
    const double hundredths = std::round(number * unitCost);
    if (hundredths >= 1 && hundredths <= maxCost && std::abs(hundredths - number * unitCost) < 1e-6)
        return static_cast<Cost>(hundredths);
    return Error{concat("a cost is from 0.01 to 1000, in hundredths, not ", number)};
}

std::string costToString(Cost cost) {
    return cost == blockedCost ? "blocked" : concat(static_cast<double>(cost) / unitCost);
}

Result<Cost> parseCost(std::string text) {
    if (equalIgnoringCase(trimmed(text), "blocked")) return blockedCost;
    // Costs have two decimals at most, so a comma before three digits separates thousands and is refused.
    if (const std::size_t comma = text.find(','); comma != std::string::npos && text.size() - comma <= 3)
        text[comma] = '.';
    if (const auto number = parseNumber<double>(trimmed(text))) return costFromNumber(*number);
    return Error{concat("a cost is a number from 0.01 to 1000 or \"blocked\", not \"", text, '"')};
}

std::string colourToString(Colour colour) {
    std::string text = "#";
    for (int shift = 20; shift >= 0; shift -= 4)
        text += "0123456789abcdef"[(colour >> shift) & 15];
    return text;
}

std::optional<Colour> parseColour(std::string_view text) {
    Colour colour = 0;
    if (text.size() != 7 || text[0] != '#') return std::nullopt;
    if (std::from_chars(text.data() + 1, text.data() + 7, colour, 16).ptr != text.data() + 7) return std::nullopt;
    return colour;
}

} // namespace gridwright
