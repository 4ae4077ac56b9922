// An operand stack as a pile of boxes, beside what the next instruction will make of it.
#pragma once

#include <gridwright/debug/instruction_effect.h>

#include <QWidget>

namespace gridwright {

class StackPicture : public QWidget {
    Q_OBJECT

public:
    StackPicture();

    /// The lowest value first. With no effect there is only the one pile.
    void setStack(const std::vector<std::string>& values, const std::optional<InstructionEffect>& effect);

    const QStringList& now() const { return now_; }
    const QStringList& after() const { return after_; }

    QSize minimumSizeHint() const override { return QSize(6, 4) * fontMetrics().height(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Pile {
        QString title;
        QStringList values;
        QString tag; ///< On the boxes that change.
        QColor colour;
    };

    void paintPile(QPainter& painter, QRectF area, const Pile& pile) const;

    QStringList now_;
    QStringList after_;
    qsizetype kept_ = 0; ///< The values that the instruction leaves alone.
    QString operation_;
};

} // namespace gridwright
