#include "widgets/world/stage/game_controls.h"

#include "widgets/paths/marks.h"

#include <gridwright/debug/run_inspection.h>

#include <QKeyEvent>
#include <QPainter>

namespace gridwright {
namespace {

/// Empty for a key that stays with the editor.
std::string playerKeyName(int key) {
    if (key == Qt::Key_Shift) return "shift";
    const bool passes = (key >= Qt::Key_Left && key <= Qt::Key_Down) || (key >= Qt::Key_A && key <= Qt::Key_Z) ||
                        (key >= Qt::Key_0 && key <= Qt::Key_9) || key == Qt::Key_Space;
    return passes ? QKeySequence(key).toString().toLower().toStdString() : "";
}

/// An input method's key has no scan code.
quint32 placeOnKeyboard(const QKeyEvent& event) {
    return event.nativeScanCode() != 0 ? event.nativeScanCode() : static_cast<quint32>(event.key());
}

/// At the top of the view, in the middle.
void drawCaption(QPainter& painter, const Projection& projection, const QString& text, const QColor& colour) {
    const QFontMetrics metrics = painter.fontMetrics();
    const QString line = metrics.elidedText(text, Qt::ElideRight, static_cast<int>(projection.viewSize.width()) - 50);
    QRectF box({}, QSizeF(metrics.horizontalAdvance(line) + metrics.height(), 1.3 * metrics.height()));
    box.moveTo((projection.viewSize.width() - box.width()) / 2, 0.3 * metrics.height());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::white);
    painter.setBrush(colour);
    painter.drawRoundedRect(box, 5, 5);
    painter.drawText(box, Qt::AlignCenter, line);
}

} // namespace

GameControls::GameControls(WorldSelection& selection, MapView& view) : selection_(selection), view_(view) {
    view.installEventFilter(this);
    connect(&selection.run(), &LiveRun::frameChanged, this, &GameControls::releaseForgottenKeys);
    connect(&selection.run(), &LiveRun::moved, this, &GameControls::followPlaying);
}

void GameControls::draw(QPainter& painter, const Projection& projection) {
    if (const auto& result = selection_.run().simulation().result()) {
        QFont large = painter.font();
        large.setPointSizeF(large.pointSizeF() * 1.8);
        large.setBold(true);
        painter.setFont(large);
        const QString outcome = result->won ? tr("Won") : tr("Lost");
        const QString message = toQt(result->message).simplified();
        drawCaption(painter, projection, message.isEmpty() ? outcome : outcome + ": " + message,
                    QColor::fromRgb(result->won ? 0x00694d : 0x9c3400));
    } else if (wantsKeys()) {
        drawCaption(painter, projection,
                    view_.hasFocus() ? tr("The game has the keys. F5 pauses it")
                                     : tr("Click the map to give the game the keys"),
                    QColor::fromRgba(mapInk | 0xb0000000));
    }
}

bool GameControls::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::FocusIn:
        clickTookFocus_ = static_cast<QFocusEvent*>(event)->reason() == Qt::MouseFocusReason && wantsKeys();
        return false;
    // The click that gives the game the keys is no order.
    case QEvent::MouseButtonPress: return std::exchange(clickTookFocus_, false);
    case QEvent::FocusOut: releaseAll(); return false;
    case QEvent::KeyPress: return press(*static_cast<QKeyEvent*>(event));
    case QEvent::KeyRelease: return release(*static_cast<QKeyEvent*>(event));
    case QEvent::ShortcutOverride:
        if (!takes(*static_cast<QKeyEvent*>(event))) return false;
        event->accept();
        return true;
    default: return false;
    }
}

/// Otherwise the first keys of a game would be typed into whatever was last edited.
void GameControls::followPlaying() {
    const bool wanted = wantsKeys();
    if (std::exchange(wantedKeys_, wanted) == wanted) return;
    if (wanted && view_.isVisible()) view_.setFocus();
    view_.update();
}

bool GameControls::wantsKeys() const {
    const LiveRun& run = selection_.run();
    return run.isPlaying() && !run.isReplaying() &&
           std::ranges::any_of(selection_.world().placements, &Placement::player);
}

/// A key that is still down when the game stops must not go on to choose a tool.
bool GameControls::takes(const QKeyEvent& event) const {
    if (event.isAutoRepeat() && held_.contains(placeOnKeyboard(event))) return true;
    return !playerKeyName(event.key()).empty() && wantsKeys() &&
           !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
}

bool GameControls::press(const QKeyEvent& event) {
    if (!takes(event)) return false;
    const auto [key, isNew] = held_.try_emplace(placeOnKeyboard(event), playerKeyName(event.key()));
    if (isNew) selection_.act({PlayerKey{key->second, true}});
    return true;
}

bool GameControls::release(const QKeyEvent& event) {
    const auto key = held_.find(placeOnKeyboard(event));
    if (key == held_.end()) return false;
    if (event.isAutoRepeat()) return true;
    sendRelease(held_.extract(key).mapped());
    return true;
}

void GameControls::releaseAll() {
    for (const auto& [place, name] : std::exchange(held_, {}))
        sendRelease(name);
}

/// Shift is also half of Step Back, and an input in the past would cut off the future.
void GameControls::sendRelease(const std::string& name) {
    LiveRun& run = selection_.run();
    if (!run.simulation().result() && (run.isPlaying() || run.position() == run.length()))
        run.act(AgentInput(PlayerKey{name, false}));
}

/// An edit after a rewind discards the later inputs, which may include the release of a held key.
void GameControls::releaseForgottenKeys() {
    // Another workspace's map may be the one that holds them.
    if (const QWidget* focus = view_.window()->focusWidget(); focus != &view_ && dynamic_cast<const MapView*>(focus))
        return;
    const LiveRun& run = selection_.run();
    if (holdsKeys(run.simulation()) && held_.empty() && run.isPlaying() && !run.isReplaying() && !run.isBusy() &&
        run.position() == run.length() && run.frame().pendingInputs.empty())
        selection_.act({PlayerKey{"", false}});
}

} // namespace gridwright
