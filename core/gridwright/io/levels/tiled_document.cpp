#include <gridwright/io/levels/tiled_document.h>

#include <gridwright/grid/map_source.h>
#include <gridwright/io/json_reader.h>
#include <gridwright/io/levels/tile_data.h>
#include <gridwright/io/lines.h>
#include <gridwright/io/xml_references.h>

#include <nlohmann/json.hpp>

#include <cmath>

namespace gridwright::levels {
namespace {

using Json = nlohmann::json;

std::string textOf(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

void convert(const Json& json, pugi::xml_node node);

void convertProperties(const Json& json, pugi::xml_node node);

/// A member of a class has only its value, whose kind then gives its type.
void convertValue(const Json& value, pugi::xml_node node) {
    if (!node.attribute("type"))
        node.append_attribute("type") = value.is_object()    ? "class"
                                        : value.is_array()   ? "list"
                                        : value.is_boolean() ? "bool"
                                        : value.is_number()  ? "float"
                                                             : "string";
    if (value.is_object()) return convertProperties(value, node);
    if (!value.is_array()) {
        node.append_attribute("value") = value.is_null() ? "" : textOf(value).c_str();
        return;
    }
    for (const Json& item : value)
        (item.contains("value") ? convert : convertValue)(item, node.append_child("item"));
}

/// The members of a class, and all properties before Tiled 1.2, are an object and not a list.
void convertProperties(const Json& json, pugi::xml_node node) {
    pugi::xml_node list = node.append_child("properties");
    for (const auto& entry : json.items()) {
        pugi::xml_node property = list.append_child("property");
        if (!json.is_array()) property.append_attribute("name") = entry.key().c_str();
        (json.is_array() ? convert : convertValue)(entry.value(), property);
    }
}

/// JSON has a picture's attributes on its owner.
void convertImage(pugi::xml_node owner) {
    pugi::xml_node image = owner.append_child("image");
    for (const auto& [inJson, inXml] : {std::pair{"image", "source"},
                                        {"imagewidth", "width"},
                                        {"imageheight", "height"},
                                        {"transparentcolor", "trans"}})
        if (owner.attribute(inJson)) image.append_attribute(inXml) = owner.attribute(inJson).value();
}

/// A list is left only where it holds something other than digits, such as 1.0.
void convertCells(const Json& cells, pugi::xml_node node) {
    std::string text;
    for (std::size_t i = 0; cells.is_array() && i < cells.size(); ++i) {
        std::array<char, 32> digits{}; // Seventeen places write any tile's number with no exponent.
        if (cells[i].is_number())
            std::to_chars(digits.data(), &digits.back(), cells[i].get<double>(), std::chars_format::general, 17);
        text.append(cells[i].is_number() ? digits.data() : textOf(cells[i])).push_back(',');
    }
    node.text().set(cells.is_string() ? cells.get_ref<const std::string&>().c_str() : text.c_str());
}

void convertData(const Json& layer, pugi::xml_node node) {
    pugi::xml_node data = node.append_child("data");
    data.append_attribute("encoding") = node.attribute("encoding").as_string("csv");
    data.append_attribute("compression") = node.attribute("compression").value();
    if (!layer.contains("chunks")) return convertCells(layer["data"], data);
    for (const Json& chunk : layer["chunks"])
        convert(chunk, data.append_child("chunk"));
}

void convertPoints(const Json& points, pugi::xml_node node) {
    std::string text;
    for (const Json& point : points)
        text += point.contains("x") && point.contains("y") ? concat(textOf(point["x"]), ',', textOf(point["y"]), ' ')
                                                           : "? ";
    node.append_attribute("points") = text.c_str();
}

void convertMember(const std::string& key, const Json& value, pugi::xml_node node) {
    if (key == "properties" || key == "members") {
        convertProperties(value, node);
    } else if (key == "polygon" || key == "polyline") {
        convertPoints(value, node.append_child(key.c_str()));
    } else if (key == "objectgroup" || key == "object" || key == "text" || key == "tileset" || key == "tileoffset" ||
               key == "grid") {
        convert(value, node.append_child(key.c_str()));
    } else if (key == "animation" && value.is_array() && !value.empty()) {
        convert(value.front(), node.append_child("animation").append_child("frame"));
    } else if (key == "propertyTypes") {
        for (const Json& type : value)
            if (type.contains("members")) convert(type, node.append_child("class"));
    } else if (key == "layers") {
        for (const Json& layer : value) {
            const std::string type = layer.contains("type") ? textOf(layer["type"]) : "";
            convert(layer, node.append_child(type == "tilelayer" || type.empty() ? "layer" : type.c_str()));
        }
    } else if (key == "tilesets" || key == "objects" || (key == "tiles" && value.is_array())) {
        for (const Json& item : value)
            convert(item, node.append_child(key.substr(0, key.size() - 1).c_str()));
    } else if (key == "tiles" || key == "tileproperties") { // Before Tiled 1.2, these were objects keyed by id.
        for (const auto& entry : value.items()) {
            pugi::xml_node tile = node.append_child("tile");
            tile.append_attribute("id") = entry.key().c_str();
            (key == "tiles" ? convert : convertProperties)(entry.value(), tile);
        }
    }
}

void convert(const Json& json, pugi::xml_node node) {
    if (!json.is_object()) return;
    for (const auto& entry : json.items()) {
        const Json& value = entry.value();
        if (entry.key() == "value") continue;
        if (value.is_structured())
            convertMember(entry.key(), value, node);
        else if (value == true && (entry.key() == "ellipse" || entry.key() == "capsule" || entry.key() == "point"))
            node.append_child(entry.key().c_str());
        else if (entry.key() == "propertyType") // As a project spells it.
            node.append_attribute("propertytype") = textOf(value).c_str();
        else if (!value.is_null() && entry.key() != "data")
            node.append_attribute(entry.key().c_str()) = textOf(value).c_str();
    }
    if (json.contains("value")) convertValue(json["value"], node);
    if (node.attribute("image")) convertImage(node);
    if (!json.contains("data") && !json.contains("chunks")) return;
    if (node.name() == std::string_view("chunk") && json.contains("data"))
        convertCells(json["data"], node);
    else
        convertData(json, node);
}

} // namespace

Status TiledDocument::load(std::string_view text, const char* kind) {
    const std::string wrongKind = concat("not a Tiled ", kind);
    if (trimmed(text).empty()) return Error{wrongKind + ": the file is empty"};
    if (const std::size_t first = text.find_first_of("<{"); first == std::string_view::npos || text[first] == '{')
        return readJson(withListsAsText(text, "data"), [&](const JsonReader& json) {
            const auto type = json.find("type");
            const bool fits = type ? equalIgnoringCase(trimmed(type->text()), kind)
                                   : json.find("tilewidth") || kind == std::string_view("project");
            if (!fits) json.fail(wrongKind);
            convert(json.json(), document_.append_child(kind));
        });
    xml_ = text;
    const auto parsed = document_.load_buffer(xml_.data(), xml_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) return gridwright::errorAt(xml_, parsed.offset, concat("not valid XML: ", parsed.description()));
    if (root().name() != std::string_view(kind)) return errorAt(root(), concat(wrongKind, ", but a ", root().name()));
    return checkCharacterReferences(xml_);
}

Error TiledDocument::errorAt(pugi::xml_node node, std::string message) const {
    if (xml_.empty() || node.offset_debug() < 0) return {std::move(message)};
    return gridwright::errorAt(xml_, node.offset_debug(), std::move(message));
}

double numberOf(pugi::xml_node node, const char* name, std::optional<double> fallback) {
    const pugi::xml_attribute attribute = node.attribute(name);
    const auto number = attribute ? parseNumber<double>(trimmed(attribute.value())) : fallback;
    if (number && std::abs(*number) <= maxSourceCoordinate) return *number;
    const std::string what = concat("the ", node.name(), "'s ", name);
    if (!attribute) throw TiledError{node, what + " is missing"};
    throw TiledError{node, concat(what, number ? " is too large: " : " is not a number: ", attribute.value())};
}

int wholeOf(pugi::xml_node node, const char* name, int lowest, std::optional<int> fallback) {
    const double number = numberOf(node, name, fallback);
    if (number == std::floor(number) && number >= lowest) return static_cast<int>(number);
    throw TiledError{node, concat("the ", node.name(), "'s ", name, " must be a whole number from ", lowest)};
}

bool isVisible(pugi::xml_node node) {
    const std::string_view text = trimmed(node.attribute("visible").value());
    return text != "0" && !equalIgnoringCase(text, "false");
}

float opacityOf(pugi::xml_node node) {
    return static_cast<float>(std::clamp(numberOf(node, "opacity", 1), 0.0, 1.0));
}

std::optional<TiledColour> colourOf(pugi::xml_node node, const char* name) {
    std::string_view text = trimmed(node.attribute(name).value());
    if (text.starts_with('#')) text.remove_prefix(1);
    std::uint32_t argb = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 6 && text.size() != 8) || std::from_chars(text.data(), end, argb, 16).ptr != end)
        return std::nullopt;
    return TiledColour{argb & 0xffffff, text.size() == 6 ? 1 : static_cast<float>(argb >> 24) / 255};
}

std::string_view classOf(pugi::xml_node node) {
    return trimmed(node.attribute("class").as_string(node.attribute("type").value()));
}

} // namespace gridwright::levels
