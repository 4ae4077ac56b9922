// The middle of the Paths workspace: the map with the race on it, overlaid or side by side, above a legend.
#pragma once

#include "widgets/kit/picture.h"
#include "widgets/map/view/marker_layer.h"
#include "widgets/paths/field_layer.h"
#include "widgets/paths/question.h"
#include "widgets/paths/race_layer.h"
#include "widgets/paths/reach_layer.h"
#include "widgets/paths/search_title.h"
#include "widgets/paths/stops_tool.h"

class QGridLayout;

namespace gridwright {

class RaceView : public QWidget, public Printable {
    Q_OBJECT

public:
    RaceView(Document& document, Race& race, Question& question, MapPicture& picture, Camera& camera);

    /// With null, clicks place the query's stops.
    void setTool(MapTool* tool);
    MapTool* askTool() { return &asker_; }
    /// Leaves the other searches out of the overlaid view.
    void setSolo(bool solo);
    void setNumbers(bool numbers);
    void setSideBySide(bool sideBySide);
    void setOverlay(Overlay overlay);
    ReachLayer& reach() { return reach_; }

    std::optional<Cell> hoveredCell() const;
    void print(QPaintDevice& device) override;

signals:
    void hovered();
    void asked();

private:
    struct Pane {
        std::unique_ptr<RaceLayer> layer;
        std::unique_ptr<MapView> view;
        std::unique_ptr<SearchTitle> title; ///< Only side by side.
    };

    void arrange();
    void ask(std::optional<Cell> cell);
    void refreshLegend();
    void repaintViews();

    Document& document_;
    Race& race_;
    Question& question_;
    MapPicture& picture_;
    Camera& camera_;
    AskTool asker_{[this](std::optional<Cell> cell) { ask(cell); }};
    StopsTool tool_;
    AskedLayer asked_{question_};
    StopsLayer stops_;
    FieldLayer fields_;
    ReachLayer reach_{document_, *this};
    MarkerLayer markers_{document_};
    std::vector<Pane> panes_;
    QGridLayout* grid_;
    Legend* legend_;
    int pressedPane_ = 0;
    bool solo_ = false;
    bool numbers_ = true;
    bool sideBySide_ = false;
};

} // namespace gridwright
