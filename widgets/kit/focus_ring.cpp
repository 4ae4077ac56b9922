#include "widgets/kit/focus_ring.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QFocusEvent>
#include <QLineEdit>
#include <QPainter>
#include <QPointer>
#include <QSlider>
#include <QTabBar>

namespace gridwright {
namespace {

class FocusRing : public QWidget {
public:
    explicit FocusRing(QWidget& around) : QWidget(&around) {
        setObjectName("focus ring");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        around.installEventFilter(this);
        fit();
        show();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize) fit();
        return false;
    }

    void paintEvent(QPaintEvent* /*event*/) override { QPainter(this).fillRect(rect(), palette().highlight()); }

private:
    /// With the middle masked out, what is inside scrolls and repaints as if the ring were not there.
    void fit() {
        resize(parentWidget()->size());
        setMask(QRegion(rect()) - rect().adjusted(2, 2, -2, -2));
    }
};

template <typename... Kinds>
bool isAnyOf(const QWidget* widget) {
    return (qobject_cast<const Kinds*>(widget) || ...);
}

} // namespace

void moveFocusRing(const QFocusEvent& event) {
    static QPointer<FocusRing> ring;
    static bool byTab = false;
    delete ring;
    QWidget* focused = QApplication::focusWidget();
    // After a menu or a dialog, the focus comes back as it left.
    if (event.gotFocus() && event.reason() != Qt::ActiveWindowFocusReason && event.reason() != Qt::PopupFocusReason &&
        event.reason() != Qt::MenuBarFocusReason)
        byTab = event.reason() == Qt::TabFocusReason || event.reason() == Qt::BacktabFocusReason;
    if (event.gotFocus() && byTab && focused &&
        !isAnyOf<QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QSlider, QTabBar>(focused))
        ring = new FocusRing(*focused);
}

} // namespace gridwright
