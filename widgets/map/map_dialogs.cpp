#include "widgets/map/map_dialogs.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/form_dialog.h"
#include "widgets/kit/job.h"
#include "widgets/kit/text.h"
#include "widgets/map/view/map_picture.h"

#include <gridwright/scenario/baseline.h>
#include <gridwright/scenario/piece_edits.h>

#include <QComboBox>
#include <QLabel>
#include <QSpinBox>

namespace gridwright {
namespace {

/// Adds the rows for a shape to a dialog.
class ShapeFields {
public:
    ShapeFields(FormDialog& dialog, Shape shape)
        : kind_(dialog.addChoice(tr("Sha&pe"), {tr("Squares"), tr("Hexagons in rows"), tr("Hexagons in columns")},
                                 static_cast<int>(shape.kind))),
          stagger_(dialog.addChoice(tr("S&tagger"), {tr("Odd"), tr("Even")}, static_cast<int>(shape.stagger))) {
        kind_->setToolTip(tr("Hexagons in rows have a corner at the top, and those in columns have a side there"));
        stagger_->setToolTip(tr("Which rows are shifted to the right, or which columns down. The first is number 0."));
        const auto follow = [&dialog, kind = kind_, stagger = stagger_] {
            dialog.setFieldEnabled(stagger, kind->currentIndex() != static_cast<int>(Shape::Kind::Square));
        };
        QObject::connect(kind_, &QComboBox::currentIndexChanged, &dialog, follow);
        follow();
    }

    Shape shape() const {
        return {static_cast<Shape::Kind>(kind_->currentIndex()), static_cast<Shape::Stagger>(stagger_->currentIndex())};
    }

private:
    QComboBox* kind_;
    QComboBox* stagger_;
};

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
    GenerateDialog(QWidget* parent, Size size, Shape shape)
        : SizeDialog(parent, tr("Generate Map"), size), shape_(*this, shape),
          generator_(addChoice(
              tr("&Kind"), {tr("Random walls"), tr("Maze"), tr("Rooms"), tr("Caves"), tr("Maze of thin walls")}, 0)),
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
        return {.generator = static_cast<Generator>(generator_->currentIndex()),
                .size = mapSize(),
                .seed = static_cast<std::uint64_t>(seed_->value()),
                .density = density_->value() / 100.0,
                .scale = scale_->value(),
                .shape = shape_.shape()};
    }

private:
    void showPreview() {
        constexpr QSize room(320, 200);
        Recipe sample = recipe();
        const bool noisy = sample.generator == Generator::RandomWalls || sample.generator == Generator::Caves;
        setFieldEnabled(density_, noisy);
        setFieldEnabled(scale_, !noisy);
        // Thin walls and the stagger show only on large cells.
        const bool close = sample.generator == Generator::ThinMaze || sample.shape != Shape{};
        sample.size = {std::min(sample.size.width, close ? 30 : 150), std::min(sample.size.height, close ? 18 : 90)};
        preview_->setPixmap(QPixmap::fromImage(thumbnail(generateMap(sample), room, palette().dark().color().rgb())));
    }

    ShapeFields shape_;
    QComboBox* generator_;
    QSpinBox* seed_;
    QSpinBox* density_;
    QSpinBox* scale_;
    QLabel* preview_;
};

/// How many it has of each kind of thing that is removed when it is cut off.
auto countRemovable(const Scenario& scenario) {
    using Count = std::pair<std::string_view, std::size_t>;
    const World& world = scenario.world;
    return std::array{Count("marker", scenario.map.markers->size()), Count(Zone::kind, world.zones.size()),
                      Count(Gate::kind, world.gates.size()), Count(LevelObject::kind, world.objects.size())};
}

QString removedNote(const QStringList& counts) {
    return counts.isEmpty() ? QString() : tr("That edit removed %1.").arg(counts.join(", "));
}

