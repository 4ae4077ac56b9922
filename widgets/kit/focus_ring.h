// Shows where Tab has taken the focus, for the tables, editors and canvases that have no mark of their own.
#pragma once

class QFocusEvent;

namespace gridwright {

/// To be called with each change of the focus.
void moveFocusRing(const QFocusEvent& event);

} // namespace gridwright
