#include <gridwright/io/levels/tiled_objects.h>

#include <gridwright/base/text.h>
#include <gridwright/io/levels/mapping.h>
#include <gridwright/io/levels/objects_fields.h>
#include <gridwright/io/levels/tiled_figure.h>
#include <gridwright/io/levels/wall_names.h>

#include <set>

namespace gridwright::levels {
namespace {

/// Gives the object whatever it lacks and its template has, but for its properties and its tile.
void applyTemplate(pugi::xml_node object, pugi::xml_node model, CopyBudget& copies) {
    const bool hasClass = !classOf(object).empty();
    for (const pugi::xml_attribute attribute : model.attributes()) {
        const std::string_view name = attribute.name();
        copies.spend(sizeof(std::string) + name.size() + std::string_view(attribute.value()).size());
        if (name == "class" || name == "type") {
            if (hasClass) continue;
            object.remove_attribute(attribute.name());
        }
        if (name != "gid" && name != "id" && !object.attribute(attribute.name())) object.append_copy(attribute);
    }
    constexpr std::array shapes{"ellipse", "capsule", "point", "polygon", "polyline", "text"};
    if (std::ranges::any_of(shapes, [&](const char* shape) { return !object.child(shape).empty(); })) return;
    for (const char* shape : shapes) {
        if (!model.child(shape)) continue;
        const pugi::xml_attribute points = model.child(shape).attribute("points");
        constexpr std::size_t growth = 8; // A few characters become a point of the object, and one of its shape.
        copies.spend(growth * std::string_view(points.value()).size());
        object.append_child(shape).append_copy(points);
    }
}

/// Makes references hold source ids, and drops those that refer to nothing.
Properties withSourceIds(Properties properties, const std::string& prefix) {
    const auto isNull = [](const PropertyValue& value) {
        const auto* reference = std::get_if<ObjectReference>(&value);
        return reference && (reference->name.empty() || reference->name == "0");
    };
    const auto addPrefix = [&](PropertyValue& value) {
        if (auto* reference = std::get_if<ObjectReference>(&value)) reference->name.insert(0, prefix);
    };
    std::erase_if(properties, [&](const auto& entry) {
        const auto* value = std::get_if<PropertyValue>(&entry.second);
        return value && isNull(*value);
    });
    for (auto& [name, property] : properties) {
        if (auto* list = std::get_if<std::vector<PropertyValue>>(&property)) {
            std::erase_if(*list, isNull);
            std::ranges::for_each(*list, addPrefix);
        } else {
            addPrefix(std::get<PropertyValue>(property));
        }
    }
    return properties;
}

/// Whether an object among walls is one. A flag is surer than a class, and a class than a name.
Solidity solidityOf(const Object& object) {
    if (const auto solid = solidityFlagOf(object.data.properties)) return *solid ? Solidity::Solid : Solidity::Open;
    const Solidity byClass = solidityNamedBy(object.data.className);
    const Solidity byName = solidityNamedBy(object.name);
    if (byClass == Solidity::Solid || byClass == Solidity::Open) return byClass;
    return byName == Solidity::Unnamed ? byClass : byName;
}

class ObjectLayerReader {
public:
    ObjectLayerReader(Vec2 offset, const TiledMap& map, TiledParts& parts, Level& level)
        : map_(map), parts_(parts), level_(level), layer_(level.layers.back()),
          toPicture_(movingBy(map.pixelShift + offset)),
          // Among diamonds an offset is how high a layer is drawn, and not where it stands.
          toPlane_(chained(inverseOf(level.art.toPixels),
                           map.layout.hasDiamonds() ? movingBy(map.pixelShift) : toPicture_)) {}

    void read(pugi::xml_node group) {
        layerName_ = trimmed(group.attribute("name").value());
        holdsOpenThings_ = solidityNamedBy(layerName_) == Solidity::Open;
        for (const pugi::xml_node node : group.children("object"))
            readObject(node);
        if (trimmed(group.attribute("draworder").value()) != "index")
            std::ranges::stable_sort(sprites_, {}, &std::pair<double, Sprite>::first);
        for (const auto& [y, sprite] : sprites_)
            layer_.art.sprites.push_back(sprite);
        tellWallsFromTheRest();
    }

private:
    /// An object that has shapes.
    struct Body {
        std::size_t object;
        std::size_t firstShape;
        std::size_t endShape;
        Solidity solidity;
    };

