#include "app/files/import/wall_names.h"

#include <QRegularExpression>

namespace gridwright {
namespace {

/// In lower case and the singular.
QStringList wordsOf(std::string_view name) {
    static const QRegularExpression gap(R"(\P{L}+|(?<=\p{Ll})(?=\p{Lu}))");
    QStringList words = QString::fromUtf8(name).split(gap, Qt::SkipEmptyParts);
    for (QString& word : words) {
        word = word.toLower();
        if (word.size() > 3 && word.endsWith('s')) word.chop(1);
    }
    return words;
}

bool saysOnly(std::string_view name, const QStringList& meanings) {
    static const QStringList neutral{"is",   "has",  "can", "ge",   "and",  "layer", "tile",   "object", "map",
                                     "mask", "grid", "int", "data", "area", "main",  "static", "world",  "level"};
    QStringList words = wordsOf(name);
    words.removeIf([](const QString& word) { return neutral.contains(word); });
    return !words.isEmpty() && std::ranges::all_of(words, [&](const QString& word) { return meanings.contains(word); });
}

} // namespace

bool namesWalls(std::string_view name) {
    return saysOnly(name, {"collision", "collide", "collider", "collidable", "colliding", "solid", "wall", "obstacle",
                           "blocked", "blocking", "blocker", "impassable", "unwalkable"});
}

bool namesFloor(std::string_view name) {
    return saysOnly(name, {"walkable", "passable"});
}

bool namesPassage(std::string_view name) {
    static const QStringList passages{"ladder", "oneway", "way", "through", "floor", "walkable", "passable", "empty"};
    return std::ranges::any_of(wordsOf(name), [](const QString& word) { return passages.contains(word); });
}

} // namespace gridwright
