// The slider from a level's art to its plain terrain.
#pragma once

#include <QWidget>

class QLabel;
class QSlider;

namespace gridwright {

class LevelArt;

class ArtSlider : public QWidget {
    Q_OBJECT

public:
    /// It starts at the default blend, and shows nothing until it is given art.
    ArtSlider();

    /// Shows the slider if there is something to draw, and a note if something was left out. It may be null.
    void showFor(const LevelArt* art);

    /// As `ShownArt::blend`.
    int blend() const;
    void setBlend(int blend);

signals:
    void blendChanged(int blend);

private:
    QLabel* note_;
    QSlider* slider_;
    QWidget* labelled_;
};

} // namespace gridwright
