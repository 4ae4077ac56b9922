#include "widgets/charts/stepping/stepping_docks.h"

#include "widgets/kit/text.h"
#include "widgets/kit/text_zoom.h"

#include <QPainter>
#include <QtMath>

namespace gridwright {
namespace {

struct Housing {
    std::string group;
    std::vector<std::size_t> lamps;

    int columns(int rows) const { return (static_cast<int>(lamps.size()) + rows - 1) / rows; }
};

std::vector<Housing> housingsOf(const std::vector<ChartLamp>& lamps) {
    std::vector<Housing> housings;
    for (std::size_t i = 0; i < lamps.size(); ++i) {
        const auto found = std::ranges::find(housings, lamps[i].group, &Housing::group);
        (found == housings.end() ? housings.emplace_back(Housing{lamps[i].group}) : *found).lamps.push_back(i);
    }
    return housings;
}

} // namespace

LampPanel::LampPanel(ChartRun& run) : run_(run) {
    setAccessibleName(tr("Output"));
    setMinimumSize(100, 70);
    connect(&run, &ChartRun::updated, this, &LampPanel::refresh);
}

void LampPanel::refresh() {
    const std::vector<ChartLamp>& lamps = run_.selection().chart().lamps;
    std::vector<bool> lit = litLamps(run_.live().simulation(), run_.chart(), lamps);
    if (lit == lit_ && lamps == lamps_) return;
    lamps_ = lamps;
    lit_ = std::move(lit);
    QStringList names;
    for (std::size_t i = 0; i < lamps_.size(); ++i)
        if (lit_[i]) names << (toQt(lamps_[i].group) + ' ' + toQt(lamps_[i].label)).trimmed();
    setAccessibleDescription(names.join(", "));
    setToolTip(plainToolTip(names.isEmpty() ? tr("No lamp is lit") : tr("Lit: %1").arg(names.join(", "))));
    update();
}

void LampPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (lamps_.empty()) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect().adjusted(8, 4, -8, -4), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Choose Chart > Add Lamp to light a lamp with a variable or a state."));
        return;
    }
    QFont small = font();
    small.setPixelSize(qRound(10 * textZoom()));
    painter.setFont(small);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<Housing> housings = housingsOf(lamps_);
    const double line = painter.fontMetrics().height();
    const bool titled = std::ranges::any_of(housings, [](const Housing& one) { return !one.group.empty(); });
    const QRectF room = QRectF(rect()).adjusted(2, titled ? line + 2 : 4, -2, -4);

    // A group's lamps form one column, like a traffic light, unless that would make them too small.
    const auto tallest =
        std::ranges::max(housings, {}, [](const Housing& one) { return one.lamps.size(); }).lamps.size();
    const int rows = std::clamp(static_cast<int>(room.height() / (line + 16)), 1, static_cast<int>(tallest));
    int columns = 0;
    for (const Housing& housing : housings)
        columns += housing.columns(rows);
    const QSizeF cell(std::min(room.width() / columns, 96 * textZoom()),
                      std::min((room.height() - 6) / rows, 84 * textZoom()));
    const double radius = std::max(std::min(cell.width() - 12, cell.height() - line - 2) / 2, 2.0);

    QPointF corner(room.center().x() - cell.width() * columns / 2, room.center().y() - cell.height() * rows / 2 - 3);
    const auto write = [&](const QRectF& box, const std::string& text) {
        painter.drawText(box, Qt::AlignCenter,
                         painter.fontMetrics().elidedText(toQt(text), Qt::ElideRight, qFloor(box.width())));
    };
    for (const Housing& housing : housings) {
        const int count = static_cast<int>(housing.lamps.size());
        const QRectF box(corner,
                         QSizeF(cell.width() * housing.columns(rows), cell.height() * std::min(rows, count) + 6));
        painter.setPen(palette().windowText().color());
        write({box.left(), box.top() - line - 1, box.width(), line}, housing.group);
        painter.setPen(palette().mid().color());
        painter.setBrush(QColor(0x16181d));
        painter.drawRoundedRect(box.adjusted(2, 0, -2, 0), 9, 9);
        for (int i = 0; i < count; ++i) {
            const QPoint place(i / rows, i % rows);
            const QPointF top = corner + QPointF((place.x() + 0.5) * cell.width(), place.y() * cell.height() + 5);
            paintLamp(painter, housing.lamps[i], top + QPointF(0, radius), radius);
            painter.setPen(lit_[housing.lamps[i]] ? QColor(Qt::white) : QColor(0x9aa1ad));
            write({top.x() - cell.width() / 2 + 3, top.y() + 2 * radius, cell.width() - 6, line},
                  lamps_[housing.lamps[i]].label);
        }
        corner.rx() += box.width();
    }
}

void LampPanel::paintLamp(QPainter& painter, std::size_t lamp, QPointF centre, double radius) const {
    QColor colour(toQt(lamps_[lamp].colour));
    if (!colour.isValid()) colour = Qt::white;
    QRadialGradient glass(centre, radius);
    glass.setColorAt(0, lit_[lamp] ? colour.lighter(170) : colour.darker(400));
    glass.setColorAt(0.7, lit_[lamp] ? colour : colour.darker(450));
    painter.setPen(QPen(lit_[lamp] ? colour.lighter(150) : QColor(0x3a3f49), 1.5));
    painter.setBrush(glass);
    painter.drawEllipse(centre, radius - 1, radius - 1);
}

} // namespace gridwright
