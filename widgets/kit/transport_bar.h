// The one bar that plays, pauses, steps and scrubs whatever the workspace runs.
#pragma once

#include "widgets/kit/playback.h"

#include <QPointer>
#include <QToolBar>

class QComboBox;
class QLabel;
class QSlider;

namespace gridwright {

class TransportBar : public QToolBar {
    Q_OBJECT

public:
    TransportBar();

    /// Also pauses the previous playback.
    void setPlayback(Playback& playback);

    /// For a menu.
    const QList<QAction*>& commands() const { return commands_; }

private:
    void refresh();
    void applySpeed();

    QPointer<Playback> playback_;
    QList<QAction*> commands_;
    QAction* play_;
    QSlider* slider_;
    QLabel* position_;
    QComboBox* speed_;
    bool showsPause_ = false;
};

} // namespace gridwright
