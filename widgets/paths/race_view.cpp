#include "widgets/paths/race_view.h"

#include <QGridLayout>
#include <QPainter>

#include <cmath>

namespace gridwright {

RaceView::RaceView(Document& document, Race& race, Question& question, MapPicture& picture, Camera& camera)
    : document_(document), race_(race), question_(question), picture_(picture), camera_(camera),
      tool_(document, asker_), stops_(document), fields_(document), grid_(new QGridLayout), legend_(new Legend) {
    grid_->setHorizontalSpacing(3);
    grid_->setVerticalSpacing(0);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(grid_, 1);
    auto* below = new QHBoxLayout;
    below->addWidget(legend_, 1);
    below->addWidget(reach_.limitBox(), 0, Qt::AlignTop);
    column->addLayout(below);

    connect(&race, &Race::runnersChanged, this, &RaceView::arrange);
    connect(&race, &Race::moved, this, &RaceView::repaintViews);
    connect(&question, &Question::changed, this, &RaceView::repaintViews);
    // Queued, since a view that is being added to the list moves the camera.
    connect(&camera, &Camera::moved, this, &RaceView::refreshLegend, Qt::QueuedConnection);
    connect(&fields_, &FieldLayer::changed, this, &RaceView::arrange);
    connect(&reach_, &ReachLayer::legendChanged, this, &RaceView::arrange);
    connect(&reach_, &ReachLayer::changed, this, &RaceView::repaintViews);
    connect(this, &RaceView::hovered, &reach_, [this] { reach_.follow(hoveredCell()); });
    connect(&document, &Document::changed, this, [this](Change change) {
        if (change.touchesAny(
                {Aspect::TerrainTable, Aspect::MarkerList, Aspect::Shape, Aspect::Barriers, Aspect::LinkList}))
            refreshLegend();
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

void RaceView::setSolo(bool solo) {
    solo_ = solo;
    arrange();
}

void RaceView::setNumbers(bool numbers) {
    numbers_ = numbers;
    arrange();
}

void RaceView::setOverlay(Overlay overlay) {
    fields_.setOverlay(overlay);
    reach_.setOverlay(overlay);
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
    const auto cover = [&](QWidget& part) {
        painter.fillRect(part.geometry(), palette().window());
        part.render(&painter, part.pos());
    };
    for (const Pane& pane : panes_)
        if (pane.title) cover(*pane.title);
    cover(*legend_);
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
            connect(view.get(), &MapView::pressed, this,
                    [this, pane = static_cast<int>(panes_.size())] { pressedPane_ = pane; });
            panes_.push_back({nullptr, std::move(view)});
        }
        const auto columns = static_cast<int>(count <= 3 ? count : std::ceil(std::sqrt(count)));
        for (int i = 0; i < std::ssize(panes_); ++i) {
            Pane& pane = panes_[i];
            pane.layer = std::make_unique<RaceLayer>(document_, race_, picture_.links(),
                                                     count > 1 ? std::optional(i) : std::nullopt);
            pane.view->setLayers({&fields_, pane.layer.get(), &reach_, &markers_, &stops_, &asked_});
            pane.title = count > 1 ? std::make_unique<SearchTitle>(race_, i) : nullptr;
            if (pane.title) grid_->addWidget(pane.title.get(), i / columns * 2, i % columns);
            grid_->removeWidget(pane.view.get());
            grid_->addWidget(pane.view.get(), i / columns * 2 + 1, i % columns);
        }
        setFocusProxy(panes_.front().view.get());
    }
    if (count == 1) panes_[0].layer->showOnly(solo_ && race_.focused() ? std::optional(race_.focus()) : std::nullopt);
    for (const Pane& pane : panes_)
        pane.layer->setNumbers(numbers_ && reach_.overlay() != Overlay::Range); // That has numbers of its own.
    refreshLegend();
    repaintViews();
}

/// Side by side, it asks the search whose view was clicked.
void RaceView::ask(std::optional<Cell> cell) {
    if (!cell || race_.runners().empty()) return question_.withdraw();
    question_.ask(*cell, panes_.size() > 1 ? pressedPane_ : race_.focus());
    emit asked();
}

void RaceView::refreshLegend() {
    QList<Legend::Entry> entries;
    const Query& query = document_.query();
    if (!query.request()) {
        entries.append({(query.start ? tr("Click to place the goal.") : tr("Click to place the start.")) + ' ' +
                        tr("(The Start and Goal tool, S.)")});
    } else if (const int focus = race_.focus(); focus >= 0) {
        if (solo_ && panes_.size() == 1) entries.append({race_.focused()->name, Mark::Line, race_.focused()->colour});
        // The selected search's marks, and then any others that a view has.
        const auto addFrom = [&](const Pane& pane) {
            for (const Legend::Entry& entry : pane.layer->legend(camera_.projection()))
                if (std::ranges::find(entries, entry.label, &Legend::Entry::label) == entries.end() ||
                    entry.mark == Mark::Line)
                    entries << entry;
        };
        if (panes_.size() > 1 && focus < std::ssize(panes_)) addFrom(panes_[focus]);
        std::ranges::for_each(panes_, addFrom);
    }
    for (const auto& [colour, label] : fields_.legend())
        entries.append({label, Mark::Fill, colour});
    if (const auto entry = reach_.legend()) entries << *entry;
    entries << passageEntries(document_.map(), picture_);
    if (!document_.map().markers->empty()) entries.append({tr("marker"), Mark::Marker, QColor(MarkerLayer::colour)});
    // The entry for numbers has spare room, which at the end leaves no gap.
    std::ranges::stable_partition(entries, [](const Legend::Entry& entry) { return entry.corners.empty(); });
    legend_->setEntries(entries, document_.map());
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
