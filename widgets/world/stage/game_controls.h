// The map as a game: it hands the keys to the player, says when it does, and shows how the game ended.
#pragma once

#include "widgets/map/view/map_view.h"
#include "widgets/world/world_selection.h"

class QKeyEvent;

namespace gridwright {

class GameControls : public QObject, public MapLayer {
    Q_OBJECT

public:
    /// It filters the view's keys.
    GameControls(WorldSelection& selection, MapView& view);

    void draw(QPainter& painter, const Projection& projection) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Only while the world plays: the keys otherwise work the tools, and after a rewind a stray one would discard the
    /// rest of the recording.
    bool wantsKeys() const;
    bool takes(const QKeyEvent& event) const;
    bool press(const QKeyEvent& event);
    bool release(const QKeyEvent& event);
    void releaseAll();
    void sendRelease(const std::string& name);
    void releaseForgottenKeys();
    void followPlaying();

    WorldSelection& selection_;
    MapView& view_;
    /// Their names, by their places on the keyboard: Shift may change a key's name while it is held.
    std::map<quint32, std::string> held_;
    bool wantedKeys_ = false;
    bool clickTookFocus_ = false;
};

} // namespace gridwright
