// The one bar that plays, pauses, steps and scrubs whatever the workspace runs.
#pragma once

#include "widgets/kit/playback.h"

#include <QPointer>
#include <QToolBar>

class QComboBox;
class QLabel;
class QProgressBar;

namespace gridwright {

class TimelineSlider;

class TransportBar : public QToolBar {
    Q_OBJECT

public:
    TransportBar();

    /// Also pauses the previous playback.
    void setPlayback(Playback& playback);

    /// For a menu.
    const QList<QAction*>& commands() const { return commands_; }

private:
    void addSnapshotCommands();
    void listSnapshots();
    /// The position of the nearest snapshot after (1) or before (-1) the present one.
    std::optional<qint64> neighbouringSnapshot(int direction) const;
    void refresh();
    void showProgress();
    void applySpeed();

    QPointer<Playback> playback_;
    QList<QAction*> commands_;
    QAction* play_;
    QAction* stop_;
    QAction* previousSnapshot_ = nullptr;
    QAction* nextSnapshot_ = nullptr;
    QMenu* snapshots_;
    QAction* snapshotsButton_ = nullptr;
    TimelineSlider* slider_;
    QLabel* position_;
    QProgressBar* progress_;
    QWidget* seeking_; ///< The progress and its button. They take the place of `position_`.
    QComboBox* speed_;
    bool showsPause_ = false;
};

} // namespace gridwright
