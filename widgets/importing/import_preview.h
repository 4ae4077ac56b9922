// The import dialog's picture: the map as it would be, over the level's art, with its objects and what is selected.
#pragma once

#include "widgets/importing/trial_import.h"
#include "widgets/kit/job.h"
#include "widgets/map/view/art_pictures.h"
#include "widgets/map/view/map_view.h"

namespace gridwright {

class ArtSlider;

/// The colour in which the preview draws things of that kind.
QColor previewColourOf(levels::ItemKind kind);

/// Draws each placement as a dot.
void drawPreviewAgents(const World& world, QPainter& painter, const Projection& projection);

class ImportPreview : public QWidget, private MapLayer {
public:
    explicit ImportPreview(ReadPictureFile readPicture);
    ~ImportPreview() override;

    /// The art follows once it is loaded. The camera stays, unless the map's size changes.
    void showMap(const std::shared_ptr<const levels::Level>& level, Scenario scenario, int unitsPerCell);

    /// Each replaces the other. `mask` is as `maskOf` gives it.
    void highlightCells(std::optional<Map> mask);
    void highlightAreas(std::vector<Rect> areas);

    void reveal(Rect cells) { camera_.reveal(cells); }

private:
    void tint(Raster& raster, const Projection& projection) override;
    void draw(QPainter& painter, const Projection& projection) override;
    QStringList describe(Cell cell) override;

    void drawHighlight(QPainter& painter, const Projection& projection) const;
    void loadArt();
    void showArt(std::shared_ptr<const LevelArt> art);

    ReadPictureFile readPicture_;
    Document document_; ///< Its own, so that the window's map view can be used as it is.
    MapPicture picture_;
    Camera camera_{document_};
    MapView view_{document_, picture_, camera_};
    ArtSlider* slider_;
    std::shared_ptr<const levels::Level> level_;
    int unitsPerCell_ = 1;
    std::vector<Rect> doors_;

    std::optional<Map> mask_;
    MapPicture maskPicture_;
    std::vector<Rect> highlighted_;
    Job artJob_;
};

} // namespace gridwright
