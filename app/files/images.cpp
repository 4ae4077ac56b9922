#include "app/files/images.h"

#include "app/files/disk.h"
#include "app/files/picture_ends.h"
#include <gridwright/io/levels/mapping.h>

#include <gridwright/base/text.h>
#include <gridwright/io/lines.h>

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <cmath>

namespace gridwright {
namespace {

using levels::Level;
using levels::Swatch;

Result<QImage> loadImage(const QString& path) {
    auto bytes = readFile(path);
    if (!bytes) return bytes.error();
    QBuffer buffer(&*bytes);
    // Naming the formats keeps other plugins, such as the one for SVG, away from the file.
    for (const auto& [format, isWhole] : {std::pair{"png", &isWholePng},
                                          {"pgm", isWholeNetpbm},
                                          {"bmp", isWholeBmp},
                                          {"jpeg", isWholeJpeg},
                                          {"gif", isWholeGif}}) {
        buffer.open(QIODevice::ReadOnly);
        const auto close = qScopeGuard([&] { buffer.close(); });
        QImageReader reader(&buffer, format);
        reader.setAutoDetectImageFormat(false);
        reader.setAutoTransform(true);
        if (!reader.canRead()) continue;
        if (const QSize size = reader.size(); size.isValid())
            if (auto checked = checkMapSize(size.width(), size.height()); !checked)
                return inFile(path, checked.error());
        if (!isWhole(std::string_view(bytes->constData(), bytes->size())))
            return inFile(path, {isWhole == isWholeNetpbm
                                     ? "the picture may be cut short in its last number; if it is whole, add a line end"
                                     : "the picture is cut short"});
        QImageReader::setAllocationLimit(static_cast<int>(maxMapCells * sizeof(QRgba64) >> 20) + 1);
        if (QImage image = reader.read(); !image.isNull()) return image;
        return inFile(path, {"the picture is damaged or cut short"});
    }
    return inFile(path, {"not a PNG, PGM, PBM, PPM, BMP, JPEG or GIF picture"});
}

/// Makes the level's one layer. `reduce` gives the number by which `describe` is to know a pixel.
template <typename Reduce>
Status readPixels(const QImage& image, Level& level, Reduce reduce, std::function<Swatch(std::uint32_t)> describe) {
    constexpr int strip = 64; // Converting a few rows at a time spares a copy of the whole at four bytes a pixel.
    level.bounds = {0, 0, image.width(), image.height()};
    level.layers.emplace_back();
    const auto block = level.addBlock({}, image.width(), image.height());
    if (!block) return block.error();
    levels::Palette palette(level, std::move(describe));
    for (int top = 0; top < image.height(); top += strip) {
        QImage rows = image.copy(0, top, image.width(), std::min(strip, image.height() - top));
        rows.convertTo(QImage::Format_ARGB32);
        const std::span pixels(reinterpret_cast<QRgb*>(rows.bits()), rows.sizeInBytes() / sizeof(QRgb));
        std::ranges::transform(pixels, pixels.begin(), reduce);
        if (auto appended = palette.append(pixels, **block); !appended) return appended;
    }
    return {};
}

/// Blends a transparent pixel with white.
Colour onWhite(QRgb pixel) {
    const int alpha = qAlpha(pixel);
    if (alpha == 255) return pixel & RGB_MASK;
    const auto mix = [&](int channel) { return 255 - (255 - channel) * alpha / 255; };
    return qRgb(mix(qRed(pixel)), mix(qGreen(pixel)), mix(qBlue(pixel))) & RGB_MASK;
}

/// The picture is its own art, with a pixel to each unit.
void showPicture(Level& level, levels::Picture picture) {
    if (!level.cellShape.hasDiagonals()) return; // Its pixels are not where the hexagons are.
    level.art.pictures.push_back(std::move(picture));
    level.layers.back().art.sprites.emplace_back();
}

void addShadeFeatures(Level& level) {
    level.feature(std::string(levels::darkCells));
    level.feature(std::string(levels::lightCells));
}

enum class RosMode : std::uint8_t { Trinary, Scale, Raw };
constexpr std::array<std::string_view, 3> rosModeNames{"trinary", "scale", "raw"};

struct RosSettings {
    std::string image;
    RosMode mode = RosMode::Trinary;
    bool negate = false;
    double freeBelow = 0;
    double occupiedFrom = 0;

