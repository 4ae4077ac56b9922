#include <gridwright/io/levels/ldtk_art.h>

#include <cmath>

namespace gridwright::levels::ldtk {
namespace {

Vec2 scaledBy(Vec2 size, Vec2 shares) {
    return {size.x * shares.x, size.y * shares.y};
}

Vec2 sizeOfPart(Rect part) {
    return toVec2({part.width, part.height});
}

Rect partAt(Vec2 origin, Vec2 size) {
    const auto whole = [](double pixels) {
        return static_cast<int>(std::round(std::clamp<double>(pixels, -maxPixels, maxPixels)));
    };
    return {whole(origin.x), whole(origin.y), std::max(1, whole(size.x)), std::max(1, whole(size.y))};
}

Sprite stretchedOver(Sprite sprite, const Box& box) {
    sprite.placement = {{box.size.x / sprite.part.width, 0}, {0, box.size.y / sprite.part.height}, box.origin};
    return sprite;
}

/// Enlarges the sprite, puts its pivot on the box's, and cuts off what sticks out.
Sprite croppedTo(Sprite sprite, const Box& box, Vec2 pivot, double scale) {
    const Vec2 whole = sizeOfPart(sprite.part);
    const Vec2 kept{std::min(whole.x, box.size.x / scale), std::min(whole.y, box.size.y / scale)};
    sprite.part = partAt(toVec2(sprite.part.origin()) + scaledBy(whole - kept, pivot), kept);
    return stretchedOver(sprite, {box.origin + scaledBy(box.size - kept * scale, pivot), kept * scale});
}

} // namespace

void ArtReader::addBackground(const JsonReader& json, Rect area, LayerArt& art) {
    if (const auto colour = parseColour(nameOf(json, "__bgColor"))) backgrounds_.emplace_back(area, *colour);
    const auto place = json.find("__bgPos");
    const auto picture = place ? pictureAt(nameOf(json, "bgRelPath")) : std::nullopt;
    if (!picture) return;
    const auto crop = (*place)["cropRect"].items();
    if (crop.size() != 4) (*place)["cropRect"].fail("expected four numbers");
    const Sprite sprite{*picture, partAt({crop[0].number(), crop[1].number()}, {crop[2].number(), crop[3].number()})};
    const Vec2 origin = toVec2(area.origin());
    if (nameOf(json, "bgPos") == "Repeat")
        return addRepeated(sprite, {origin, sizeOfPart(area)},
                           {numberOr(json, "bgPivotX", 0), numberOr(json, "bgPivotY", 0)}, art);
    art.sprites.push_back(stretchedOver(sprite, {origin + pairOf((*place)["topLeftPx"]),
                                                 scaledBy(sizeOfPart(sprite.part), pairOf((*place)["scale"]))}));
}

void ArtReader::addTiles(const JsonReader& layer, Vec2 origin, LayerArt& art) {
    const TilesetDefinition& tileset = definitions_.tilesets[numberOr(layer, "__tilesetDefUid", -1)];
    const auto picture = pictureAt(tileset.path.empty() ? nameOf(layer, "__tilesetRelPath") : tileset.path);
    if (!picture) return;
    const double side = tileset.side > 0 ? tileset.side : layer["__gridSize"].number();
    for (const char* list : {"autoLayerTiles", "gridTiles"})
        for (const JsonReader& tile : listOf(layer, list)) {
            const int flips = pixelsOf(tile, "f");
            const Vec2 flipped{(flips & 1) != 0 ? 1.0 : 0.0, (flips & 2) != 0 ? 1.0 : 0.0};
            art.sprites.push_back(
                {*picture,
                 partAt(pairOf(tile["src"]), {side, side}),
                 {{1 - 2 * flipped.x, 0}, {0, 1 - 2 * flipped.y}, origin + pairOf(tile["px"]) + flipped * side},
                 static_cast<float>(std::clamp(numberOr(tile, "a", 1), 0.0, 1.0))});
        }
}

void ArtReader::addEntity(const JsonReader& entity, const Box& box, Vec2 pivot, LayerArt& art) {
    const auto tile = entity.find("__tile");
    const auto picture = tile ? pictureAt(definitions_.tilesets[numberOr(*tile, "tilesetUid", -1)].path) : std::nullopt;
    if (!picture || box.size.x <= 0 || box.size.y <= 0) return;
    Rect part{pixelsOf(*tile, "x"), pixelsOf(*tile, "y"), pixelsOf(*tile, "w"), pixelsOf(*tile, "h")};
    if (const auto old = listOf(*tile, "srcRect"); old.size() == 4) // Before LDtk 1.0.
        part = partAt({old[0].number(), old[1].number()}, {old[2].number(), old[3].number()});
    if (part.empty()) return;

    const EntityDefinition& definition = definitions_.entities[nameOf(entity, "__identifier")];
    const std::string& mode = definition.tileMode;
    const Sprite sprite{*picture, part, {}, definition.tileOpacity};
    const double across = box.size.x / part.width;
    const double down = box.size.y / part.height;
    if (mode == "Repeat") return addRepeated(sprite, box, {}, art);
    if (mode == "NineSlice") return addSlices(sprite, box, definition.borders, art);
    const Box fullSize{box.origin + scaledBy(box.size - sizeOfPart(part), pivot), sizeOfPart(part)};
    art.sprites.push_back(mode == "FitInside" ? croppedTo(sprite, box, pivot, std::min(across, down))
                          : mode == "Cover"   ? croppedTo(sprite, box, pivot, std::max(across, down))
                          : mode == "FullSizeCropped"
                              ? croppedTo(sprite, box, pivot, 1)
                              : stretchedOver(sprite, mode == "FullSizeUncropped" ? fullSize : box));
}

/// The first level's colour is the background. Any other is a picture of one pixel, stretched over its level.
void ArtReader::finish(LayerArt& lowest) {
    Art& art = level_.art;
    if (art.pictures.empty() || backgrounds_.empty()) return;
    art.background = backgrounds_.front().second;
    std::vector<Sprite> fills;
    for (const auto& [area, colour] : backgrounds_) {
        if (colour == art.background) continue;
        const Sprite pixel{static_cast<int>(art.pictures.size()), {0, 0, 1, 1}};
        art.pictures.push_back(
            {.embedded = concat("P3 1 1 255 ", colour >> 16, ' ', colour >> 8 & 0xff, ' ', colour & 0xff, '\n')});
        fills.push_back(stretchedOver(pixel, {toVec2(area.origin()), sizeOfPart(area)}));
    }
    lowest.sprites.insert(lowest.sprites.begin(), fills.begin(), fills.end());
}

std::optional<int> ArtReader::pictureAt(const std::string& path) {
    if (path.empty()) return std::nullopt;
    return level_.addPicture(pathFrom(folder_, path));
}

void ArtReader::addRepeated(const Sprite& sprite, const Box& box, Vec2 pivot, LayerArt& art) {
    const Vec2 step = sizeOfPart(sprite.part);
    const double copies = (box.size.x / step.x + 2) * (box.size.y / step.y + 2);
    if (copies > repeatsLeft_) return art.sprites.push_back(stretchedOver(sprite, box));
    repeatsLeft_ -= copies;
    const auto start = [](double room, double side, double share) {
        const double whole = std::round((room - side) * std::clamp(share, 0.0, 1.0));
        return static_cast<int>(whole - std::ceil(whole / side) * side);
    };
    const Rect room = partAt({}, box.size);
    for (int y = start(box.size.y, step.y, pivot.y); y < room.height; y += sprite.part.height)
        for (int x = start(box.size.x, step.x, pivot.x); x < room.width; x += sprite.part.width) {
            const Rect shown = Rect::at({x, y}, sprite.part.size()).intersected(room);
            Sprite& copy = art.sprites.emplace_back(sprite);
            copy.part = Rect::at(sprite.part.origin() + shown.origin() - Cell{x, y}, shown.size());
            copy.placement.origin = box.origin + toVec2(shown.origin());
        }
}

void ArtReader::addSlices(const Sprite& sprite, const Box& box, const std::array<int, 4>& borders, LayerArt& art) {
    const auto cuts = [](int length, int before, int after) { return std::array{0, before, length - after, length}; };
    const auto [top, right, bottom, left] = borders;
    const Rect room = partAt({}, box.size);
    const auto fromX = cuts(sprite.part.width, left, right);
    const auto fromY = cuts(sprite.part.height, top, bottom);
    const auto toX = cuts(room.width, left, right);
    const auto toY = cuts(room.height, top, bottom);
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 3; ++x) {
            Sprite slice = sprite;
            slice.part = Rect::at(sprite.part.origin() + Cell{fromX[x], fromY[y]},
                                  {fromX[x + 1] - fromX[x], fromY[y + 1] - fromY[y]});
            const Rect place{toX[x], toY[y], toX[x + 1] - toX[x], toY[y + 1] - toY[y]};
            if (!slice.part.empty() && !place.empty())
                addRepeated(slice, {box.origin + toVec2(place.origin()), sizeOfPart(place)}, {}, art);
        }
}

} // namespace gridwright::levels::ldtk
