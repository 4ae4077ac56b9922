#include "app/editor/presentation.h"

#include "app/editor/workspace.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/text_zoom.h"

#include <QMenuBar>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>

namespace gridwright {
namespace {

// In per cent.
constexpr int lowestZoom = 80;
constexpr int highestZoom = 300;
constexpr int zoomStep = 20;
constexpr int presentationZoom = 160;

} // namespace

Presentation::Presentation(QMainWindow& window, QToolBar& mainBar, QToolBar& transportBar)
    : QObject(&window), window_(window), mainBar_(mainBar),
      toggle_(makeToggle(this,
                         {tr("Pr&esentation Mode"),
                          tr("Fill the screen with the canvas and its explanation, in large text"), "",
                          Qt::CTRL | Qt::Key_F5},
                         [this](bool on) { present(on); })),
      leave_(makeAction(this, {tr("Leave"), tr("Leave the presentation (Ctrl+F5)"), "close"}, [this] { leave(); })),
      larger_(makeAction(this,
                         {tr("Lar&ger Text"), tr("Enlarge all text"), "", Qt::CTRL | Qt::ALT | Qt::Key_Equal,
                          Qt::CTRL | Qt::ALT | Qt::Key_Plus},
                         [this] { setZoom(zoom() + zoomStep); })),
      smaller_(makeAction(this, {tr("S&maller Text"), tr("Shrink all text"), "", Qt::CTRL | Qt::ALT | Qt::Key_Minus},
                          [this] { setZoom(zoom() - zoomStep); })),
      usual_(makeAction(
          this, {tr("Reset &Text Size"), tr("Go back to the usual size of text"), "", Qt::CTRL | Qt::ALT | Qt::Key_0},
          [this] { setZoom(usualZoom()); })) {
    transportBar.addAction(leave_);
    showLabels(transportBar, {leave_});
    leave_->setVisible(false);
    setZoom(zoom());
}

bool Presentation::isOn() const {
    return toggle_->isChecked();
}

void Presentation::leave() {
    toggle_->setChecked(false);
}

void Presentation::present(bool on) {
    window_.menuBar()->setMaximumHeight(on ? 0 : QWIDGETSIZE_MAX); // Hiding it would turn off its shortcuts.
    window_.statusBar()->setHidden(on);
    mainBar_.setHidden(on);
    leave_->setVisible(on);
    window_.setWindowState(window_.windowState().setFlag(Qt::WindowFullScreen, on));
    setZoom(zoom());
    emit toggled(on);
}

QString Presentation::zoomKey() const {
    return isOn() ? "window/presentation-text-zoom" : "window/text-zoom";
}

int Presentation::usualZoom() const {
    return isOn() ? presentationZoom : 100;
}

int Presentation::zoom() const {
    return QSettings().value(zoomKey(), usualZoom()).toInt();
}

void Presentation::setZoom(int percent) {
    percent = std::clamp(percent, lowestZoom, highestZoom);
    if (percent != zoom()) QSettings().setValue(zoomKey(), percent);
    larger_->setEnabled(percent < highestZoom);
    smaller_->setEnabled(percent > lowestZoom);
    setTextZoom(percent / 100.0);
}

} // namespace gridwright