QString submitWithNote(Document& document, const QString& name, std::optional<Edit> edit) {
    const Map map = document.map();
    const auto before = countRemovable(document.scenario());
    if (edit) document.submit(name, *std::move(edit));
    const auto after = countRemovable(document.scenario());
    QStringList removed;
    for (std::size_t i = 0; i < before.size(); ++i)
        if (const std::size_t count = before[i].second - after[i].second; count > 0)
            removed << toQt(concat(count, ' ', before[i].first, count == 1 ? "" : "s"));
    if (const Dropped dropped = droppedBetween(map, document.map()); !dropped.empty())
        removed << toQt(toString(dropped));
    return removedNote(removed);
}

QString resizeMapInteractively(QWidget* parent, Document& document) {
    SizeDialog dialog(parent, tr("Resize Map"), document.map().grid.size());
    const QComboBox* across = dialog.addChoice(tr("Keep &across"), {tr("Left"), tr("Centre"), tr("Right")}, 0);
    const QComboBox* down = dialog.addChoice(tr("Keep &down"), {tr("Top"), tr("Middle"), tr("Bottom")}, 0);
    if (dialog.exec() != QDialog::Accepted) return {};

    const Size old = document.map().grid.size();
    const Size size = dialog.mapSize();
    const Rect area = Rect::at(
        {(old.width - size.width) * across->currentIndex() / 2, (old.height - size.height) * down->currentIndex() / 2},
        size);
    auto edit = waitForResult(parent, tr("Resizing…"), [scenario = document.scenario(), area](Progress&) {
        return withWorldInPlace(scenario, resizeMap(scenario, area), area.origin());
    });
    return submitWithNote(document, tr("Resize the map"), std::move(edit));
}

QString generateMapInteractively(QWidget* parent, Document& document) {
    GenerateDialog dialog(parent, document.map().grid.size(), document.map().shape);
    if (dialog.exec() != QDialog::Accepted) return {};
    const Dropped dropped{document.map().barriers.count(), std::ssize(*document.map().links)};
    auto edit = waitForResult(parent, tr("Generating…"),
                              [scenario = document.scenario(), recipe = dialog.recipe()](Progress& progress) mutable {
                                  scenario.map.shape = recipe.shape;
                                  return generateMap(scenario, recipe, progress);
                              });
    if (!edit || !document.submit(tr("Generate a map"), Batch{{*std::move(edit), SetBaseline{}}})) return {};
    return droppedNote(dropped);
}

QString reshapeMapInteractively(QWidget* parent, Document& document) {
    FormDialog dialog(parent, tr("Change Shape"));
    const ShapeFields fields(dialog, document.map().shape);
    dialog.add(
        {},
        makePlainLabel(tr(
            "Every cell keeps its column and row. Barriers between cells that no longer share a side are removed.")));
    if (dialog.exec() != QDialog::Accepted) return {};
    auto edit = waitForResult(parent, tr("Changing the shape…"),
                              [scenario = document.scenario(), shape = fields.shape()](Progress&) {
                                  return withWorldInPlace(scenario, reshapeMap(scenario, shape).edit, {});
                              });
    return submitWithNote(document, tr("Change the map's shape"), std::move(edit));
}

} // namespace

std::optional<Map> askNewMap(QWidget* parent) {
    SizeDialog dialog(parent, tr("New Scenario"), Scenario().map.grid.size());
    const ShapeFields fields(dialog, {});
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return Map{.grid = Grid(dialog.mapSize()), .shape = fields.shape()};
}

QList<QAction*> wholeMapCommands(QWidget& parent, Document& document, const std::function<void(const QString&)>& note) {
    const auto command = [&](const ActionSpec& spec, QString (*edit)(QWidget*, Document&)) {
        return makeAction(&parent, spec, [&parent, &document, note, edit] {
            if (const QString text = edit(&parent, document); !text.isEmpty()) note(text);
        });
    };
    return {
        command({tr("&Generate…"), tr("Replace the map with random walls, a maze, rooms or caves"), "generate",
                 Qt::CTRL | Qt::Key_G},
                generateMapInteractively),
        command({tr("&Resize…"), tr("Crop or extend the map"), "resize"}, resizeMapInteractively),
        command({tr("Change &Shape…"), tr("Make the cells squares or hexagons"), "hexagon"}, reshapeMapInteractively)};
}

QString droppedNote(Dropped dropped) {
    return dropped.empty() ? QString() : removedNote({toQt(toString(dropped))});
}

} // namespace gridwright
