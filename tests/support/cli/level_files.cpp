#include "support/cli/level_files.h"

#include "support/cli/command_line.h"

#include <gridwright/base/text.h>

#include <QDir>

namespace gridwright::testing {

std::string rowsOf(const Map& map) {
    std::string rows;
    for (int y = 0; y < map.grid.size().height; ++y) {
        if (y > 0) rows += '/';
        for (int x = 0; x < map.grid.size().width; ++x)
            rows += static_cast<char>(map.grid.at({x, y}));
    }
    return rows;
}

std::string markersOf(const Map& map) {
    std::string text;
    for (const Marker& marker : *map.markers)
        text += concat(text.empty() ? "" : " ", marker.name, '@', toString(marker.cell));
    return text;
}

QString LevelFiles::put(const QString& name, const QByteArray& bytes) const {
    QDir().mkpath(QFileInfo(path(name)).path());
    return putFile(folder_, name, bytes);
}

Result<OpenedFile> LevelFiles::open(const QString& name, const QByteArray& bytes, const std::string& walls,
                                    Mapping mapping) const {
    if (!walls.empty()) mapping.rules.push_back({walls});
    return openFile(put(name, bytes), mapping);
}

QString LevelFiles::read(const QString& name, const QByteArray& bytes, const std::string& walls,
                         Mapping mapping) const {
    const auto opened = open(name, bytes, walls, std::move(mapping));
    return QString::fromStdString(opened ? rowsOf(opened->scenario.map) : opened.error().message);
}

} // namespace gridwright::testing
