// The middle of the Paths workspace: the map with the race on it, overlaid or side by side, above a legend.
#pragma once

#include "widgets/kit/picture.h"
#include "widgets/map/view/marker_layer.h"
#include "widgets/paths/field_layer.h"
#include "widgets/paths/race_layer.h"
#include "widgets/paths/stops_tool.h"

class QGridLayout;
class QLabel;

namespace gridwright {

class RaceView : public QWidget, public Printable {
    Q_OBJECT

public:
    RaceView(Document& document, const Race& race, MapPicture& picture, Camera& camera);

    /// With null, clicks place the query's stops.
    void setTool(MapTool* tool);
    void setSideBySide(bool sideBySide);
    void setField(FieldLayer::Kind kind) { fields_.setKind(kind); }

    std::optional<Cell> hoveredCell() const;
    void print(QPaintDevice& device) override;

signals:
    void hovered();

private:
    struct Pane {
        std::unique_ptr<RaceLayer> layer;
        std::unique_ptr<MapView> view;
    };

    void arrange();
    void refreshLegend();
    void repaintViews();

    Document& document_;
    const Race& race_;
    MapPicture& picture_;
    Camera& camera_;
    StopsTool tool_;
    StopsLayer stops_;
    FieldLayer fields_;
    MarkerLayer markers_{document_};
    std::vector<Pane> panes_;
    QGridLayout* grid_;
    QLabel* legend_;
    bool sideBySide_ = false;
};

} // namespace gridwright
