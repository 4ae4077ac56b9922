// A real main window with settings of its own, and the means to drive it as a user would.
#pragma once

#include "app/editor/main_window.h"

#include <QDialog>
#include <QTemporaryDir>

class QAbstractItemView;

namespace gridwright::testing {

/// Points the settings and the recovery files at a new folder. It has to outlive the windows.
class Home {
public:
    Home();

    QString path(const QString& name) const { return folder_.filePath(name); }

    /// Writes a file here, and returns its path.
    QString put(const QString& name, std::string_view bytes) const;

private:
    QTemporaryDir folder_;
};

/// Shown and active at 1366 x 768. Nothing is opened until `start`.
class Editor : public MainWindow {
public:
    Editor();

    /// The menu entry with this text, without its ampersand and ellipsis.
    QAction* action(const QString& text);
    void trigger(const QString& text);

    /// Sets the line breakpoints, by the titles of their items.
    void breakAt(const std::vector<std::pair<std::string, int>>& lines);

    /// Sends a key to whatever has the focus, through the shortcuts.
    void press(QKeyCombination key);

    /// The workspace's widget of this type, and with this accessible name if one is given.
    template <typename Widget>
    Widget* part(const QString& accessibleName = {}) {
        for (Widget* widget : workspace().findChildren<Widget*>())
            if (accessibleName.isEmpty() || widget->accessibleName() == accessibleName) return widget;
        qFatal("The workspace has no %s %s", Widget::staticMetaObject.className(), qPrintable(accessibleName));
    }

    QString bannerText() const;
};

/// Answers the modal dialogs that open while it lives, in order. Any other dialog fails the test, and so does an answer
/// that is not asked for.
class Answers {
public:
    using Answer = std::function<void(QDialog&)>;

    Answers(std::initializer_list<Answer> answers);
    ~Answers();

private:
    void poll();

    QList<Answer> answers_;
    QTimer timer_;
};

/// Checks that a message box says `says`, and clicks the button with this text.
Answers::Answer click(const QString& button, const QString& says = {});

/// Types a path into a file dialog.
Answers::Answer choose(const QString& path);

/// Sets a FormDialog's numbers and choices by their labels, and accepts it.
Answers::Answer fill(const QList<std::pair<QString, int>>& fields);

/// Presses, moves through the points, and releases.
void dragThrough(QWidget* widget, const QList<QPoint>& points, Qt::MouseButton button = Qt::LeftButton,
                 Qt::KeyboardModifiers modifiers = {});

/// Moves the pointer with no button down.
void hover(QWidget* widget, QPoint point);

QString cellText(const QAbstractItemView* table, int row, int column);
void clickCell(QAbstractItemView* table, int row, int column = 0);

/// Double-clicks a cell, types over it, and presses Return.
void typeInCell(QAbstractItemView* table, int row, int column, const QString& text);

} // namespace gridwright::testing
