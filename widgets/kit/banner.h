// A strip of plain text above the workspace, which stays until it is closed.
#pragma once

#include <QFrame>

class QLabel;

namespace gridwright {

class Banner : public QFrame {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { Note, Problem };

    Banner();

    /// An empty text hides it. `action` becomes a button until the next message.
    void showMessage(const QString& text, Kind kind = Kind::Note, QAction* action = nullptr);
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* label_;
    QWidget* actionButton_ = nullptr;
    Kind kind_ = Kind::Note;
};

} // namespace gridwright
