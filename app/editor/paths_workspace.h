// The Paths workspace: the map, its tools, and the docks of the race.
#pragma once

#include "app/editor/workspace.h"
#include "widgets/map/map_tools.h"
#include "widgets/map/marker_tool.h"
#include "widgets/paths/question.h"

namespace gridwright {

class RaceView;

class PathsWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit PathsWorkspace(Document& document);
    ~PathsWorkspace() override { deleteViews(); }

    Race& playback() override { return race_; }
    const Question& question() const { return question_; }
    Camera& camera() { return camera_; }
    void setActive(bool active) override;
    void showStatus() override;
    void showOpenedFile() override;

protected:
    void sizeDocks() override;

private:
    void buildDocks();
    void buildViewCommands();

    Race race_;
    Question question_;
    MarkerTool markerTool_;
    MapPicture picture_;
    Camera camera_;
    MapTools tools_;
    RaceView* stage_;
    QAction* placeStops_;
    QAction* sideBySide_ = nullptr;
    QAction* numbers_ = nullptr;
    QAction* fit_ = nullptr;
};

} // namespace gridwright
