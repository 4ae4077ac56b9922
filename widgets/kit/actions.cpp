#include "widgets/kit/actions.h"

#include "widgets/kit/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QPointer>
#include <QSpinBox>
#include <QToolBar>

namespace gridwright {
namespace {

QAction* newAction(QObject* parent, const ActionSpec& spec) {
    auto* action = new QAction(icon(spec.icon), spec.text, parent);
    action->setShortcut(spec.key);
    if (!spec.otherKey.isEmpty()) action->setShortcuts({spec.key, spec.otherKey});
    action->setToolTip(spec.key.isEmpty() ? spec.tip
                                          : spec.tip + " (" + spec.key.toString(QKeySequence::NativeText) + ")");
    return action;
}

} // namespace

QAction* makeAction(QObject* parent, const ActionSpec& spec, const std::function<void()>& onTriggered) {
    QAction* action = newAction(parent, spec);
    QObject::connect(action, &QAction::triggered, parent, onTriggered);
    return action;
}

QAction* makeToggle(QObject* parent, const ActionSpec& spec, const std::function<void(bool)>& onToggled) {
    QAction* action = newAction(parent, spec);
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    QObject::connect(action, &QAction::toggled, parent, onToggled);
    return action;
}

QAction* makeSeparator(QObject* parent) {
    auto* separator = new QAction(parent);
    separator->setSeparator(true);
    return separator;
}

void Panel::bringForward() {
    if (!parentWidget()->inherits("QDockWidget")) return; // A lesson has put it in the middle.
    parentWidget()->show();
    parentWidget()->raise();
}

QAction* Panel::addCommand(const ActionSpec& spec, const std::function<void()>& onTriggered) {
    return addCommand(makeAction(this, spec, onTriggered));
}

QToolBar* makeButtonRow(const QList<QAction*>& actions) {
    auto* row = new QToolBar;
    row->setIconSize({16, 16});
    row->layout()->setContentsMargins({});
    row->addActions(actions);
    return row;
}

QSpinBox* makeSpinBox(int lowest, int highest, int value, const QString& tip) {
    auto* box = new QSpinBox;
    box->setRange(lowest, highest);
    box->setValue(value);
    box->setToolTip(tip);
    box->setKeyboardTracking(false);
    return box;
}

QLabel* makePlainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

void setErrorText(QLabel& label, const QString& text) {
    QPalette warning;
    warning.setColor(QPalette::WindowText, problemColour());
    label.setPalette(warning);
    label.setText(text);
    label.setVisible(!text.isEmpty());
}

QWidget* stacked(Qt::Orientation orientation, const QList<QWidget*>& widgets, int stretched) {
    auto* container = new QWidget;
    stackIn(container, orientation, widgets, stretched);
    return container;
}

void stackIn(QWidget* container, Qt::Orientation orientation, const QList<QWidget*>& widgets, int stretched) {
    auto* layout =
        new QBoxLayout(orientation == Qt::Vertical ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight, container);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    for (int i = 0; i < widgets.size(); ++i)
        layout->addWidget(widgets[i], i == stretched ? 1 : 0);
}

void finishTyping() {
    const QPointer<QWidget> focused = QApplication::focusWidget();
    if (!focused) return;
    focused->clearFocus();
    if (focused && focused->isVisible()) focused->setFocus();
}

} // namespace gridwright
