// The light and dark looks, the icons that follow them, and the colours that mean something.
#pragma once

#include <QColor>
#include <QIcon>

namespace gridwright {

enum class Theme : std::uint8_t { Light, Dark };

void applyTheme(Theme theme);
bool isDarkTheme();

/// resources/icons/NAME.svg, drawn in the palette's text colour.
QIcon icon(const QString& name);

/// A small square of colour, for tables and menus.
QIcon swatch(const QColor& colour);

/// Colours for data. The first six are Okabe and Ito's, which colour-blind users can tell apart.
QColor seriesColour(int index);

/// `alpha` is from 0, clear, to 255, opaque.
QColor withAlpha(QColor colour, int alpha);

/// For text that reports a fault.
QColor problemColour();

} // namespace gridwright
