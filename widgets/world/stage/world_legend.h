// What the colours and marks on the world's map stand for, and what a click would do.
#pragma once

#include "widgets/paths/legend.h"
#include "widgets/world/world_selection.h"

#include <QLabel>

namespace gridwright {

class WorldLegend : public QLabel {
    Q_OBJECT

public:
    struct Shown {
        bool buckets = false;
        bool objects = false;
        bool markers = false;
    };

    WorldLegend();

    /// `hint` is plain text, and follows the keys.
    void describe(const WorldSelection& selection, Shown shown, const QList<Legend::Entry>& marks, const QString& hint);

private:
    void addKey(const QColor& colour, const QString& label, const QString& symbol);
    void addKey(const QImage& picture, const QString& label);
    void addMark(const Legend::Entry& entry, const Map& map);
    void addAgents(const World& world);
    void addTerrains(const Map& map, const std::vector<Gate>& gates);

    QStringList parts_;
};

} // namespace gridwright
