// The example scenarios, the lessons and the pattern gallery, which are compiled in.
#pragma once

#include <gridwright/experiments/gallery.h>
#include <gridwright/experiments/lesson.h>
#include <gridwright/scenario/scenario.h>

#include <QStringList>

namespace gridwright {

QStringList exampleNames();
QString examplePath(const QString& name);
Scenario loadExample(const QString& name);

/// The name of the workspace that it opens in.
QString workspaceOfExample(const QString& name);

/// `name` is a path in resources/lessons, without its suffix.
Lesson loadLesson(const QString& name);

/// Their names, in the order in which they build on each other.
QStringList pathfindingLessons();

/// With the source files that its entries show.
Gallery loadGallery();

} // namespace gridwright
