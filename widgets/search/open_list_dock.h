// Two searches' stacks or open lists side by side, at the timeline's step.
#pragma once

#include "widgets/common/table_model.h"
#include "widgets/document/race.h"

#include <QLabel>

namespace gridwright {

class OpenListDock : public QWidget {
    Q_OBJECT

public:
    explicit OpenListDock(const Race& race);

signals:
    void cellChosen(gridwright::Cell cell);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    struct Side {
        QLabel* title = nullptr;
        TableModel* model = nullptr;
        std::vector<Trace::Node> nodes;
        std::shared_ptr<const Trace> trace;
        std::pair<std::shared_ptr<const Trace>, int> wanted;
        Job job; ///< Finding the list in a trace of millions of steps would stall the timeline.
    };

    void refresh();
    void refreshSide(Side& side, const Runner* runner);

    const Race& race_;
    std::array<Side, 2> sides_;
};

} // namespace gridwright
