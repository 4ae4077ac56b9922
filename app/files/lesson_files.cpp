#include "app/files/examples.h"

#include "app/files/disk.h"

#include <QDir>
#include <QJsonArray>

namespace gridwright {
namespace {

constexpr QLatin1StringView lessonsFolder(":/project/resources/lessons/");

} // namespace

QStringList pathfindingLessons() {
    QStringList names;
    for (const QFileInfo& file : QDir(lessonsFolder + QString("pathfinding")).entryInfoList(QDir::Files, QDir::Name))
        names << "pathfinding/" + file.completeBaseName();
    return names;
}

Lesson loadLesson(const QString& name) {
    const QJsonObject json = readJsonObject(lessonsFolder + name + ".json");
    Lesson lesson{json["title"].toString(), json["scenario"].toString(), json["workspace"].toString(),
                  json["main-view"].toString()};
    // A step keeps what earlier ones set, so that it looks the same whichever way the student came.
    QVariantMap view;
    for (const QJsonValue step : json["steps"].toArray()) {
        view.insert(step["view"].toObject().toVariantMap());
        lesson.steps.append({step["do"].toString(), step["see"].toString(), QJsonObject::fromVariantMap(view)});
    }
    return lesson;
}

} // namespace gridwright
