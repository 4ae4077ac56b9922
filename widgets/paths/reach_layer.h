// The overlays that follow the pointer: how far a mover can go from a cell, and what can be seen from it.
#pragma once

#include "widgets/kit/job.h"
#include "widgets/map/view/map_view.h"
#include "widgets/paths/legend.h"
#include "widgets/paths/overlay_menu.h"

#include <gridwright/search/common/search_map.h>

class QDoubleSpinBox;
class QLabel;

namespace gridwright {

class ReachLayer : public QObject, public MapLayer {
    Q_OBJECT

public:
    /// Of the cost and of the radius.
    static constexpr double maxLimit = 1000;

    /// `owner` gets the `limitBox`, and the focus once a limit is entered.
    ReachLayer(const Document& document, QWidget& owner);

    /// It shows nothing for the overlays that are not its own.
    void setOverlay(Overlay overlay);
    Overlay overlay() const { return overlay_; }

    /// Stays at the last cell when the pointer leaves the map. Before the first, it is at the query's start.
    void follow(std::optional<Cell> cell);

    /// Sets the cost or the radius. It is hidden while there is no overlay.
    QWidget* limitBox() const { return box_; }
    std::optional<Legend::Entry> legend() const;

    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

    void tint(Raster& raster, const Projection& projection) override;
    void draw(QPainter& painter, const Projection& projection) override;
    QStringList describe(Cell cell) override;

signals:
    void legendChanged();
    void changed();

private:
    class Reach;

    bool isRange() const { return overlay_ == Overlay::Range; }
    double& limit() { return isRange() ? cost_ : radius_; }
    QRgb colour() const;
    void refreshBox();
    void compute();

    const Document& document_;
    Overlay overlay_ = Overlay::None;
    std::optional<Cell> pointedAt_;
    double cost_ = 6;
    double radius_ = 10;
    QLabel* label_;
    QDoubleSpinBox* limit_;
    QWidget* box_;
    std::shared_ptr<const Reach> reach_;
    Raster tinted_; ///< The cells' colours, for behind their costs.

    std::unique_ptr<SearchMap> searchMap_; ///< Only the job's thread touches it.
    Job job_;
};

} // namespace gridwright
