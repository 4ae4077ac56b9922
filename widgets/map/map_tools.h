// The painting and selecting tools of a map canvas, with their actions.
#pragma once

#include "widgets/map/paint_tools.h"
#include "widgets/map/select_tool.h"

#include <deque>

class QActionGroup;
class QSpinBox;

namespace gridwright {

class MapTools : public QObject {
    Q_OBJECT

public:
    /// `pasteTarget` gives the cell at which to paste.
    MapTools(Document& document, QWidget& owner, const std::function<Cell()>& pasteTarget);

    Brush& brush() { return brush_; }
    MapTool* current() const { return current_; }

    /// Adds an action to the group of tools. Null stands for a mode that is handled elsewhere.
    QAction* addTool(const QString& text, const QString& tip, const QString& icon, Qt::Key key, MapTool* tool);
    void chooseBrush();

    QList<QAction*> toolActions() const;
    const QList<QAction*>& sizeActions() const { return sizeActions_; }
    const QList<QAction*>& editActions() const { return editActions_; }
    QWidget* sizeBox() const;

signals:
    /// The tool, or something that it draws.
    void changed();

private:
    Brush brush_;
    std::deque<PaintTool> paintTools_;
    SelectTool selectTool_;
    MapTool* current_ = nullptr;
    QActionGroup* group_;
    QSpinBox* size_;
    QList<QAction*> sizeActions_;
    QList<QAction*> editActions_;
};

} // namespace gridwright
