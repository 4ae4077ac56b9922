// A search's pseudo-code, with the lines that a step ran marked. Its text shrinks as far as it must to show all of it.
#pragma once

#include <gridwright/search/pseudo_code.h>

#include <QWidget>

#include <optional>
#include <vector>

namespace gridwright {

class PseudoCodeView : public QWidget {
    Q_OBJECT

public:
    PseudoCodeView();

    void setCode(PseudoCode code, const QColor& colour);

    /// `lit` is the line that matters most, or -1.
    void setLines(const std::vector<int>& ran, int lit);

    PseudoCode code() const { return code_; }
    int litLine() const { return lit_; }

    /// At the widget's own font.
    QSize sizeHint() const override;
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { fitted_.reset(); }
    void changeEvent(QEvent* /*event*/) override { fitted_.reset(); }

private:
    QSize sizeWith(const QFont& font) const;
    QFont fontThatFits(QSize room) const;

    PseudoCode code_;
    QColor colour_;
    std::vector<int> ran_;
    int lit_ = -1;
    std::optional<QFont> fitted_; ///< Measuring every line at several sizes is too slow for each frame.
};

} // namespace gridwright
