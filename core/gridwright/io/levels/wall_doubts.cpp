#include <gridwright/io/levels/wall_doubts.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/loose_tiles.h>
#include <gridwright/io/levels/paint_level.h>
#include <gridwright/io/levels/wall_names.h>

#include <bit>
#include <set>

namespace gridwright::levels {
namespace {

/// A bit for each of the map's cells.
class CellSet {
public:
    CellSet() = default;

    /// Those that are not floor. A canvas that could not be painted gives none, and mapping then says why.
    explicit CellSet(const Result<Canvas>& canvas) {
        if (!canvas) return;
        const std::span<const TerrainId> cells = canvas->cells();
        words_.resize((cells.size() + 63) / 64);
        for (std::size_t i = 0; i < cells.size(); ++i)
            words_[i / 64] |= std::uint64_t{cells[i] != floorTerrain} << (i % 64);
    }

    std::int64_t size() const { return shared(*this); }
    std::int64_t outside(const CellSet& other) const { return size() - shared(other); }
    std::int64_t shared(const CellSet& other) const {
        std::int64_t count = 0;
        for (std::size_t i = 0; i < std::min(words_.size(), other.words_.size()); ++i)
            count += std::popcount(words_[i] & other.words_[i]);
        return count;
    }

private:
    std::vector<std::uint64_t> words_;
};

/// How surely something says what a game collides with.
enum class Evidence : std::uint8_t {
    Art,       ///< A layer called "Walls" may only show them.
    Collision, ///< A layer called "Collision".
    Flag,      ///< A property, class, tag or name, which each tile or object has for itself.
};

/// One of the file's ways to say where walls are.
struct WallSource {
    std::string title;
    std::vector<MappingRule> rules;
    Evidence evidence = Evidence::Flag;
    CellSet cells;
};

/// Each is painted, so only this many are compared.
constexpr std::size_t maxWallSources = 24;

/// The parts of "property=NAME=VALUE". The value of "property=NAME" is true.
std::pair<std::string_view, std::string_view> propertyOf(const Feature& feature) {
    if (kindOf(feature.selector) != "property") return {};
    const std::string_view rest = argumentOf(feature.selector);
    return {kindOf(rest), kindOf(rest) == rest ? "true" : argumentOf(rest)};
}

bool marksFloor(const Feature& feature) {
    const auto [name, value] = propertyOf(feature);
    return namesFloor(name) && feature.selector == concat("property=", name);
}

/// Whether a tile says of itself that it is no plain wall.
bool deniesWall(const Feature& feature) {
    const auto [name, value] = propertyOf(feature);
    const std::optional<bool> flag = flagNamedBy(value);
    if (feature.selector == closedSides) return true;
    if (kindOf(feature.selector) == "class") return namesPassage(argumentOf(feature.selector));
    return flag == true ? namesPassage(name) || namesSensor(name) : flag == false && namesWalls(name);
}

/// Whether it is a property that speaks of collisions in a way that no rule understands.
bool hintsAtWalls(const Feature& feature) {
    const auto [name, value] = propertyOf(feature);
    const std::optional<bool> flag = flagNamedBy(value);
    if (limitsEntry(name, value)) return true;
    return flag ? *flag && mentionsCollisions(name) && !sideNamedBy(name) : namesWalls(name) || namesWalls(value);
}

bool hasNamelessShapes(const Layer& layer) {
    return std::ranges::any_of(layer.shapes, [](const Shape& shape) { return shape.features.empty(); });
}

class WallWeigher {
public:
    explicit WallWeigher(Level& level) : level_(level), side_(cellSideFor(level, level.fileRules)) {}

    void weigh() {
        findSources();
        weighFloors();
        if (level_.fileRules.empty()) takeCollisionShapes();
        weighLooseTiles();
        if (sources_.empty()) return;
        if (sources_.size() > 1) compareSources();
        findRivals();
        findHints();
        std::set<std::string> seen;
        for (const Layer& layer : level_.layers)
            if (const auto id = wallFeatureOf(layer); id && !seen.contains(nameOf(layer)) && weighTiles(layer, *id))
                seen.insert(nameOf(layer));
        if (std::ranges::count_if(level_.features, [](const Feature& feature) {
                return propertyOf(feature).first == "ge_charLayer";
            }) > 1)
            doubt("It has several floors, by ge_charLayer, and each has walls of its own.");
    }

private:
    void doubt(std::string sentence) { level_.doubts.push_back(std::move(sentence)); }

    CellSet cellsOf(const std::vector<MappingRule>& rules) const {
        return CellSet(paintLevel(level_, rules, defaultTerrains(), side_));
    }

