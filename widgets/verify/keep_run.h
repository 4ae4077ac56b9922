// Keep This Run as a Test.
#pragma once

#include "widgets/document/document.h"

namespace gridwright {

/// Asks for a name and what to expect, and adds the live run's inputs to the scenario as one undo step. It gives a note
/// for the banner, which is empty after Cancel.
Result<QString> keepRunAsTest(QWidget* parent, Document& document);

} // namespace gridwright
