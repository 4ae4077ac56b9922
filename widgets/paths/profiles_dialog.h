// Edits the movement profiles: each one's gait, and its own cost for each terrain.
#pragma once

#include "widgets/document/document.h"

class QWidget;

namespace gridwright {

/// Submits all the changes as one edit.
void editProfiles(QWidget* parent, Document& document);

} // namespace gridwright
