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
    if (event->type() == QEvent::Shortcut) return isSpent();
    if (event->type() == QEvent::KeyPress) return static_cast<QKeyEvent*>(event)->key() == key_ && isSpent();
    if (event->type() != QEvent::ShortcutOverride) return false;

    const auto* key = static_cast<QKeyEvent*>(event);
    const bool passedUp = isSpent() && watched == *target_; // From the list, to the popup that it has just closed.
    if (std::exchange(key_, key->key()) != key->key() || !(key->isAutoRepeat() || passedUp)) {
        QWidget* popup = QApplication::activePopupWidget();
        QWidget* target = popup ? popup : QApplication::focusWidget();
        const bool isCommand = key->modifiers().testFlag(Qt::ControlModifier); // Undo goes on, whatever it hides.
        target_.reset();
        if (target && target->isVisible() && !isCommand) target_ = target;
    }
    return isSpent();
}

} // namespace gridwright
