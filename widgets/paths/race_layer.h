// Draws searches on the map as they stand at the timeline's step: open, closed and current cells, numbers and paths.
#pragma once

#include "widgets/map/view/map_view.h"
#include "widgets/paths/race.h"

namespace gridwright {

class RaceLayer : public MapLayer {
public:
    /// How strongly a search's colour tints its cells, out of 256.
    static constexpr unsigned closedTint = 32;
    static constexpr unsigned openTint = 192;
    static constexpr unsigned reachTint = 120;
    static constexpr QRgb reachColour = 0xf0d442;

    /// Shows one runner, or all of them overlaid.
    RaceLayer(const Document& document, const Race& race, std::optional<int> only)
        : document_(document), race_(race), only_(only) {}

    void tint(Raster& raster, const Projection& projection) override;
    void draw(QPainter& painter, const Projection& projection) override;
    QStringList describe(Cell cell) override;

private:
    /// What one search shows on each block. It is kept, since most repaints change neither the view nor the step.
    struct CellStates {
        std::weak_ptr<const Trace> trace;
        std::tuple<int, int, Rect, bool> inputs;
        std::vector<Trace::State> states;
    };

    static void shade(Raster& raster, const Runner& runner, int step, bool withOpen, CellStates& cache);
    std::span<const Runner> shown() const;

    /// The start's region, when the goal is sealed off from it and the searches are over. Otherwise 0.
    int sealedRegion() const;
    bool showsCellsOf(const Runner& runner) const;
    bool showsOpenCellsOf(const Runner& runner) const;
    void drawOpenCells(QPainter& painter, const Projection& projection, const Runner& runner, int nesting) const;
    void drawNumbers(QPainter& painter, const Projection& projection, const Runner& runner) const;
    void drawCaption(QPainter& painter, const Runner& runner) const;

    const Document& document_;
    const Race& race_;
    std::optional<int> only_;
    std::array<CellStates, 2> cellStates_;
    std::vector<QList<QLineF>> pathLines_; ///< Found while tinting: each path's lines, unless it was drawn as cells.
};

} // namespace gridwright
