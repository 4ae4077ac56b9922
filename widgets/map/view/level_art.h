// A level's art, ready to be drawn at any scale.
//
// A part is first painted as the level's own editor lays it out, and then stretched or turned to fit the map. It is
// painted at a detail: at detail d, cells are 2^d pixels apart, so tiles meet with no seams and each is shrunk only
// once. The finest detail is the art's own size. Those below 0, where a pixel holds several cells, are made in advance.
#pragma once

#include "widgets/map/view/art_pictures.h"
#include "widgets/map/view/sprites.h"

#include <gridwright/base/progress.h>
#include <gridwright/io/levels/level.h>

#include <QStringList>
#include <QTransform>

#include <unordered_set>

namespace gridwright {

/// Objects of a level, by their `ObjectData::sourceId`.
using SourceIds = std::unordered_set<std::string>;

/// It never changes, so any thread may draw it.
class LevelArt {
public:
    /// Tiles at the detail that was last drawn. Whoever draws keeps these, and empties them for other art.
    struct Stamps {
        int detail = 0;
        std::vector<std::optional<ArtPatch>> bySwatch;
        std::size_t pixels = 0;
    };

    /// Loads the pictures, so call it off the GUI thread. What cannot be loaded is left out, with a note.
    LevelArt(std::shared_ptr<const levels::Level> level, const ReadPictureFile& read, Progress& progress);
    LevelArt(const LevelArt&) = delete;
    LevelArt& operator=(const LevelArt&) = delete;

    /// Whether there is nothing to draw.
    bool empty() const { return overviews_.empty(); }

    /// Sentences on what was left out.
    const QStringList& notes() const { return notes_; }
    const std::shared_ptr<const levels::Level>& level() const { return level_; }

    /// How many of the level's units make the side of a cell of a map that was imported from it. It may take as long as
    /// the import, where the level's layers have different grids.
    int unitsPerCell(const Map& map) const;

    /// From the map's points, as a `Projection` has them, to the level's units. Nothing if the map has since been given
    /// another shape.
    std::optional<QTransform> unitsOf(const Map& map, int unitsPerCell) const;

    /// `toUnits` takes the image's pixels to the level's units. The image is `Format_ARGB32`, and is transparent where
    /// there is no art. It leaves out the `hidden` objects, unless a pixel holds several cells.
    QImage draw(QSize size, const QTransform& toUnits, Stamps& stamps, const SourceIds& hidden = {}) const;

private:
    /// Finds the boxes that touch an area, in the order in which they were added. It passes over whole groups, since
    /// neighbours in a file are mostly neighbours in the level.
    class BoxIndex {
    public:
        void add(const QRectF& box);
        template <typename Visit>
        void forEachIn(const QRectF& area, Visit visit) const;

    private:
        static constexpr std::size_t groupSize = 64;
        std::vector<QRectF> boxes_;
        std::vector<QRectF> groups_;
    };

    struct Layer {
        const levels::Layer* source = nullptr;
        QRgb tint = noTint;
        BoxIndex blocks; ///< In cells.
        std::vector<ArtSprite> sprites;
        BoxIndex spriteBoxes;
        std::vector<int> spriteObjects; ///< Each one's `Sprite::object`.
    };

    struct Overview {
        int detail;
        ArtPatch patch;
    };

    QPointF centreOf(Cell cell) const;
    bool measure();
    void loadPictures(const ReadPictureFile& read, Progress& progress);
    double placeSwatches();
    double placeLayers();
    void makeDots();
    void makeOverviews(Progress& progress);

    QPointF scaleAt(int detail) const;
    Rect boundsAt(int detail) const;
    ArtPatch paint(Rect area, int detail, Stamps& stamps, const SourceIds& hidden) const;
    void paintCells(ArtPatch& patch, const Layer& layer, int detail, Stamps& stamps) const;
    void paintCell(ArtPatch& patch, levels::SwatchId id, Cell shift, QRgb tint, Stamps& stamps) const;

    std::shared_ptr<const levels::Level> level_;
    QStringList notes_;
    std::vector<QImage> pictures_;
    QRgb background_ = 0;

    // Pixels are the level's own, but counted from the corner of the box round it.
    QTransform toPixels_;
    QPointF corner_;
    QSizeF size_;
    QPointF step_; ///< The pixels from one cell to the next.
    int finest_ = 0;
    bool rectangular_ = true;

    std::vector<ArtSprite> swatches_; ///< Each on the level's first cell.
    QRectF reach_;                    ///< Round them all.
    std::vector<std::uint8_t> drawn_; ///< By swatch: whether it has a picture.
    std::vector<QRgb> dots_;          ///< By swatch: its colour, if at detail 0 it is just its cell's pixel.
    std::vector<std::uint8_t> large_; ///< By swatch: whether it is drawn and is no such dot. Empty if none is.
    std::vector<Layer> layers_;
    std::vector<Overview> overviews_; ///< From the finest.
};

} // namespace gridwright
