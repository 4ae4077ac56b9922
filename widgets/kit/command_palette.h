// Finds any menu entry by typing part of its name.
#pragma once

class QMenuBar;

namespace gridwright {

/// Shows the palette, and triggers what is chosen.
void runCommandPalette(QMenuBar& menuBar);

} // namespace gridwright
