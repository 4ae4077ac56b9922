// A search's name in its colour's bar, with how it stands at the timeline's step. A click selects the search.
#pragma once

#include "widgets/paths/race.h"

#include <QWidget>

namespace gridwright {

class SearchTitle : public QWidget {
    Q_OBJECT

public:
    /// With a runner it is the title of that search's view, on two lines. With none it follows the selected search.
    SearchTitle(Race& race, std::optional<int> runner);

    QString name() const;

    /// Such as "212 expanded", and at the end "cost 34.33, 731 expanded".
    QString counts() const;

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    const Runner* runner() const;

    Race& race_;
    std::optional<int> runner_;
};

} // namespace gridwright
