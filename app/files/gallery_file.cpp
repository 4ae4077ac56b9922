#include "app/files/examples.h"

#include "app/files/disk.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

namespace gridwright {
namespace {

constexpr QLatin1StringView galleryRoot(":/project/");

std::string textOf(const QJsonValue& json) {
    return json.toString().toStdString();
}

std::vector<std::string> textsOf(const QJsonValue& json) {
    std::vector<std::string> texts;
    for (const QJsonValue text : json.toArray())
        texts.push_back(textOf(text));
    return texts;
}

std::string embeddedText(const std::string& path) {
    return readFile(galleryRoot + QString::fromStdString(path))->toStdString();
}

/// A box is "title: detail", or empty for a gap. An arrow is "from > to: label", or "subclass |> base".
Diagram diagramOf(const QJsonValue& json) {
    Diagram diagram;
    const QJsonArray rows = json["boxes"].toArray();
    for (int row = 0; row < rows.size(); ++row)
        for (int column = 0; column < rows[row].toArray().size(); ++column)
            if (const QString box = rows[row][column].toString(); !box.isEmpty())
                diagram.boxes.push_back(
                    {box.section(": ", 0, 0).toStdString(), box.section(": ", 1).toStdString(), column, row});
    for (const QJsonValue arrow : json["arrows"].toArray()) {
        const QString ends = arrow.toString().section(": ", 0, 0);
        const bool inherits = ends.contains(" |> ");
        const QString sign = inherits ? " |> " : " > ";
        diagram.arrows.push_back({ends.section(sign, 0, 0).toStdString(), ends.section(sign, 1).toStdString(),
                                  arrow.toString().section(": ", 1).toStdString(), inherits});
    }
    return diagram;
}

PatternListing listingOf(const std::string& pattern) {
    const std::string stem = "resources/patterns/listings/" + pattern;
    return {stem + ".cpp", embeddedText(stem + ".cpp"), embeddedText(stem + ".txt")};
}

Excerpt excerptOf(const QJsonValue& json) {
    const std::string path = textOf(json["path"]);
    return findExcerpt(path, embeddedText(path), textOf(json["from"]), textOf(json["to"]));
}

GalleryEntry entryOf(const QJsonValue& json, const QJsonObject& group) {
    GalleryEntry entry{.name = textOf(json["name"]),
                       .title = textOf(json["title"]),
                       .group = textOf(group["group"]),
                       .isPattern = group["patterns"].toBool(true),
                       .keywords = textsOf(json["keywords"]),
                       .summary = textOf(json["summary"]),
                       .problem = textOf(json["problem"]),
                       .explanation = textOf(json["explanation"]),
                       .diagram = diagramOf(json),
                       .lessons = textsOf(json["lessons"]),
                       .avoid = textOf(json["avoid"]),
                       .engine = textOf(json["engine"]),
                       .excerpt = excerptOf(json["excerpt"])};
    if (entry.isPattern) entry.listing = listingOf(entry.name);
    return entry;
}

} // namespace

Gallery loadGallery() {
    Gallery gallery;
    for (const QFileInfo& file :
         QDir(galleryRoot + QString("resources/patterns")).entryInfoList(QDir::Files, QDir::Name)) {
        const QJsonObject group = readJsonObject(file.filePath());
        for (const QJsonValue entry : group["entries"].toArray())
            gallery.push_back(entryOf(entry, group));
    }
    return gallery;
}

} // namespace gridwright
