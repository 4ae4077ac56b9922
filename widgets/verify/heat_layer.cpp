#include "widgets/verify/heat_layer.h"

#include "widgets/kit/text.h"

#include <ranges>

namespace gridwright {
namespace {

// Hues that floors and walls seldom have.
constexpr QRgb rarelyCaughtColour = 0xffb8dc;
constexpr QRgb oftenCaughtColour = 0xc4003c;
constexpr QRgb stuckColour = 0x3f3fd0;

} // namespace

void HeatLayer::setCells(std::span<const CellReport> cells) {
    cells_.clear();
    for (const CellReport& report : cells)
        if (report.caught > 0 || report.stuck)
            cells_.push_back({report.cell, report.visits, report.caught, report.stuck});
}

QList<Legend::Entry> HeatLayer::legend() const {
    QList<Legend::Entry> entries;
    if (!cells_.empty() && cells_.front().caught > 0)
        entries = {{.label = tr("caught once"), .colour = rarelyCaughtColour},
                   {.label = tr("caught %L1 times").arg(cells_.front().caught), .colour = oftenCaughtColour}};
    if (std::ranges::any_of(cells_, &CellReport::stuck))
        entries << Legend::Entry{.label = tr("stuck"), .colour = stuckColour};
    return entries;
}

QString HeatLayer::describeCell(const CellReport& report) {
    QStringList parts;
    if (report.caught > 0) parts << tr("caught in %L1 of %L2 visits").arg(report.caught).arg(report.visits);
    if (report.stuck) parts << tr("no way on or back was found from here");
    return parts.join("; ");
}

void HeatLayer::tint(Raster& raster, const Projection& /*projection*/) {
    // Backwards, so that the worst of the cells that share a pixel shows.
    for (const CellReport& report : cells_ | std::views::reverse) {
        const double heat = static_cast<double>(report.caught - 1) /
                            static_cast<double>(std::max<std::int64_t>(cells_.front().caught - 1, 1));
        const QRgb colour = report.stuck
                                ? stuckColour
                                : blend(rarelyCaughtColour, oftenCaughtColour, static_cast<unsigned>(256 * heat));
        raster.plot(raster.blockOf(report.cell), raster.translucent ? 0x28000000 | colour : colour);
    }
}

QStringList HeatLayer::describe(Cell cell) {
    const auto found = std::ranges::find(cells_, cell, &CellReport::cell);
    return found == cells_.end() ? QStringList() : QStringList(describeCell(*found));
}

} // namespace gridwright