    std::string_view classify(std::uint32_t grey) const {
        if (mode == RosMode::Raw)
            return grey == 0 ? "free" : grey < 100 ? "partial" : grey == 100 ? "occupied" : "unknown";
        if (grey > 255) return "unknown";
        const double occupancy = (negate ? grey : 255 - grey) / 255.0;
        if (occupancy <= freeBelow) return "free";
        return occupancy >= occupiedFrom ? "occupied" : mode == RosMode::Scale ? "partial" : "unknown";
    }
};

Result<RosSettings> readRosSettings(std::string_view text) try {
    if (text.size() > std::size_t{1} << 20) return Error{"not a ROS map, whose YAML is a few lines"};
    std::string yaml; // yaml-cpp does not take a lone CR for the end of a line.
    for (Lines lines(text); const auto line = lines.next();)
        yaml.append(*line).push_back('\n');
    const YAML::Node root = YAML::Load(yaml);
    if (!root.IsMap() || !root["image"]) return Error{"not a ROS map: it names no \"image\""};
    const auto word = [&](const char* key) { return std::string(root[key] ? trimmed(root[key].Scalar()) : ""); };
    const auto fault = [&](const char* key, std::string_view expected) {
        if (!root[key]) return Error{concat('"', key, "\" is missing")};
        return Error{concat(key, " must be ", expected, ", not \"", word(key), '"'), root[key].Mark().line + 1};
    };

    RosSettings settings{word("image")};
    if (settings.image.empty()) return fault("image", "the name of a picture");
    const auto mode = root["mode"] ? parseEnum<RosMode>(rosModeNames, word("mode")) : RosMode::Trinary;
    if (!mode) return fault("mode", listChoices(rosModeNames));
    settings.mode = *mode;
    if (const auto number = parseNumber<double>(word("negate")))
        settings.negate = *number != 0;
    else if (!root["negate"] || !YAML::convert<bool>::decode(root["negate"], settings.negate))
        return fault("negate", "0 or 1");
    for (const auto& [key, value] :
         {std::pair{"free_thresh", &settings.freeBelow}, {"occupied_thresh", &settings.occupiedFrom}}) {
        const auto number = parseNumber<double>(word(key));
        if (!number || std::isnan(*number) || *number < 0 || *number > 1) return fault(key, "a number from 0 to 1");
        *value = *number;
    }
    if (settings.freeBelow > settings.occupiedFrom) return fault("free_thresh", "at most occupied_thresh");
    return settings;
} catch (const YAML::DeepRecursion& error) {
    return Error{"not a ROS map: it is nested too deeply", error.mark.line + 1};
} catch (const YAML::Exception& error) {
    return Error{"not valid YAML: " + error.msg, error.mark.line + 1, error.mark.column + 1};
}

constexpr QLatin1StringView shapeKey("Gridwright shape");
constexpr QLatin1StringView staggerKey("Gridwright stagger");

Shape notedShape(const QImage& image) {
    const auto kind = parseEnum<Shape::Kind>(shapeNames, image.text(shapeKey).toStdString());
    const auto stagger = parseEnum<Shape::Stagger>(staggerNames, image.text(staggerKey).toStdString());
    return kind && stagger ? Shape{*kind, *stagger} : Shape{};
}

} // namespace

void noteShape(QImage& image, Shape shape) {
    if (shape == Shape{}) return;
    image.setText(shapeKey, QString::fromUtf8(shapeNames[static_cast<int>(shape.kind)]));
    image.setText(staggerKey, QString::fromUtf8(staggerNames[static_cast<int>(shape.stagger)]));
}

int brightnessOf(Colour colour) {
    return (299 * qRed(colour) + 587 * qGreen(colour) + 114 * qBlue(colour) + 500) / 1000;
}

Status readImage(const QString& path, Level& level) {
    const auto image = loadImage(path);
    if (!image) return image.error();
    const auto describe = [&](Colour colour) {
        const int id = level.feature("colour=" + colourToString(colour));
        level.features[id].colour = colour;
        return Swatch{.features = {id}, .brightness = brightnessOf(colour)};
    };
    level.cellShape = notedShape(*image);
    const Level blank = level;
    if (!readPixels(*image, level, onWhite, describe)) { // A photograph has too many colours, but few greys.
        level = blank;
        const auto toGrey = [](QRgb pixel) { return brightnessOf(onWhite(pixel)) * 0x010101U; };
        if (auto read = readPixels(*image, level, toGrey, describe); !read) return inFile(path, read.error());
    }
    showPicture(level, {level.path});
    addShadeFeatures(level);
    level.addFileRule(std::string(levels::darkCells));
    return {};
}

Status readRosMap(std::string_view text, Level& level) {
    const auto settings = readRosSettings(text);
    if (!settings) return settings.error();
    // The name is often a path on the robot, while the picture has been copied beside the YAML.
    std::string name = settings->image;
    if (QFileInfo(QString::fromStdString(name)).isAbsolute() && !QFileInfo::exists(QString::fromStdString(name)))
        name.erase(0, name.rfind('/') + 1);
    const std::string imagePath = level.addPart(name);
    const auto image = loadImage(QString::fromStdString(imagePath));
    if (!image) return image.error();

    addShadeFeatures(level);
    level.addFileRule("cells=occupied");
    level.addFileRule("cells=unknown", {'?', "unknown", 0x8b93a1, blockedCost});
    if (settings->mode != RosMode::Trinary)
        level.addFileRule("cells=partial", {'p', "partly occupied", 0xd9c58f, 5 * unitCost});
    constexpr std::uint32_t transparent = 256;
    const auto toGrey = [](QRgb pixel) {
        return qAlpha(pixel) < 255 ? transparent : (qRed(pixel) + qGreen(pixel) + qBlue(pixel)) / 3U;
    };
    Status read = readPixels(*image, level, toGrey, [&](std::uint32_t grey) {
        return Swatch{.features = {level.feature(concat("cells=", settings->classify(grey)))},
                      .brightness = static_cast<int>(grey)};
    });
    if (!read) return read;
    showPicture(level, {imagePath});
    // map_saver writes what was never seen as this grey, and a free_thresh that lets it through.
    constexpr int unmapped = 205;
    if (settings->classify(unmapped) == "free" && std::ranges::count(level.swatches, unmapped, &Swatch::brightness) > 0)
        level.notes.push_back(concat("With free_thresh at ", settings->freeBelow,
                                     ", the grey of unmapped cells (205) is free, as it is in Nav2. To make it "
                                     "unknown, and so blocked, set free_thresh to 0.196."));
    return {};
}

} // namespace gridwright
