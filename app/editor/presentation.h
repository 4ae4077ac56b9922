// The window in a lecture room: text zoom, and a presentation mode that fills the screen.
#pragma once

#include <QObject>

class QAction;
class QMainWindow;
class QToolBar;

namespace gridwright {

class Presentation : public QObject {
    Q_OBJECT

public:
    /// A presentation hides `mainBar`, and puts the way out on `transportBar`.
    Presentation(QMainWindow& window, QToolBar& mainBar, QToolBar& transportBar);

    bool isOn() const;
    void leave();

    /// For the View menu.
    QList<QAction*> commands() const { return {toggle_, larger_, smaller_, usual_}; }

signals:
    void toggled(bool on);

private:
    void present(bool on);

    /// A presentation has a zoom of its own.
    QString zoomKey() const;
    int usualZoom() const;
    int zoom() const;
    void setZoom(int percent);

    QMainWindow& window_;
    QToolBar& mainBar_;
    QAction* toggle_;
    QAction* leave_;
    QAction* larger_;
    QAction* smaller_;
    QAction* usual_;
};

} // namespace gridwright