    const CellSet& walls() {
        if (!walls_) walls_ = cellsOf(level_.fileRules);
        return *walls_;
    }

    std::string nameOf(const Layer& layer) const {
        if (!layer.name.empty() || layer.features.empty()) return layer.name;
        return std::string(argumentOf(level_.features[layer.features.front()].selector));
    }

    std::optional<int> wallFeatureOf(const Layer& layer) const {
        const auto found =
            std::ranges::find_if(layer.features, [&](int id) { return level_.features[id].hasFileRule; });
        return found == layer.features.end() ? std::nullopt : std::optional(*found);
    }

    void findSources() {
        for (const MappingRule& rule : level_.fileRules) {
            if (level_.features[*level_.findFeature(rule.selector)].cells == 0) continue;
            // The values of one LDtk layer are one source, and so are "wall 1" to "wall 500".
            const std::string_view kind = kindOf(rule.selector);
            const std::string_view argument = argumentOf(rule.selector);
            const std::string_view layer = kind == "value" ? argument.substr(0, argument.rfind(':')) : argument;
            const bool isLayer = kind == "layer" || kind == "value";
            const std::string title = isLayer          ? concat("the layer ", layer)
                                      : kind == "name" ? "the objects with a wall name"
                                                       : rule.selector;
            auto source = std::ranges::find(sources_, title, &WallSource::title);
            if (source == sources_.end()) {
                if (sources_.size() == maxWallSources) continue;
                const Evidence byName = namesCollisions(layer) ? Evidence::Collision : Evidence::Art;
                source = sources_.insert(source, {title, {}, isLayer ? byName : Evidence::Flag});
            }
            source->rules.push_back(rule);
        }
    }

    /// They are the last resort, and count as no more than art, since a tileset may have been made for another game.
    void takeCollisionShapes() {
        const auto id = level_.findFeature(std::string(shapedTiles));
        if (!id || level_.features[*id].cells == 0 || std::ranges::any_of(level_.layers, hasNamelessShapes)) return;
        level_.addFileRule(std::string(shapedTiles));
        sources_.push_back({"the tiles' collision shapes", level_.fileRules, Evidence::Art});
    }

    /// Sources that share little add to each other. So do two of which the surer holds all of the other.
    void compareSources() {
        for (WallSource& source : sources_)
            source.cells = cellsOf(source.rules);
        const auto isSettled = [](const WallSource& outer, const WallSource& inner) {
            // Things may well be named "wall" and "tree" in a layer of walls.
            const bool isName = inner.evidence == Evidence::Flag && kindOf(inner.title) != "property";
            const bool bothFlags = inner.evidence == Evidence::Flag && outer.evidence == Evidence::Flag;
            return bothFlags || (inner.cells.outside(outer.cells) == 0 && (outer.evidence > inner.evidence || isName ||
                                                                           outer.cells.size() == inner.cells.size()));
        };
        // Two layers do not compete if a flag, say, vouches for all of both.
        const auto areVouchedFor = [&](const WallSource& one, const WallSource& other) {
            return std::ranges::any_of(sources_, [&](const WallSource& surer) {
                return surer.evidence > std::max(one.evidence, other.evidence) && one.cells.outside(surer.cells) == 0 &&
                       other.cells.outside(surer.cells) == 0;
            });
        };
        for (auto a = sources_.begin(); a != sources_.end(); ++a)
            for (auto b = std::next(a); b != sources_.end(); ++b) {
                const std::int64_t shared = a->cells.shared(b->cells);
                if (shared > 0 && 3 * shared >= std::min(a->cells.size(), b->cells.size()) && !isSettled(*a, *b) &&
                    !isSettled(*b, *a) && !areVouchedFor(*a, *b))
                    return doubtVersions(a->title, a->cells, b->title, b->cells);
            }
    }

    void doubtVersions(const std::string& one, const CellSet& ones, const std::string& other, const CellSet& others) {
        const std::int64_t differing = ones.outside(others) + others.outside(ones);
        doubt(concat("Both ", one, " and ", other, " look like the walls, but they differ in ", differing,
                     differing == 1 ? " cell." : " cells."));
    }

    bool hasOnlyArt() const {
        return std::ranges::all_of(sources_, [](const WallSource& source) { return source.evidence == Evidence::Art; });
    }

