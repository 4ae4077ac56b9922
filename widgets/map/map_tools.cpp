#include "widgets/map/map_tools.h"

#include "widgets/kit/actions.h"

#include <QActionGroup>
#include <QSpinBox>

namespace gridwright {

MapTools::MapTools(Document& document, QWidget& owner, const std::function<Cell()>& pasteTarget)
    : brush_(document), selectTool_(document), group_(new QActionGroup(this)),
      size_(makeSpinBox(1, Brush::maxDiameter, 1, tr("The brush's width in cells ([ and ])"))) {
    using Kind = PaintTool::Kind;
    const auto paint = [&](Kind kind) { return &paintTools_.emplace_back(kind, document, brush_, owner); };
    addTool(tr("&Brush"), tr("Paint. Shift+click draws from the last point, and a right click picks a terrain"),
            "brush", Qt::Key_B, paint(Kind::Brush));
    QAction* eraser = addTool(tr("&Eraser"), tr("Paint the first terrain"), "eraser", Qt::Key_E, paint(Kind::Eraser));
    addTool(tr("&Line"), tr("Drag out a line"), "line", Qt::Key_L, paint(Kind::Line));
    addTool(tr("&Rectangle"), tr("Drag out a solid rectangle"), "rectangle", Qt::Key_P, paint(Kind::Rectangle));
    addTool(tr("&Outline"), tr("Drag out a rectangle's border"), "frame", Qt::Key_O, paint(Kind::Frame));
    addTool(tr("&Fill"), tr("Fill an area of one terrain"), "fill", Qt::Key_F, paint(Kind::Fill));
    QAction* select =
        addTool(tr("&Select"), tr("Select cells, and drag them to move them"), "select", Qt::Key_R, &selectTool_);
    chooseBrush();

    // Choosing a terrain says that the user wants to paint it.
    connect(&brush_, &Brush::terrainChosen, this, [=, this] {
        const auto isCurrent = [this](const PaintTool& tool) { return &tool == current_; };
        if (eraser->isChecked() || std::ranges::none_of(paintTools_, isCurrent)) chooseBrush();
    });
    size_->setAccessibleName(tr("Brush size"));
    connect(size_, &QSpinBox::valueChanged, this, [this](int diameter) {
        brush_.diameter = diameter;
        emit changed();
    });
    sizeActions_ = {makeAction(this, {tr("L&arger Brush"), tr("Widen the brush"), "", Qt::Key_BracketRight},
                               [this] { size_->setValue(size_->value() + 1); }),
                    makeAction(this, {tr("S&maller Brush"), tr("Narrow the brush"), "", Qt::Key_BracketLeft},
                               [this] { size_->setValue(size_->value() - 1); })};

    const QList<QAction*> onSelection{
        makeAction(this, {tr("Cu&t"), tr("Cut the selected cells"), "", QKeySequence::Cut},
                   [this] {
                       selectTool_.copy();
                       selectTool_.erase();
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
                      [=, this, &owner] {
                          select->setChecked(true);
                          selectTool_.paste(owner, pasteTarget());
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

QWidget* MapTools::sizeBox() const {
    return size_;
}

} // namespace gridwright
