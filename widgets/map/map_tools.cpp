#include "widgets/map/map_tools.h"

#include "widgets/kit/actions.h"

#include <QActionGroup>
#include <QApplication>
#include <QComboBox>
#include <QSpinBox>
#include <QToolBar>

namespace gridwright {

MapTools::MapTools(Document& document, QWidget& owner, const std::function<Cell()>& pasteTarget)
    : brush_(document), selectTool_(document, owner), barrierTool_(document), linkTool_(document),
      group_(new QActionGroup(this)) {
    using Kind = PaintTool::Kind;
    const auto paint = [&](Kind kind) { return &paintTools_.emplace_back(kind, document, brush_, owner); };
    addTool(tr("&Brush"), tr("Paint. Shift+click draws from the last point, and a right click picks a terrain"),
            "brush", Qt::Key_B, paint(Kind::Brush));
    QAction* eraser =
        addTool(tr("&Eraser"), tr("Paint the first terrain, and remove the barriers and links that it covers"),
                "eraser", Qt::Key_E, paint(Kind::Eraser));
    addTool(tr("&Line"), tr("Drag out a line"), "line", Qt::Key_L, paint(Kind::Line));
    addTool(tr("&Rectangle"), tr("Drag out a solid rectangle"), "rectangle", Qt::Key_P, paint(Kind::Rectangle));
    addTool(tr("&Outline"), tr("Drag out a rectangle's border"), "frame", Qt::Key_O, paint(Kind::Frame));
    addTool(tr("&Fill"), tr("Fill an area of one terrain"), "fill", Qt::Key_F, paint(Kind::Fill));
    QAction* barrier =
        addTool(tr("Barr&ier"),
                tr("Click or drag along the sides of cells to draw a thin wall. The right button, or Shift, erases"),
                "barrier", Qt::Key_T, &barrierTool_);
    linkAction_ = addTool(tr("Li&nk"),
                          tr("Drag between two cells, or click each, to join them. Drag an end to move it, or "
                             "right-click to remove the link"),
                          "link", Qt::Key_K, &linkTool_);
    QAction* select =
        addTool(tr("&Select"), tr("Select cells, and drag them to move them"), "select", Qt::Key_R, &selectTool_);
    buildOptions(barrier);
    chooseBrush();
    filterEvents(barrier, &barrierTool_);
    filterEvents(linkAction_, &linkTool_);
    connect(linkAction_, &QAction::toggled, &linkTool_, &LinkTool::cancel);
    connect(&linkTool_, &LinkTool::marksChanged, this, &MapTools::changed);
    connect(&selectTool_, &SelectTool::noted, this, &MapTools::noted);

    // Choosing a terrain says that the user wants to paint it.
    connect(&brush_, &Brush::terrainChosen, this, [=, this] {
        const auto isCurrent = [this](const PaintTool& tool) { return &tool == current_; };
        if (eraser->isChecked() || std::ranges::none_of(paintTools_, isCurrent)) chooseBrush();
    });

    const QList<QAction*> onSelection{
        makeAction(this, {tr("Cu&t"), tr("Cut the selected cells"), "", QKeySequence::Cut},
                   [this] {
                       if (selectTool_.copy()) selectTool_.erase();
                   }),
        makeAction(this, {tr("&Copy"), tr("Copy the selected cells"), "", QKeySequence::Copy},
                   [this] { selectTool_.copy(); }),
        makeAction(this, {tr("&Delete"), tr("Erase the selected cells"), "", Qt::Key_Delete},
                   [this] { selectTool_.erase(); }),
        makeAction(this, {tr("Select &None"), tr("Drop the selection"), "", Qt::CTRL | Qt::SHIFT | Qt::Key_A},
                   [this] { selectTool_.select({}); })};
    editActions_ = onSelection;
    editActions_.insert(
        2, makeAction(this, {tr("&Paste"), tr("Paste cells, or a text grid, at the pointer"), "", QKeySequence::Paste},
                      [=, this] {
                          select->setChecked(true);
                          selectTool_.paste(pasteTarget());
                      }));
    editActions_.insert(4,
                        makeAction(this, {tr("Select &All"), tr("Select the whole map"), "", QKeySequence::SelectAll},
                                   [&document, select, this] {
                                       select->setChecked(true);
                                       selectTool_.select(document.map().grid.bounds());
                                   }));
    connect(&selectTool_, &SelectTool::selectionChanged, this, [=, this] {
        for (QAction* action : onSelection)
            action->setEnabled(!selectTool_.selection().empty());
        emit changed();
    });
    selectTool_.select({});
}

QAction* MapTools::addTool(const QString& text, const QString& tip, const QString& icon, Qt::Key key, MapTool* tool) {
    return group_->addAction(makeToggle(this, {text, tip, icon, key}, [this, tool](bool chosen) {
        if (!chosen) return;
        current_ = tool;
        selectTool_.select({}); // Other tools do not draw the selection, but Delete would still erase it.
        emit changed();
    }));
}

void MapTools::chooseBrush() {
    group_->actions().front()->setChecked(true);
}

QList<QAction*> MapTools::toolActions() const {
    return group_->actions();
}

void MapTools::buildOptions(QAction* barrier) {
    QWidget* forBrush = addBrushOptions();
    QWidget* forBarrier = addBarrierOptions(barrier);
    QWidget* forLink = addLinkOptions();
    optionsBox_ = stacked(Qt::Horizontal, {forBrush, forBarrier, forLink}, -1);
    optionsBox_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(this, &MapTools::changed, optionsBox_, [=, this] {
        forBrush->setVisible(current_ != &barrierTool_ && current_ != &linkTool_);
        forBarrier->setVisible(current_ == &barrierTool_);
        forLink->setVisible(current_ == &linkTool_);
    });
}

QWidget* MapTools::addBrushOptions() {
    QSpinBox* size = makeSpinBox(1, Brush::maxDiameter, 1, tr("The brush's width in cells ([ and ])"));
    size->setAccessibleName(tr("Brush size"));
    connect(size, &QSpinBox::valueChanged, this, [this](int diameter) {
        brush_.diameter = diameter;
        emit changed();
    });
    optionActions_ << makeAction(this, {tr("L&arger Brush"), tr("Widen the brush"), "", Qt::Key_BracketRight},
                                 [size] { size->setValue(size->value() + 1); })
                   << makeAction(this, {tr("S&maller Brush"), tr("Narrow the brush"), "", Qt::Key_BracketLeft},
                                 [size] { size->setValue(size->value() - 1); });
    return size;
}

QWidget* MapTools::addBarrierOptions(QAction* tool) {
    auto* kind = new QComboBox;
    kind->addItems({tr("Wall"), tr("Low"), tr("One way")});
    kind->setAccessibleName(tr("Kind of barrier"));
    kind->setToolTip(tr("A wall stops steps, sight and shots, and a low one only steps. A one-way barrier can be "
                        "crossed only from the cell that the pointer is in (Shift+T)"));
    QAction* next = makeAction(
        this, {tr("Ne&xt Kind of Barrier"), tr("Draw walls, low walls or one-way barriers"), "", Qt::SHIFT | Qt::Key_T},
        [=] {
            kind->setCurrentIndex((kind->currentIndex() + 1) % kind->count());
            tool->setChecked(true);
        });
    QAction* flip = makeToggle(this,
                               {tr("Fli&p One-Way Barriers"),
                                tr("Draw one-way barriers that lead into the pointer's cell"), "flip", Qt::Key_X},
                               [this](bool on) {
                                   barrierTool_.flipped = on;
                                   emit changed();
                               });
    QAction* turn = makeAction(
        this,
        {tr("T&urn to the Next Side"), tr("Choose a side of the cell that the arrow keys have reached"), "", Qt::Key_Z},
        [this] {
            barrierTool_.turn();
            emit changed();
        });
    connect(kind, &QComboBox::currentIndexChanged, this, [this](int index) {
        barrierTool_.kind = static_cast<BarrierTool::Kind>(index);
        emit changed();
    });
    connect(this, &MapTools::changed, kind, [=, this] {
        turn->setEnabled(current_ == &barrierTool_);
        flip->setEnabled(current_ == &barrierTool_ && barrierTool_.kind == BarrierTool::Kind::OneWay);
    });
    optionActions_ << makeSeparator(this) << next << flip << turn;
    return stacked(Qt::Horizontal, {kind, makeButtonRow({flip})});
}

QWidget* MapTools::addLinkOptions() {
    auto* cost = new QDoubleSpinBox;
    cost->setRange(0, maxLinkCost);
    cost->setValue(linkTool_.cost);
    cost->setAccessibleName(tr("Cost of new links"));
    cost->setToolTip(tr("What a new link costs to cross, whatever the terrain"));
    connect(cost, &QDoubleSpinBox::valueChanged, this, [this](double value) { linkTool_.cost = value; });
    QAction* oneWay = makeToggle(
        this, {tr("Draw One-Way Links"), tr("New links lead only from their first end"), "one-way"}, [this](bool on) {
            linkTool_.oneWay = on;
            emit changed();
        });
    optionActions_ << oneWay;
    return stacked(Qt::Horizontal, {cost, makeButtonRow({oneWay})});
}

void MapTools::filterEvents(QAction* action, QObject* tool) {
    // On the application, since views come and go.
    connect(action, &QAction::toggled, tool, [tool](bool chosen) {
        if (chosen)
            qApp->installEventFilter(tool);
        else
            qApp->removeEventFilter(tool);
    });
}

} // namespace gridwright