    /// Where walls are known only from art, the game may use something nameless that lies over them.
    void findRivals() {
        if (!hasOnlyArt()) return;
        std::map<std::string, std::string> rivals; // Titles, by selector.
        if (level_.findFeature(std::string(shapedTiles)))
            rivals[std::string(shapedTiles)] = "the tiles' collision shapes";
        for (const Layer& layer : level_.layers) {
            if (!wallFeatureOf(layer) && (hasNamelessShapes(layer) || (!layer.art.visible && !layer.census.empty())) &&
                rivals.size() < maxWallSources)
                rivals["layer=" + nameOf(layer)] = "the layer " + nameOf(layer);
        }
        for (const auto& [selector, title] : rivals) {
            const CellSet cells = cellsOf({{selector}});
            const std::int64_t shared = cells.shared(walls());
            const std::int64_t larger = std::max(cells.size(), walls().size());
            if (3 * shared >= larger && shared < larger)
                return doubtVersions(sources_.front().title, walls(), title, cells);
        }
    }

    bool isSource(std::string_view layer) const {
        return std::ranges::count(sources_, concat("the layer ", layer), &WallSource::title) > 0;
    }

    /// A game that collides with a layer of art, or with one value of a layer, often does so with its like.
    bool mayMarkWalls(const Feature& feature) const {
        if (feature.hasFileRule || !feature.listed || feature.cells == 0) return false;
        const std::string_view kind = kindOf(feature.selector);
        const std::string_view argument = argumentOf(feature.selector);
        if (kind == "value") return isSource(argument.substr(0, argument.rfind(':'))) && namesObstacles(feature.label);
        if (kind != "layer") return hintsAtWalls(feature);
        return !isSource(argument) && (mentionsCollisions(argument) || (hasOnlyArt() && namesObstacles(argument)));
    }

    void findHints() {
        std::vector<std::string> hints;
        std::size_t tried = 0;
        for (const Feature& feature : level_.features)
            if (mayMarkWalls(feature) && ++tried <= maxWallSources &&
                cellsOf({{feature.selector}}).outside(walls()) > 0)
                hints.push_back(feature.selector);
        if (!hints.empty())
            doubt(concat("Besides ", sources_.front().title, ", walls may be marked by ", listSome(hints), '.'));
    }

    /// Many games collide with every house and tree that is a tile object, and their files do not say so.
    void weighLooseTiles() {
        if (level_.fileRules.empty() || std::ranges::none_of(level_.objects, &Object::mayBlock)) return;
        const Terrains terrains = defaultTerrains();
        auto canvas = paintLevel(level_, level_.fileRules, terrains, side_);
        if (!canvas) return;
        walls_ = CellSet(canvas);
        const auto denies = [this](int id) { return deniesWall(level_.features[id]); };
        std::set<std::string> selectors;
        for (const LooseTiles& tiles :
             findLooseTiles(level_, RuleLookup(level_, level_.fileRules, 0), terrains, *canvas)) {
            if (tiles.besidePicked || namesScenery(tiles.layer->name) ||
                std::ranges::any_of(tiles.layer->features, denies))
                continue;
            selectors.insert(tiles.selector());
            for (const Shape* shape : tiles.shapes)
                canvas->paint(*shape, wallTerrain);
        }
        const std::int64_t more = CellSet(canvas).outside(walls());
        if (more > 0 && 3 * more >= walls().size())
            doubt(concat("Large tile objects in ", listSome({selectors.begin(), selectors.end()}),
                         " may be walls too. They would add ", more, " to the ", walls().size(), " blocked cells."));
    }

    /// Doubts a layer of walls whose tiles seem to mean different things, and then offers each by itself.
    bool weighTiles(const Layer& layer, int wallFeature) {
        std::map<std::string, SwatchCount> kinds; // By number, as a flipped tile is the same tile.
        std::set<int> features;
        std::int64_t filled = 0;
        for (const SwatchCount& count : layer.census) {
            const Swatch& swatch = level_.swatches[count.swatch];
            if (swatch.empty || swatch.features.empty()) continue;
            filled += count.cells;
            features.insert(swatch.features.begin(), swatch.features.end());
            kinds.try_emplace(level_.features[swatch.features.back()].selector, SwatchCount{count.swatch})
                .first->second.cells += count.cells;
        }
        const auto denial = std::ranges::find_if(features, [&](int id) { return deniesWall(level_.features[id]); });
        const bool varied = kinds.size() > 1 && std::ssize(kinds) < filled;
        const std::int64_t cells = level_.bounds.size().area() / side_ / side_;
        const std::string name = nameOf(layer);
        if (denial != features.end())
            doubt(concat("The layer ", name, " has tiles with ", level_.features[*denial].selector,
                         ", which may not be walls."));
        else if (varied && 20 * filled >= 19 * cells && !layer.blocks.empty() && layer.blocks.front().side == side_)
            doubt(concat("The layer ", name, " fills the map, so some of its tiles must be floor."));
        else if (kinds.size() > 1 && holdsMarks(layer, wallFeature, features))
            doubt(
                concat("The layer ", name, " has ", kinds.size(), " kinds of mark, which may mean different things."));
        else
            return false;
        offerKinds(name, kinds);
        return true;
    }

