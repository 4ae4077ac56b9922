// Cards that glide over a view, each from where a task was to where it is.
#pragma once

#include <QBasicTimer>
#include <QElapsedTimer>
#include <QWidget>

#include <functional>
#include <map>

namespace gridwright {

/// Covers its parent while any card moves. Otherwise it is hidden, and runs no timer.
class GlidingCards : public QWidget {
    Q_OBJECT

public:
    /// In the parent's coordinates.
    struct Place {
        QRectF rect;
        bool visible = true; ///< A card fades on its way to a place where its task cannot be seen.
    };

    struct Card {
        QString label;
        Place from;
        std::function<Place()> to; ///< Asked at each paint, as rows may scroll or shift meanwhile.
        double age = 0;            ///< In milliseconds.
    };

    explicit GlidingCards(QWidget* parent);

    /// A card of this key that is still moving turns round where it is.
    void glide(std::uint64_t key, Card card);
    void settle();

    const std::map<std::uint64_t, Card>& cards() const { return cards_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void timerEvent(QTimerEvent* event) override;

private:
    std::map<std::uint64_t, Card> cards_;
    QBasicTimer timer_;
    QElapsedTimer sinceFrame_;
};

} // namespace gridwright
