#include "widgets/map/view/art_slider.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"
#include "widgets/map/view/art_underlay.h"

#include <QLabel>
#include <QLayout>
#include <QSlider>

namespace gridwright {

ArtSlider::ArtSlider()
    : note_(new QLabel), slider_(new QSlider(Qt::Horizontal)),
      labelled_(stacked(Qt::Horizontal, {new QLabel(tr("Art")), slider_, new QLabel(tr("Terrain"))}, 1)) {
    note_->setObjectName("art-note");
    slider_->setAccessibleName(tr("Art to terrain"));
    slider_->setToolTip(tr("Fade from the level's art to its plain terrain"));
    slider_->setRange(0, ShownArt::plainTerrain);
    slider_->setSingleStep(5);
    slider_->setPageStep(25);
    slider_->setValue(ShownArt::defaultBlend);
    slider_->setFocusPolicy(Qt::TabFocus); // A drag leaves the keys with the map.
    slider_->setMinimumWidth(110);
    labelled_->layout()->setSpacing(6);
    stackIn(this, Qt::Horizontal, {note_, labelled_}, 1);
    layout()->setSpacing(16);
    connect(slider_, &QSlider::valueChanged, this, &ArtSlider::blendChanged);
    showFor(nullptr);
}

void ArtSlider::showFor(const LevelArt* art) {
    constexpr int mostNotes = 10;
    const bool drawn = art && !art->empty();
    QStringList notes = art ? art->notes() : QStringList();
    if (notes.size() > mostNotes) notes = notes.first(mostNotes) << tr("And %1 more.").arg(notes.size() - mostNotes);
    labelled_->setVisible(drawn);
    note_->setVisible(!notes.isEmpty());
    note_->setText(drawn ? tr("Some art is missing") : tr("The art is missing"));
    note_->setToolTip(plainToolTip(notes.join('\n')));
}

int ArtSlider::blend() const {
    return slider_->value();
}

void ArtSlider::setBlend(int blend) {
    slider_->setValue(blend);
}

} // namespace gridwright