    /// Whether its tiles are no art, but signs from a tileset of their own that only the game's code reads.
    bool holdsMarks(const Layer& layer, int wallFeature, const std::set<int>& features) const {
        if (layer.art.visible && !namesCollisions(argumentOf(level_.features[wallFeature].selector))) return false;
        const auto holdsTiles = [&](const Layer& other) {
            return !wallFeatureOf(other) && std::ranges::any_of(other.census, [&](const SwatchCount& count) {
                return !level_.swatches[count.swatch].empty;
            });
        };
        const auto isShownElsewhere = [&](int tileset) {
            return std::ranges::any_of(level_.layers, [&](const Layer& other) {
                return holdsTiles(other) && std::ranges::any_of(other.census, [&](const SwatchCount& count) {
                           return std::ranges::count(level_.swatches[count.swatch].features, tileset) > 0;
                       });
            });
        };
        const auto isFlagged = [&](const SwatchCount& count) {
            const Swatch& swatch = level_.swatches[count.swatch];
            return swatch.empty ||
                   std::ranges::any_of(swatch.features, [&](int id) { return level_.features[id].hasFileRule; });
        };
        return !std::ranges::all_of(layer.census, isFlagged) && std::ranges::any_of(level_.layers, holdsTiles) &&
               std::ranges::any_of(features, [&](int id) {
                   return kindOf(level_.features[id].selector) == "tileset" && !isShownElsewhere(id);
               });
    }

    void offerKinds(const std::string& layer, const std::map<std::string, SwatchCount>& kinds) {
        for (const auto& [selector, count] : kinds) {
            const std::string inLayer = concat("value=", layer, ':', argumentOf(selector));
            if (kindOf(selector) != "value" || level_.findFeature(inLayer) || !parseNumber<int>(argumentOf(selector)))
                continue;
            const int id = level_.feature(inLayer);
            level_.features[id].cells = count.cells;
            for (const int own : level_.swatches[count.swatch].features)
                if (kindOf(level_.features[own].selector) == "tile")
                    level_.features[id].label = argumentOf(level_.features[own].selector);
        }
    }

    void weighFloors() {
        std::vector<MappingRule> floors;
        for (const Feature& feature : level_.features)
            if (feature.cells > 0 && marksFloor(feature)) floors.push_back({feature.selector});
        if (floors.empty()) {
            if (sources_.empty() && !level_.fileRules.empty())
                doubt(concat("Nothing has ", level_.fileRules.front().selector, ", which would mark them."));
            return;
        }
        const std::string title = floors.front().selector;
        const CellSet floor = cellsOf(floors);
        const CellSet unmarked(paintSwatches(level_, side_, [&](const Swatch& swatch) {
            return !swatch.empty && std::ranges::none_of(swatch.features, [&](int id) {
                return level_.features[id].hasFileRule || marksFloor(level_.features[id]);
            });
        }));
        if (sources_.empty()) {
            const CellSet tiles(paintSwatches(level_, side_, [](const Swatch& swatch) { return !swatch.empty; }));
            if (floor.shared(unmarked) > 0 || 5 * floor.size() < tiles.size())
                doubt(concat("Some tiles have ", title, ", but not all that lack it need be walls."));
            for (const MappingRule& rule : floors)
                level_.addFileRule('!' + rule.selector);
        } else if (floor.shared(walls()) > 0) {
            doubt(concat("Some cells have both a wall and ", title, ", as a bridge over water does."));
        } else if (std::ranges::all_of(
                       sources_,
                       [](const WallSource& source) { return namesFloor(kindOf(argumentOf(source.title))); }) &&
                   unmarked.size() > unmarked.shared(floor) + unmarked.shared(walls())) {
            doubt(concat("Some tiles have ", title, " true, some false, and some not at all."));
        }
    }

    Level& level_;
    int side_;
    std::vector<WallSource> sources_;
    std::optional<CellSet> walls_; ///< By all the file's rules.
};

} // namespace

void weighWalls(Level& level) {
    // Pictures and tables have one source. A map that was exported from here says what every tile is.
    const auto isWall = [](const MappingRule& rule) { return rule.terrain == wallTerrain; };
    if (!level.findFeature(std::string(emptyCells)) || !std::ranges::all_of(level.fileRules, isWall)) return;
    WallWeigher(level).weigh();
}

} // namespace gridwright::levels
