// Colours the cells on which a playtest's player was caught or stuck.
#pragma once

#include "widgets/map/view/map_view.h"
#include "widgets/paths/legend.h"

#include <gridwright/verify/playtest.h>

namespace gridwright {

class HeatLayer : public MapLayer {
public:
    void setCells(std::span<const CellReport> cells);
    /// Empty while there is nothing to show.
    QList<Legend::Entry> legend() const;
    static QString describeCell(const CellReport& report);

    void tint(Raster& raster, const Projection& projection) override;
    QStringList describe(Cell cell) override;

private:
    std::vector<CellReport> cells_; ///< Without their examples, and the most often caught first.
};

} // namespace gridwright
