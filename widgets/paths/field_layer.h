// Colours the whole map by region, by clearance, or by the distance to the nearest goal.
#pragma once

#include "widgets/kit/job.h"
#include "widgets/map/view/map_view.h"
#include "widgets/paths/overlay_menu.h"

#include <gridwright/search/fields.h>
#include <gridwright/search/regions.h>

namespace gridwright {

class FieldLayer : public QObject, public MapLayer {
    Q_OBJECT

public:
    explicit FieldLayer(const Document& document);

    /// It shows nothing for the overlays that are not its own.
    void setOverlay(Overlay overlay);

    /// Colours with what they mean.
    QList<std::pair<QColor, QString>> legend() const;

    void tint(Raster& raster, const Projection& projection) override;
    void draw(QPainter& painter, const Projection& projection) override;
    QStringList describe(Cell cell) override;

signals:
    void changed();

private:
    /// At most one is set.
    struct Fields {
        std::optional<Regions> regions;
        std::vector<std::uint8_t> clearances;
        std::optional<FlowField> flow;
    };

    void compute();
    int clearanceAt(Cell cell) const {
        return fields_->clearances[cell.y * document_.map().grid.size().width + cell.x];
    }

    const Document& document_;
    Overlay kind_ = Overlay::None;
    std::shared_ptr<const Fields> fields_;
    Job job_;
};

} // namespace gridwright
