#include <gridwright/io/levels/selectors.h>

#include <gridwright/base/text.h>

namespace gridwright::levels {
namespace {

/// The features that a selector names, by itself or by a range such as "tile=rocks:4-9".
FeatureIds featuresNamedBy(const Level& level, const std::string& selector) {
    if (const auto spelled = spellingOf(level, selector)) return {*level.findFeature(*spelled)};
    const std::size_t start = selector.find_last_of("=:") + 1;
    const std::size_t dash = selector.find('-', start + 1);
    if (start == 0 || dash == std::string::npos) return {};
    const std::string_view text = selector;
    const auto low = parseNumber<double>(trimmed(text.substr(start, dash - start)));
    const auto high = parseNumber<double>(trimmed(text.substr(dash + 1)));
    FeatureIds ids;
    for (int id = 0; low && high && id < std::ssize(level.features); ++id) {
        const std::string_view other = level.features[id].selector;
        if (!equalIgnoringCase(other.substr(0, start), text.substr(0, start))) continue;
        const auto number = parseNumber<double>(other.substr(start));
        if (number && *number >= *low && *number <= *high) ids.push_back(id);
    }
    return ids;
}

} // namespace

std::string_view kindOf(std::string_view selector) {
    return selector.substr(0, selector.find('='));
}

std::string_view argumentOf(std::string_view selector) {
    return selector.substr(std::min(selector.size(), kindOf(selector).size() + 1));
}

std::vector<Pick> picksOf(const Level& level, const std::string& selector) {
    std::vector<Pick> picks;
    for (const int id : featuresNamedBy(level, selector))
        picks.push_back({id});
    // A file's own rule needs no more, and it may have one for each of very many values.
    if (picks.size() == 1 && level.features[picks.front().feature].hasFileRule) return picks;
    // A feature for each tile in each layer would be too many, so Tiled's are picked by both.
    const std::string_view argument = argumentOf(selector);
    const std::size_t colon = argument.rfind(':');
    if (!equalIgnoringCase(kindOf(selector), "value") || colon == std::string_view::npos) return picks;
    const auto layerName = spellingOf(level, concat("layer=", argument.substr(0, colon)));
    if (!layerName) return picks;
    const int layerId = *level.findFeature(*layerName);
    std::vector<bool> present(level.features.size());
    for (const Layer& layer : level.layers)
        if (std::ranges::count(layer.features, layerId) > 0)
            for (const SwatchCount& count : layer.census)
                for (const int id : level.swatches[count.swatch].features)
                    present[id] = true;
    for (const int id : featuresNamedBy(level, concat("value=", argument.substr(colon + 1))))
        if (present[id]) picks.push_back({id, layerId});
    return picks;
}

std::optional<std::string> spellingOf(const Level& level, const std::string& selector) {
    if (level.findFeature(selector)) return selector;
    for (const Feature& feature : level.features)
        if (equalIgnoringCase(feature.selector, selector)) return feature.selector;
    return std::nullopt;
}

RuleLookup::RuleLookup(const Level& level, std::vector<MappingRule> rules, int threshold)
    : rules_(std::move(rules)), ranks_(level.features.size()), threshold_(threshold),
      shapedFeature_(level.findFeature(std::string(shapedTiles))) {
    for (int i = 0; i < std::ssize(rules_); ++i) {
        if (rules_[i].selector.starts_with('!')) continue;
        for (const auto& [feature, layer] : picksOf(level, rules_[i].selector))
            (layer ? ranksInLayers_[{*layer, feature}] : ranks_[feature]) = i + 1;
    }
    // These pick only part of a tile, or are no swatch's feature.
    const auto takeRank = [&](std::string_view selector) {
        const auto id = level.findFeature(std::string(selector));
        return id ? std::exchange(ranks_[*id], 0) : 0;
    };
    dark_ = takeRank(darkCells);
    light_ = takeRank(lightCells);
    empty_ = takeRank(emptyCells);
    sides_ = takeRank(closedSides);
    shaped_ = takeRank(shapedTiles);
}

RuleLookup::SwatchTerrains RuleLookup::terrainsOf(const Layer& layer, const Swatch& swatch) const {
    int rank = std::max(rankOf(swatch.features), swatch.empty ? 0 : rankOf(layer.features));
    if (swatch.brightness) rank = std::max(rank, *swatch.brightness < threshold_ ? dark_ : light_);
    if (!ranksInLayers_.empty())
        for (const int outer : layer.features)
            for (const int own : swatch.features)
                if (const auto found = ranksInLayers_.find({outer, own}); found != ranksInLayers_.end())
                    rank = std::max(rank, found->second);
    return {terrainAt(rank), terrainAt(!swatch.collisionShapes.empty() && shaped_ > rank ? shaped_ : 0),
            terrainAt(swatch.closedSides != 0 ? sides_ : 0)};
}

TerrainId RuleLookup::terrainOf(const Layer& layer, const Shape& shape, const Terrains& terrains) const {
    int inherited = rankOf(layer.features);
    const Terrain* terrain = findTerrain(terrains, terrainAt(inherited));
    if (shape.onlySharesLayer && terrain && terrain->blocked()) inherited = 0;
    const bool shaped = shapedFeature_ && std::ranges::count(shape.features, *shapedFeature_) > 0;
    return terrainAt(std::max({inherited, rankOf(shape.features), shaped ? shaped_ : 0}));
}

int RuleLookup::rankOf(const FeatureIds& features) const {
    int rank = 0;
    for (const int id : features)
        rank = std::max(rank, ranks_[id]);
    return rank;
}

} // namespace gridwright::levels
