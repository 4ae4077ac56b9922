// Keeps a key that closes a list, a menu, an editor or a dialog from also acting on what lies behind it.
#pragma once

#include <QPointer>
#include <QWidget>

#include <optional>

namespace gridwright {

/// It filters the whole application's keys for as long as it lives.
class KeyGuard : public QObject {
public:
    explicit KeyGuard(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Whether the widget that the key was pressed in has closed since.
    bool targetHasClosed() const { return target_ && (!*target_ || !(*target_)->isVisible()); }

    int key_ = 0; ///< The last one pressed.
    std::optional<QPointer<QWidget>> target_;
};

} // namespace gridwright
