// The dialogs that make or reshape a whole map.
#pragma once

#include "widgets/document/document.h"

#include <gridwright/grid/pieces.h>

class QAction;
class QWidget;

namespace gridwright {

/// A blank map of the size and shape that the user chooses.
std::optional<Map> askNewMap(QWidget* parent);

/// Generate, Resize and Change Shape. Each asks, submits one edit, and tells `note` if barriers or links had to go.
QList<QAction*> wholeMapCommands(QWidget& parent, Document& document, const std::function<void(const QString&)>& note);

/// Such as "That edit removed 2 links." It is empty for none.
QString droppedNote(Dropped dropped);

} // namespace gridwright
