// A labelled row of buttons, each of which gives the selected rows of a table one value.
#pragma once

#include "widgets/kit/actions.h"

#include <QLabel>
#include <QToolBar>

namespace gridwright {

inline QToolBar* makeChoiceRow(const QString& label, const QList<QAction*>& actions) {
    QToolBar* bar = makeButtonRow(actions);
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (QAction* action : actions)
        bar->widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
    bar->insertWidget(actions.front(), new QLabel(label + ' '));
    return bar;
}

} // namespace gridwright
