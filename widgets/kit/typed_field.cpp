#include "widgets/kit/typed_field.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace gridwright {

TypedField::TypedField(QWidget& widget) : QObject(&widget), widget_(widget) {
    widget.installEventFilter(this);
}

bool TypedField::eventFilter(QObject* watched, QEvent* event) {
    if (watched != &widget_) {
        const auto* other = qobject_cast<QWidget*>(watched);
        const bool elsewhere = other && !widget_.isAncestorOf(other) && other->windowType() != Qt::Popup;
        // The field's own shortcuts, such as the one that completes a name, are a part of typing.
        if ((event->type() == QEvent::Shortcut && watched->parent() != &widget_) ||
            (elsewhere && (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::Close)))
            emit finished();
        return false;
    }
    if (event->type() == QEvent::FocusIn) qApp->installEventFilter(this);
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
        qApp->removeEventFilter(this);
        emit finished();
    }
    if (event->type() != QEvent::KeyPress) return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool enters = key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter;
    if (key->key() == Qt::Key_Escape)
        emit abandoned();
    else if (enters && (qobject_cast<QLineEdit*>(&widget_) || key->modifiers() & Qt::ControlModifier))
        emit finished();
    else
        return false;
    return true;
}

} // namespace gridwright