    void readObject(pugi::xml_node node) {
        TileRef ref = map_.tilesets.find(node.attribute("gid").as_uint());
        Properties properties = parts_.properties.own(node);
        if (const std::string file = node.attribute("template").value(); !file.empty()) {
            const TiledParts::Template& model = parts_.templateAt(pathFrom(map_.folder, file));
            const pugi::xml_node original = model.document.root().child("object");
            if (!original) unclear_.insert(file + " (missing)");
            applyTemplate(node, original, parts_.copies);
            properties = parts_.properties.inheriting(std::move(properties), model.properties);
            if (ref.gid == 0) ref = model.tilesets.find(original.attribute("gid").as_uint());
        }
        Object object{.name = std::string(trimmed(node.attribute("name").value())),
                      .rotation = numberOf(node, "rotation", 0)};
        std::string& className = object.data.className = classOf(node);
        if (ref.tileset) {
            properties = parts_.properties.inheriting(std::move(properties), ref.tileset->tile(ref.id).properties);
            if (className.empty()) className = ref.tileset->tile(ref.id).className;
        }
        object.data.properties =
            withSourceIds(parts_.properties.withDefaults(std::move(properties), className), map_.idPrefix);
        // Objects have had ids since Tiled 0.11.
        const std::string_view id = trimmed(node.attribute("id").value());
        object.data.sourceId = concat(map_.idPrefix, id);
        if (id.empty() || id == "0") object.data.sourceId = concat(map_.idPrefix, '#', level_.objects.size() + 1);

        const std::size_t firstShape = layer_.shapes.size();
        bool isLargeTile = false;
        if (ref.gid != 0)
            isLargeTile = placeTile(node, ref, object) >= 2;
        else
            placeFigure(node, object);
        object.anchor = object.kind == Object::Kind::Polyline ? object.points[0] : Box::around(object.points).centre();
        // An export's tiles are its walls, whatever its zones are called.
        if (savedKindOf(object)) layer_.shapes.resize(firstShape);
        if (layer_.shapes.size() > firstShape) addBody(ref, firstShape, isLargeTile, object);
        if (object.name.empty() && className.empty() && !savedKindOf(object)) {
            parts_.copies.spend(layerName_.size());
            object.layerName = layerName_;
        }
        // An exported map has its markers in a layer of this name.
        if (layerName_ == "Markers" && object.kind == Object::Kind::Point && !object.name.empty() &&
            className.empty() && object.data.properties.empty())
            object.kind = Object::Kind::Marker;
        level_.objects.push_back(std::move(object));
    }

    void placeFigure(pugi::xml_node node, Object& object) {
        const Figure figure = figureOf(node);
        const Affine placement = chained(toPlane_, placementOf(node, map_.layout.objectToPixels));
        object.kind = figure.kind;
        object.points = mapped(figure.points, placement);
        if (auto shape = figure.shape(placement)) layer_.shapes.push_back(*std::move(shape));
    }

    /// Gives the area of its picture, in tiles.
    double placeTile(pugi::xml_node node, TileRef ref, Object& object) {
        const TileLayout& layout = map_.layout;
        Vec2 size{numberOf(node, "width", 0), numberOf(node, "height", 0)};
        const Vec2 own = ref.tileset ? ref.tileset->sizeOf(ref.id) : Vec2{};
        const bool sized = own.x > 0 && own.y > 0;
        if (size.x <= 0 || size.y <= 0) size = sized ? own : layout.tile;
        const Box box{scalingBy(size)(ref.anchor(layout)) * -1, size};
        // The picture stays upright, and only its position is projected.
        Affine turn = turningBy(object.rotation);
        turn.origin = placementOf(node, layout.objectToPixels).origin;
        const Affine placement = chained(turn, ref.placementIn(box, layout));

        auto sprite = ref.tileset ? ref.tileset->spriteOf(ref.id, level_) : std::nullopt;
        if (sprite && isVisible(node)) {
            sprite->placement = chained(toPicture_, placement);
            sprite->opacity = opacityOf(node);
            sprite->object = static_cast<int>(level_.objects.size());
            sprites_.emplace_back(numberOf(node, "y", 0), *sprite);
        }

        const Vec2 offset = sized ? scalingBy({size.x / own.x, size.y / own.y})(ref.tileset->offset) : Vec2{};
        const Affine boxToPlane = chained(toPlane_, chained(turn, movingBy(offset)));
        object.kind = Object::Kind::Tile;
        object.points = mapped(cornersOf(box), boxToPlane);
        Vec2 tiles = Box::around(object.points).size;
        if (layout.hasDiamonds()) { // It stands on the cell that is just above its foot.
            tiles = {size.x / layout.tile.x, size.y / layout.tile.y};
            const Vec2 centre = boxToPlane(box.origin + Vec2{size.x / 2, size.y - layout.tile.y / 2});
            object.points = mapped(cornersOf({{-0.5, -0.5}, {1, 1}}), movingBy(centre));
            object.rotation = 0;
        }
        addTileShapes(ref, object.points, chained(toPlane_, placement));
        return tiles.x * tiles.y;
    }

