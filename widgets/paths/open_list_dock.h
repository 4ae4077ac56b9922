// Two searches' stacks or open lists side by side, at the timeline's step.
#pragma once

#include "widgets/paths/open_list_model.h"
#include "widgets/paths/race.h"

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
        OpenListModel* model = nullptr;
        TableView* table = nullptr;
        OpenListRows rows;
        std::pair<std::shared_ptr<const Trace>, int> wanted;
        Job job; ///< Finding the list in a trace of millions of steps would stall the timeline.
    };

    void refresh();
    void refreshSide(Side& side, const Runner* runner);

    const Race& race_;
    std::array<Side, 2> sides_;
};

} // namespace gridwright
