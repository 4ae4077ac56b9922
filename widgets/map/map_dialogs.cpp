#include "widgets/map/map_dialogs.h"

#include "widgets/kit/form_dialog.h"
#include "widgets/kit/job.h"
#include "widgets/map/view/map_picture.h"

#include <gridwright/scenario/edit.h>

#include <QComboBox>
#include <QLabel>
#include <QSpinBox>

namespace gridwright {
namespace {

class SizeDialog : public FormDialog {
public:
    SizeDialog(QWidget* parent, const QString& title, Size size)
        : FormDialog(parent, title), width_(addNumber(tr("&Width"), 1, maxMapSide, size.width)),
          height_(addNumber(tr("&Height"), 1, maxMapSide, size.height)) {
        setValidator([this] { return checkSize(); });
    }

    Size mapSize() const { return {width_->value(), height_->value()}; }
    Status checkSize() const { return checkMapSize(width_->value(), height_->value()); }

private:
    QSpinBox* width_;
    QSpinBox* height_;
};

class GenerateDialog : public SizeDialog {
public:
    GenerateDialog(QWidget* parent, Size size)
        : SizeDialog(parent, tr("Generate Map"), size),
          generator_(addChoice(tr("&Kind"), {tr("Random walls"), tr("Maze"), tr("Rooms"), tr("Caves")}, 0)),
          seed_(addNumber(tr("&Seed"), 0, INT_MAX, 1)), density_(addNumber(tr("&Density"), 0, 100, 20)),
          scale_(addNumber(tr("S&cale"), 1, 256, 1)), preview_(add({}, new QLabel)) {
        density_->setSuffix("%");
        scale_->setToolTip(tr("The width of a maze's corridors, or about that of a room"));
        preview_->setToolTip(tr("A preview. For a large map it is a smaller sample of the same kind."));
        preview_->setAlignment(Qt::AlignCenter);
        connect(generator_, &QComboBox::currentIndexChanged, this, [this] {
            density_->setValue(recipe().generator == Generator::Caves ? 45 : 20);
            scale_->setValue(recipe().generator == Generator::Rooms ? 6 : 1);
        });
        setValidator([this] {
            showPreview();
            return checkSize();
        });
    }

    Recipe recipe() const {
        return {static_cast<Generator>(generator_->currentIndex()), mapSize(),
                static_cast<std::uint64_t>(seed_->value()), density_->value() / 100.0, scale_->value()};
    }

private:
    void showPreview() {
        constexpr QSize room(320, 200);
        Recipe sample = recipe();
        const bool noisy = sample.generator == Generator::RandomWalls || sample.generator == Generator::Caves;
        setFieldEnabled(density_, noisy);
        setFieldEnabled(scale_, !noisy);
        sample.size = {std::min(sample.size.width, 150), std::min(sample.size.height, 90)};
        preview_->setPixmap(QPixmap::fromImage(thumbnail({generate(sample)}, room, palette().dark().color().rgb())));
    }

    QComboBox* generator_;
    QSpinBox* seed_;
    QSpinBox* density_;
    QSpinBox* scale_;
    QLabel* preview_;
};

} // namespace

std::optional<Size> askNewMapSize(QWidget* parent) {
    SizeDialog dialog(parent, QObject::tr("New Scenario"), Scenario().map.grid.size());
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.mapSize()) : std::nullopt;
}

void resizeMapInteractively(QWidget* parent, Document& document) {
    SizeDialog dialog(parent, QObject::tr("Resize Map"), document.map().grid.size());
    const QComboBox* across = dialog.addChoice(QObject::tr("Keep &across"),
                                               {QObject::tr("Left"), QObject::tr("Centre"), QObject::tr("Right")}, 0);
    const QComboBox* down = dialog.addChoice(QObject::tr("Keep &down"),
                                             {QObject::tr("Top"), QObject::tr("Middle"), QObject::tr("Bottom")}, 0);
    if (dialog.exec() != QDialog::Accepted) return;

    const Size old = document.map().grid.size();
    const Size size = dialog.mapSize();
    const Rect area = Rect::at(
        {(old.width - size.width) * across->currentIndex() / 2, (old.height - size.height) * down->currentIndex() / 2},
        size);
    auto edit = waitForResult(parent, QObject::tr("Resizing…"), [scenario = document.scenario(), area](Progress&) {
        return withWorldInPlace(scenario, resizeMap(scenario, area), area.origin());
    });
    if (edit) document.submit(QObject::tr("Resize the map"), *std::move(edit));
}

void generateMapInteractively(QWidget* parent, Document& document) {
    GenerateDialog dialog(parent, document.map().grid.size());
    if (dialog.exec() != QDialog::Accepted) return;
    auto edit = waitForResult(parent, QObject::tr("Generating…"),
                              [scenario = document.scenario(), recipe = dialog.recipe()](Progress& progress) {
                                  return generateMap(scenario, recipe, progress);
                              });
    if (edit) document.submit(QObject::tr("Generate a map"), *std::move(edit));
}

} // namespace gridwright
