#include "widgets/paths/pseudo_code_view.h"

#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <QPainter>

namespace gridwright {
namespace {

/// After a gutter for the pointer to the lit line.
int leftOf(const CodeLine& line, const QFontMetrics& metrics) {
    return metrics.height() * (5 + 4 * line.indent) / 5;
}

} // namespace

PseudoCodeView::PseudoCodeView() {
    setAccessibleName(tr("Pseudo-code"));
    setToolTip(tr("The shaded lines ran in this step, and the arrow is at the one that mattered most"));
}

void PseudoCodeView::setCode(PseudoCode code, const QColor& colour) {
    if (std::exchange(code_, code).data() != code.data()) fitted_.reset();
    colour_ = colour;
    update();
}

void PseudoCodeView::setLines(const std::vector<int>& ran, int lit) {
    ran_ = ran;
    lit_ = lit;
    setAccessibleDescription(lit < 0 ? QString() : toQt(code_[lit].text));
    update();
}

QSize PseudoCodeView::sizeWith(const QFont& font) const {
    const QFontMetrics metrics(font);
    int widest = 0;
    for (const CodeLine& line : code_)
        widest = std::max(widest, leftOf(line, metrics) + metrics.horizontalAdvance(toQt(line.text)));
    return {widest + metrics.height() / 4, static_cast<int>(code_.size()) * metrics.height() + metrics.height() / 2};
}

QFont PseudoCodeView::fontThatFits(QSize room) const {
    constexpr int smallestLegible = 9;
    QFont fitting = font();
    for (int pixels = fontInfo().pixelSize() - 1; pixels >= smallestLegible; --pixels) {
        if (sizeWith(fitting).expandedTo(room) == room) break;
        fitting.setPixelSize(pixels);
    }
    return fitting;
}

QSize PseudoCodeView::sizeHint() const {
    return sizeWith(font());
}

int PseudoCodeView::heightForWidth(int width) const {
    return code_.empty() ? 0 : sizeWith(fontThatFits({width, QWIDGETSIZE_MAX})).height();
}

void PseudoCodeView::paintEvent(QPaintEvent* /*event*/) {
    if (!fitted_) fitted_ = fontThatFits(size());
    QPainter painter(this);
    painter.fillRect(rect(), palette().alternateBase());
    painter.setFont(*fitted_);
    const QFontMetrics metrics = painter.fontMetrics();
    const int pitch = metrics.height();

    // In a dock too low for even the smallest text, the lit line stays in sight.
    const int top = std::min(pitch / 4, height() - (lit_ + 1) * pitch);
    for (int i = 0; i < std::ssize(code_); ++i) {
        const QRect row(0, top + i * pitch, width(), pitch);
        const bool ran = std::ranges::find(ran_, i) != ran_.end();
        if (ran || i == lit_) painter.fillRect(row, withAlpha(colour_, i == lit_ ? 110 : 30));
        painter.setPen((ran || lit_ < 0 ? palette().text() : palette().placeholderText()).color());
        const QRect room = row.adjusted(leftOf(code_[i], metrics), 0, 0, 0);
        painter.drawText(room, Qt::TextSingleLine,
                         metrics.elidedText(toQt(code_[i].text), Qt::ElideRight, room.width()));
    }
    if (lit_ < 0) return;
    const QPointF tip(0.7 * pitch, top + (lit_ + 0.5) * pitch);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().text());
    painter.drawPolygon(QList<QPointF>{tip, tip + QPointF(-0.45, -0.28) * pitch, tip + QPointF(-0.45, 0.28) * pitch});
}

} // namespace gridwright
