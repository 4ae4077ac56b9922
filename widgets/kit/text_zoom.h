// One size of text for the whole program, which can change while it runs.
#pragma once

#include <QFont>

#include <functional>

class QWidget;

namespace gridwright {

/// 1 is the desktop's own size.
void setTextZoom(double zoom);
double textZoom();

/// Calls `resize` now, and again whenever the widget's font changes.
void followFont(QWidget* widget, std::function<void()> resize);

/// A font of fixed width that takes its size from the widget that it is set on.
QFont codeFont();

} // namespace gridwright
