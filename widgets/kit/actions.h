// Makes actions and the small widgets that go with them in one way, so that each has a tooltip that shows its keys.
#pragma once

#include <QAction>
#include <QList>
#include <QWidget>

#include <functional>

class QLabel;
class QSpinBox;
class QToolBar;

namespace gridwright {

struct ActionSpec {
    QString text;
    QString tip;
    QString icon;
    QKeySequence key;
    QKeySequence otherKey; ///< An alternative, which the tooltip leaves out.
};

QAction* makeAction(QObject* parent, const ActionSpec& spec, const std::function<void()>& onTriggered);
QAction* makeToggle(QObject* parent, const ActionSpec& spec, const std::function<void(bool)>& onToggled);
QAction* makeSeparator(QObject* parent);

/// The content of a dock, with the commands that it offers to the menus.
class Panel : public QWidget {
public:
    const QList<QAction*>& commands() const { return commands_; }
    /// Opens and raises its dock.
    void bringForward();

protected:
    QAction* addCommand(QAction* command) { return commands_.emplace_back(command); }
    QAction* addCommand(const ActionSpec& spec, const std::function<void()>& onTriggered);

private:
    QList<QAction*> commands_;
};

/// A row of small buttons for the inside of a dock.
QToolBar* makeButtonRow(const QList<QAction*>& actions);

/// Reports a value only once it is typed in full.
QSpinBox* makeSpinBox(int lowest, int highest, int value, const QString& tip);

/// A wrapping label that never reads its text as HTML.
QLabel* makePlainLabel(const QString& text = {});

/// Shows the text in the colour of faults. An empty text hides the label.
void setErrorText(QLabel& label, const QString& text);

/// A widget that stacks the others with no margins. The one at `stretched` takes the spare room.
QWidget* stacked(Qt::Orientation orientation, const QList<QWidget*>& widgets, int stretched = 0);

/// Does the same inside `container`.
void stackIn(QWidget* container, Qt::Orientation orientation, const QList<QWidget*>& widgets, int stretched = 0);

/// Commits a cell or a number that is still being typed, by taking the focus from it for a moment.
void finishTyping();

} // namespace gridwright
