// An example with a few guided steps. resources/lessons holds them, and docs/lessons.md has their format.
#pragma once

#include <QJsonObject>
#include <QList>

namespace gridwright {

struct Lesson {
    struct Step {
        QString action;   ///< What the student does.
        QString effect;   ///< What they then see, and why.
        QJsonObject view; ///< Parts of the `Session` that the step sets.
    };

    QString title;
    QString scenario;  ///< The name of an example.
    QString workspace; ///< As a scenario's "workspace". The docks that it names are the only ones shown.
    QString mainView;  ///< The dock that takes the middle, or empty for the workspace's own view.
    QList<Step> steps;
};

} // namespace gridwright
