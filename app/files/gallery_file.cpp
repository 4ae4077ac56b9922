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

/// A box is "title: detail", or empty for a gap. An arrow is "from > to: label".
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
        diagram.arrows.push_back({ends.section(" > ", 0, 0).toStdString(), ends.section(" > ", 1).toStdString(),
                                  arrow.toString().section(": ", 1).toStdString()});
    }
    return diagram;
}

GalleryEntry entryOf(const QJsonValue& json, const QJsonObject& group) {
    GalleryEntry entry{.name = textOf(json["name"]),
                       .title = textOf(json["title"]),
                       .group = textOf(group["group"]),
                       .isPattern = group["patterns"].toBool(true),
                       .summary = textOf(json["summary"]),
                       .explanation = textOf(json["explanation"]),
                       .avoid = textOf(json["avoid"]),
                       .diagram = diagramOf(json)};
    for (const QJsonValue name : json["lessons"].toArray())
        entry.lessons.push_back(textOf(name));
    for (const QJsonValue source : json["sources"].toArray())
        entry.sources.push_back({textOf(source["path"]), textOf(source["anchor"]),
                                 readFile(galleryRoot + source["path"].toString())->toStdString()});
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
