// A strip of plain text above the workspace, which stays until it is closed.
#pragma once

#include <QFrame>

class QLabel;
class QToolButton;

namespace gridwright {

class Banner : public QFrame {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { Note, Problem };

    Banner();

    /// An empty text hides it. `action` becomes a button. An offer, which is a message with an action, stays beside
    /// a later offer of another action, so that neither is missed.
    void showMessage(const QString& text, Kind kind = Kind::Note, QAction* action = nullptr);
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Offer {
        QString text;
        QToolButton* button;
    };

    QLabel* label_;
    std::vector<Offer> offers_; ///< The latest first.
    Kind kind_ = Kind::Note;
};

} // namespace gridwright
