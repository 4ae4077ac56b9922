#include "widgets/paths/node_text.h"

#include "widgets/kit/text.h"

#include <QObject>

namespace gridwright {

QString describeNode(const Trace::Node& node, const SearchRanking& ranking) {
    QStringList parts;
    for (const auto& [name, value] : {std::pair{ranking.g, node.g}, {ranking.h, node.h}, {ranking.key, node.key}})
        if (!name.empty()) parts << toQt(name) + ' ' + QString::number(value, 'f', 2);
    if (ranking.key == ranking.g || ranking.key == ranking.h) parts.removeLast();
    QString parent = node.parent == node.cell ? QObject::tr("none") : toQt(toString(node.parent));
    if (node.bend) parent = QObject::tr("%1 by way of %2").arg(parent, toQt(toString(*node.bend)));
    return QObject::tr("%1, parent %2").arg(parts.join(", "), parent);
}

} // namespace gridwright