    /// A tile that is larger than a cell blocks with its collision shapes, if it has any, as a tree does with its
    /// trunk.
    void addTileShapes(TileRef ref, const Points& box, const Affine& toPlane) {
        std::vector<Shape> shapes = parts_.collisionShapesOf(ref, toPlane);
        const Vec2 size = Box::around(box).size;
        const bool whole = shapes.empty() || map_.layout.hasDiamonds() || std::max(size.x, size.y) <= 1;
        if (whole) layer_.shapes.push_back({box});
        for (Shape& shape : shapes)
            layer_.shapes.push_back(
                {std::move(shape.points), shape.filled, {level_.feature(std::string(shapedTiles))}, whole});
    }

    void addBody(TileRef ref, std::size_t firstShape, bool isLargeTile, Object& object) {
        object.features = parts_.featuresOf(ref, object.data.className, object.data.properties);
        if (!object.name.empty()) object.features.push_back(level_.feature("name=" + object.name));
        const Solidity solidity = solidityOf(object);
        object.mayBlock =
            isLargeTile && !holdsOpenThings_ && solidity != Solidity::Open && !solidityFlagOf(object.data.properties);
        if (namesWalls(object.name) && solidity == Solidity::Solid) level_.addFileRule("name=" + object.name);
        parts_.copies.spend((layer_.shapes.size() - firstShape) * (object.features.size() + layer_.features.size()) *
                            sizeof(int));
        for (Shape& shape : std::span(layer_.shapes).subspan(firstShape)) {
            shape.object = level_.objects.size();
            if (!shape.onlySharesLayer)
                shape.features.insert(shape.features.end(), object.features.begin(), object.features.end());
        }
        bodies_.push_back({level_.objects.size(), firstShape, layer_.shapes.size(), solidity});
    }

    void tellWallsFromTheRest() {
        const bool marksWalls =
            std::ranges::any_of(layer_.features, [&](int id) { return level_.features[id].hasFileRule; });
        const auto count = [&](Solidity solidity) { return std::ranges::count(bodies_, solidity, &Body::solidity); };
        // Whoever picks a layer that holds nothing but doors means those.
        const bool sortsOut = marksWalls || count(Solidity::Open) < std::ssize(bodies_);
        std::set<std::string> open;
        for (const Body& body : bodies_) {
            Object& object = level_.objects[body.object];
            const std::string title = !object.name.empty()             ? object.name
                                      : !object.data.className.empty() ? object.data.className
                                                                       : "object " + object.data.sourceId;
            if (body.solidity == Solidity::Unclear) unclear_.insert(title);
            if (body.solidity != Solidity::Open || !sortsOut) {
                object.features.insert(object.features.end(), layer_.features.begin(), layer_.features.end());
                continue;
            }
            open.insert(title);
            for (std::size_t i = body.firstShape; i < body.endShape; ++i)
                layer_.shapes[i].onlySharesLayer = true;
        }
        if (!marksWalls) return;
        if (!open.empty())
            level_.notes.push_back(concat("In the layer ", layerName_,
                                          ", these are no walls unless name= or class= picks "
                                          "them: ",
                                          listSome({open.begin(), open.end()}), '.'));
        if (!unclear_.empty())
            level_.doubts.push_back(concat("The layer ", layerName_, " has objects that may not be walls: ",
                                           listSome({unclear_.begin(), unclear_.end()}), '.'));
    }

    const TiledMap& map_;
    TiledParts& parts_;
    Level& level_;
    Layer& layer_;
    Affine toPicture_; ///< From the map's own picture to the level's.
    Affine toPlane_;
    std::string_view layerName_;
    bool holdsOpenThings_ = false;                   ///< By its name, such as "Enemies" or "Items".
    std::vector<std::pair<double, Sprite>> sprites_; ///< Each with its object's y.
    std::vector<Body> bodies_;
    std::set<std::string> unclear_; ///< The objects that may or may not be walls.
};

} // namespace

void readObjectLayer(pugi::xml_node group, Vec2 offset, const TiledMap& map, TiledParts& parts, Level& level) {
    ObjectLayerReader(offset, map, parts, level).read(group);
}

} // namespace gridwright::levels
