// Tells when the user has finished typing in a text widget, however they leave it.
#pragma once

#include <QObject>

namespace gridwright {

/// A shortcut or a click on a tool button takes no focus, but Save or Step must still see what was typed.
class TypedField : public QObject {
    Q_OBJECT

public:
    /// The widget owns it.
    explicit TypedField(QWidget& widget);

signals:
    /// Return in a line, Ctrl+Return in a block, or anything done elsewhere.
    void finished();
    /// Esc.
    void abandoned();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget& widget_;
};

} // namespace gridwright
