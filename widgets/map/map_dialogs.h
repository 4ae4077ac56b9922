// The dialogs that make or reshape a whole map.
#pragma once

#include "widgets/document/document.h"

class QWidget;

namespace gridwright {

std::optional<Size> askNewMapSize(QWidget* parent);

/// Each asks, then submits one edit.
void resizeMapInteractively(QWidget* parent, Document& document);
void generateMapInteractively(QWidget* parent, Document& document);

} // namespace gridwright
