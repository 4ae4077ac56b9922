#include <gridwright/io/levels/level.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/wall_doubts.h>
#include <gridwright/io/lines.h>

#include <cmath>

namespace gridwright::levels {

Box Box::around(const Points& points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
    return {{left.x, top.y}, {right.x - left.x, bottom.y - top.y}};
}

Vec2 Level::centreOf(Cell cell) const {
    // A float would lose the halves far from 0,0, so only the shift is taken from the shape.
    const Point pitch = cellShape.pitch();
    const Cell near{cell.x & 1, cell.y & 1};
    const Point shift = cellShape.centreOf(near) - cellShape.centreOf({});
    const Vec2 whole = toVec2(cell - near);
    return {whole.x * pitch.x + shift.x + 0.5, whole.y * pitch.y + shift.y + 0.5};
}

Cell Level::cellAt(Vec2 position) const {
    const auto even = [](double place) {
        return 2 *
               static_cast<int>(std::floor(std::clamp<double>(place, -maxSourceCoordinate, maxSourceCoordinate) / 2));
    };
    const Cell base{even(position.x / cellShape.pitch().x), even(position.y / cellShape.pitch().y)};
    const Vec2 rest = position - centreOf(base);
    const auto near = [](double offset) { return static_cast<float>(std::clamp(offset, -4.0, 4.0)); };
    return base + cellShape.cellAt(cellShape.centreOf({}) + Point{near(rest.x), near(rest.y)});
}

int Level::feature(const std::string& selector, bool listed) {
    const auto [entry, added] = featureIds_.try_emplace(selector, static_cast<int>(features.size()));
    if (added) features.push_back({.selector = selector, .listed = listed});
    return entry->second;
}

std::optional<int> Level::findFeature(const std::string& selector) const {
    const auto found = featureIds_.find(selector);
    return found == featureIds_.end() ? std::nullopt : std::optional(found->second);
}

void Level::addFileRule(const std::string& selector, const Terrain& terrain) {
    const int id = feature(selector);
    if (!std::exchange(features[id].hasFileRule, true)) fileRules.push_back({selector, terrain.id});
    if (!findTerrain(terrains, terrain.id)) terrains.push_back(terrain);
}

std::string Level::addPart(std::string written) {
    written = pathFrom({}, std::move(written));
    if (knownParts_.insert(written).second) parts.push_back(written);
    return pathFrom(folderOf(path), written);
}

std::vector<std::string> Level::takeParts() {
    knownParts_.clear();
    return std::exchange(parts, {});
}

int Level::addPicture(const std::string& written, std::optional<Colour> transparent) {
    const auto [entry, added] = pictureIds_.try_emplace({written, transparent}, static_cast<int>(art.pictures.size()));
    if (added) art.pictures.push_back({.path = addPart(written), .transparent = transparent});
    return entry->second;
}

Status Level::addLayer(FeatureIds inherited) {
    if (layers.size() == maxLayers) return Error{concat("too large: it has over ", maxLayers, " layers")};
    layers.push_back({std::move(inherited)});
    return {};
}

Result<Block*> Level::addBlock(Cell origin, std::int64_t width, std::int64_t height, int side) {
    if (auto checked = checkMapSize(width, height); !checked) return checked.error();
    cellCount_ += width * height;
    if (cellCount_ > maxLevelCells)
        return Error{concat("too large: the layers hold over ", maxLevelCells / 1'000'000, " million cells")};
    auto& blocks = layers.back().blocks;
    blocks.push_back({origin, {static_cast<int>(width), static_cast<int>(height)}, side});
    blocks.back().cells.reserve(width * height);
    return &blocks.back();
}

Status Level::finish() {
    if (!name.empty() && allNames.empty()) return Error{"it holds one map, and no levels to choose from"};
    const auto add = [this](const FeatureIds& ids, std::int64_t cells) {
        for (const int id : ids)
            features[id].cells += cells;
    };
    std::vector<std::int64_t> counts(swatches.size());
    for (Layer& layer : layers) {
        for (const Block& block : layer.blocks)
            for (const SwatchId id : block.cells)
                ++counts[id];
        for (std::size_t id = 0; id < counts.size() && !layer.blocks.empty(); ++id) {
            const std::int64_t cells = std::exchange(counts[id], 0);
            if (cells == 0) continue;
            layer.census.push_back({static_cast<SwatchId>(id), cells});
            swatches[id].cells += cells;
            if (!swatches[id].empty) add(layer.features, cells);
        }
        add(layer.features, std::ssize(layer.shapes));
        for (const Shape& shape : layer.shapes)
            add(shape.features, 1);
    }
    for (const Swatch& swatch : swatches)
        add(swatch.features, swatch.cells);
    weighWalls(*this);
    if (!doubts.empty()) fileRules.clear();
    return {};
}

Palette::Palette(Level& level, std::function<Swatch(std::uint32_t)> describe)
    : level_(level), describe_(std::move(describe)), recent_(1 << recentBits) {}

Status Palette::append(std::span<const std::uint32_t> values, Block& block) {
    const std::size_t start = block.cells.size();
    if (std::ssize(block.cells) + std::ssize(values) > block.size.area())
        return Error{concat("it holds more cells than its size of ", toString(block.size))};
    block.cells.resize(start + values.size());
    SwatchId* cell = block.cells.data() + start;
    for (const std::uint32_t value : values) {
        Recent& recent = recent_[(value * 0x9e3779b1U) >> (32 - recentBits)];
        if (recent.value != value) {
            const auto [entry, added] = ids_.try_emplace(value, static_cast<SwatchId>(level_.swatches.size()));
            if (added && level_.swatches.size() == maxSwatches)
                return Error{concat("the file has more than ", maxSwatches, " different tiles or values")};
            if (added) level_.swatches.push_back(describe_(value));
            recent = {value, entry->second};
        }
        *cell++ = recent.id;
    }
    return {};
}

std::string folderOf(const std::string& path) {
    return path.substr(0, path.rfind('/') + 1);
}

std::string pathFrom(const std::string& folder, std::string written) {
    std::ranges::replace(written, '\\', '/');
    return written.starts_with('/') ? written : folder + written;
}

std::string plainPath(const std::string& written) {
    std::vector<std::string_view> steps;
    for (const std::string_view step : splitFields(written, "/\\")) {
        if (step == ".." && !steps.empty() && steps.back() != "..")
            steps.pop_back();
        else if (step != ".")
            steps.push_back(step);
    }
    std::string path = written.starts_with('/') ? "/" : "";
    for (const std::string_view step : steps)
        path.append(path.empty() || path == "/" ? "" : "/").append(step);
    return path;
}

std::string listSome(const std::vector<std::string>& names) {
    constexpr std::size_t most = 12;
    std::string text;
    for (std::size_t i = 0; i < std::min(names.size(), most); ++i)
        text += concat(i == 0 ? "" : ", ", names[i]);
    return names.size() > most ? concat(text, " and ", names.size() - most, " more") : text;
}

Status checkFull(const Block& block) {
    if (std::ssize(block.cells) == block.size.area()) return {};
    return Error{concat("it holds ", block.cells.size(), " cells, too few for its size of ", toString(block.size))};
}

} // namespace gridwright::levels
