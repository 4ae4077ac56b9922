#include "widgets/kit/key_guard.h"

#include <QApplication>
#include <QKeyEvent>

namespace gridwright {

KeyGuard::KeyGuard(QObject* parent) : QObject(parent) {
    qApp->installEventFilter(this);
}

/// Qt offers a key three times: as an override, to the shortcuts, and as a press. A dropdown closes at the first, and
/// so leaves the other two to the window. A key that is held down then goes through all three again.
bool KeyGuard::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Shortcut) return targetHasClosed();
    if (event->type() == QEvent::KeyPress) return static_cast<QKeyEvent*>(event)->key() == key_ && targetHasClosed();
    if (event->type() != QEvent::ShortcutOverride) return false;

    const auto* key = static_cast<QKeyEvent*>(event);
    // A list passes the key up to the popup that it has just closed.
    const bool passedUp = targetHasClosed() && watched == *target_;
    if (std::exchange(key_, key->key()) != key->key() || !(key->isAutoRepeat() || passedUp)) {
        QWidget* popup = QApplication::activePopupWidget();
        QWidget* target = popup ? popup : QApplication::focusWidget();
        // A held Ctrl+Z repeats, even if it hides the widget.
        const bool isCommand = key->modifiers().testFlag(Qt::ControlModifier);
        target_.reset();
        if (target && target->isVisible() && !isCommand) target_ = target;
    }
    return targetHasClosed();
}

} // namespace gridwright
