#include "widgets/paths/race_view.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>

#include <cmath>

namespace gridwright {

RaceView::RaceView(Document& document, const Race& race, MapPicture& picture, Camera& camera)
    : document_(document), race_(race), picture_(picture), camera_(camera), tool_(document), stops_(document),
      fields_(document), grid_(new QGridLayout), legend_(new QLabel) {
    legend_->setObjectName("legend");
    legend_->setTextFormat(Qt::RichText);
    legend_->setWordWrap(true);
    legend_->setMargin(3);
    grid_->setSpacing(2);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(grid_, 1);
    column->addWidget(legend_);

    connect(&race, &Race::runnersChanged, this, &RaceView::arrange);
    connect(&race, &Race::moved, this, &RaceView::repaintViews);
    connect(&fields_, &FieldLayer::changed, this, &RaceView::arrange);
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touchesAny({Aspect::TerrainTable, Aspect::MarkerList})) refreshLegend();
    });
    connect(&document, &Document::querySelected, this, [this] {
        if (const auto request = document_.query().request())
            camera_.reveal(Rect::spanning(request->start, request->goal));
    });
    arrange();
}

void RaceView::setTool(MapTool* tool) {
    tool_.wrap(tool);
    repaintViews();
}

void RaceView::setSideBySide(bool sideBySide) {
    sideBySide_ = sideBySide;
    arrange();
}

std::optional<Cell> RaceView::hoveredCell() const {
    for (const Pane& pane : panes_)
        if (const auto cell = pane.view->hoveredCell()) return cell;
    return std::nullopt;
}

void RaceView::print(QPaintDevice& device) {
    QPainter painter(&device);
    painter.fillRect(rect(), palette().window());
    for (const Pane& pane : panes_) {
        // Qt's SVG generator ignores clipping, so there each view's picture covers what strays from the ones before.
        painter.save();
        painter.translate(pane.view->pos());
        painter.setClipRect(pane.view->rect());
        pane.view->drawScene(painter);
        painter.restore();
    }
    painter.fillRect(legend_->geometry(), palette().window());
    legend_->render(&painter, legend_->pos());
}

void RaceView::arrange() {
    const std::size_t count = sideBySide_ ? std::max<std::size_t>(race_.runners().size(), 1) : 1;
    if (count != panes_.size()) {
        // A view that is made or destroyed may send signals, so it is not in the list meanwhile.
        while (panes_.size() > count) {
            const Pane leaving = std::move(panes_.back());
            panes_.pop_back();
        }
        while (panes_.size() < count) {
            auto view = std::make_unique<MapView>(document_, picture_, camera_);
            view->setTool(&tool_);
            connect(view.get(), &MapView::hovered, this, &RaceView::hovered);
            panes_.push_back({nullptr, std::move(view)});
        }
        const auto columns = static_cast<int>(count <= 3 ? count : std::ceil(std::sqrt(count)));
        for (int i = 0; i < std::ssize(panes_); ++i) {
            Pane& pane = panes_[i];
            pane.layer = std::make_unique<RaceLayer>(document_, race_, count > 1 ? std::optional(i) : std::nullopt);
            pane.view->setLayers({&fields_, pane.layer.get(), &markers_, &stops_});
            grid_->removeWidget(pane.view.get());
            grid_->addWidget(pane.view.get(), i / columns, i % columns);
        }
        setFocusProxy(panes_.front().view.get());
    }
    refreshLegend();
    repaintViews();
}

void RaceView::refreshLegend() {
    QStringList parts;
    const auto key = [&](const QColor& colour, const QString& label, const char* glyph = "■") {
        parts << QString("<span style='color:%1'>%2</span>&nbsp;%3")
                     .arg(colour.name(), glyph, label.toHtmlEscaped().replace(' ', "&nbsp;"));
    };
    const auto tinted = [&](QRgb colour, unsigned amount) {
        return QColor(blend(document_.map().terrains.front().colour, colour, amount));
    };
    const Query& query = document_.query();
    if (!query.request()) {
        parts << (query.start ? tr("Click to place the goal.") : tr("Click to place the start.")) + ' ' +
                     tr("(The Start and Goal tool, S.)");
    } else if (!race_.runners().empty()) {
        for (const Runner& runner : race_.runners())
            key(runner.colour, runner.name, "━");
        const QRgb focused = race_.runners()[race_.focus()].colour.rgb();
        key(focused, tr("open or on the stack"), "□");
        key(tinted(focused, RaceLayer::closedTint), tr("closed"));
        key(focused, tr("current"));
        if (race_.sealedRegions())
            key(tinted(RaceLayer::reachColour, RaceLayer::reachTint), tr("no path: all that the start can reach"));
    }
    for (const auto& [colour, label] : fields_.legend())
        key(colour, label);
    if (!document_.map().markers->empty()) key(QColor(MarkerLayer::colour), tr("marker"), "◆");
    legend_->setText(parts.join("&nbsp;&nbsp; "));
}

void RaceView::repaintViews() {
    for (const Pane& pane : panes_) {
        if (race_.job().isBusy()) // More results are on their way.
            pane.view->updateSoon();
        else
            pane.view->update();
    }
}

} // namespace gridwright
