#include "widgets/paths/overlay_menu.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <QActionGroup>
#include <QMenu>

namespace gridwright {

QMenu* makeOverlayMenu(QWidget* parent, const QList<Overlay>& offered, Session& session, const QString& key,
                       const std::function<void(Overlay)>& choose) {
    const std::array<ActionSpec, 6> specs{
        {{tr("&None"), tr("Show no overlay"), {}, Qt::SHIFT | Qt::Key_N},
         {tr("&Regions"), tr("Colour the cells by which can reach which")},
         {tr("&Clearance"), tr("Colour each cell by the widest agent that fits there")},
         {tr("&Distance and Flow"), tr("Show the way from every cell to the nearest goal of any query")},
         {tr("Ran&ge"),
          tr("Show every cell that can be reached from the pointer within a cost"),
          {},
          Qt::SHIFT | Qt::Key_R},
         {tr("Field of &View"), tr("Show every cell that can be seen from the pointer"), {}, Qt::SHIFT | Qt::Key_V}}};
    auto* menu = new QMenu(tr("&Overlay"), parent);
    menu->setToolTipsVisible(true);
    auto* group = new QActionGroup(parent);
    for (const Overlay overlay : offered) {
        QAction* action = makeToggle(parent, specs[static_cast<int>(overlay)], [choose, overlay](bool on) {
            if (on) choose(overlay);
        });
        action->setData(static_cast<int>(overlay));
        menu->addAction(group->addAction(action));
    }
    group->actions().front()->setChecked(true);
    session.keep(
        key, group, [group] { return group->checkedAction()->data().toInt(); },
        [group](const QJsonValue& overlay) {
            for (QAction* action : group->actions())
                if (action->data().toInt() == overlay.toInt(-1)) action->setChecked(true);
        });
    return menu;
}

} // namespace gridwright
