#include "app/files/examples.h"

#include "app/files/disk.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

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
    const auto text = [](const QJsonValue& value) { return value.toString().toStdString(); };
    Lesson lesson{text(json["title"]), text(json["scenario"]), text(json["workspace"]), text(json["main-view"])};
    // A step keeps what earlier ones set, so that it looks the same whichever way the student came.
    QVariantMap view;
    for (const QJsonValue step : json["steps"].toArray()) {
        view.insert(step["view"].toObject().toVariantMap());
        lesson.steps.push_back(
            {text(step["do"]), text(step["see"]), QJsonDocument::fromVariant(view).toJson().toStdString()});
    }
    return lesson;
}

} // namespace gridwright
