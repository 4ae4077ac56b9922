// Draws searches on the map as they stand at the timeline's step: their cells, scans, paths and numbers.
#pragma once

#include "widgets/map/view/map_view.h"
#include "widgets/paths/legend.h"
#include "widgets/paths/race.h"

namespace gridwright {

class RaceLayer : public MapLayer {
public:
    /// Shows one runner, or all of them overlaid.
    RaceLayer(const Document& document, const Race& race, const LinkPicture& links, std::optional<int> only)
        : document_(document), race_(race), links_(links), only_(only) {}

    void showOnly(std::optional<int> runner) { only_ = runner; }
    void setNumbers(bool numbers) { numbers_ = numbers; }

    /// The marks that this layer may draw at any step. The zoom changes only how they are worded, so that the map keeps
    /// its size.
    QList<Legend::Entry> legend(const Projection& projection) const;

    void tint(Raster& raster, const Projection& projection) override;
    void draw(QPainter& painter, const Projection& projection) override;
    QStringList describe(Cell cell) override;

private:
    /// What one half of a search shows on each block. It is kept, since most repaints change neither the view nor the
    /// step.
    struct CellStates {
        std::weak_ptr<const Trace> trace;
        std::tuple<int, int, Rect, bool, bool> inputs;
        std::vector<Trace::State> states;
    };

    /// A path or a trail that is drawn with lines, and not as cells.
    struct Lines {
        QList<QLineF> lines;
        QList<QLineF> hops; ///< Through links.
        QColor colour;
        int lane = 0;
        bool dotted = false;
    };

    void shade(Raster& raster, const Runner& runner, bool backward, bool withOpen, CellStates& cache) const;
    void tracePaths(Raster& raster, const Projection& projection);
    std::span<const Runner> shown() const;

    /// The one whose numbers and next cell are shown, or null.
    const Runner* foremost() const;

    /// All that the start can reach, when the goal is sealed off from it and the searches are over. Otherwise null.
    const ReachableCells* sealedRegion() const;
    bool isInDetail(const Runner& runner) const;
    bool showsCellsOf(const Runner& runner) const;
    bool showsOpenCellsOf(const Runner& runner) const;
    bool showsNumbers(const Projection& projection) const;
    void drawOpenCells(QPainter& painter, const Projection& projection, const Runner& runner, int nesting) const;
    void drawPaths(QPainter& painter, const Projection& projection) const;
    void drawJumps(QPainter& painter, const Projection& projection, const Runner& runner) const;

    const Document& document_;
    const Race& race_;
    const LinkPicture& links_;
    std::optional<int> only_;
    bool numbers_ = true;
    std::array<CellStates, 4> cellStates_;
    std::vector<Lines> paths_; ///< Found while tinting.
    Raster tinted_;            ///< The cells' colours, for behind their numbers.
};

} // namespace gridwright
