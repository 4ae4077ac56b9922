#include "widgets/world/inspector/history_filter.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <QJsonArray>

namespace gridwright {

HistoryFilter::HistoryFilter(QWidget* parent) : QMenu(tr("Show in Agent History"), parent) {
    setToolTipsVisible(true);
    menuAction()->setToolTip(tr("Choose the kinds of entry that Agent History lists"));
    for (const QString& name : toQtList(agentEntryKindNames)) {
        const QString title = name.left(1).toUpper() + name.mid(1);
        QAction* toggle = makeToggle(this, {tr("%1 Entries").arg(title), tr("List the agent's %1 entries").arg(name)},
                                     [this](bool) { emit changed(); });
        toggle->setData(name);
        toggles_ << toggle;
    }
    addActions(toggles_);
    restoreSession({});
}

QString HistoryFilter::describeHidden(const std::vector<AgentEntry>& entries) const {
    QStringList counts;
    for (std::size_t index = 0; index < agentEntryKindNames.size(); ++index) {
        const auto kind = static_cast<AgentEntryKind>(index);
        if (const auto count = shows(kind) ? 0 : std::ranges::count(entries, kind, &AgentEntry::kind); count > 0)
            counts << QString("%L1 %2").arg(count).arg(toQt(agentEntryKindNames[index]));
    }
    return counts.isEmpty() ? QString() : tr("Hidden: %1").arg(counts.join(", "));
}

QJsonValue HistoryFilter::sessionState() const {
    QJsonArray hidden;
    for (const QAction* toggle : toggles_)
        if (!toggle->isChecked()) hidden << toggle->data().toString();
    return hidden;
}

void HistoryFilter::restoreSession(const QJsonValue& state) {
    const QJsonArray hidden =
        state.toArray({toQt(agentEntryKindNames[static_cast<std::size_t>(AgentEntryKind::Path)])});
    for (QAction* toggle : toggles_)
        toggle->setChecked(!hidden.contains(toggle->data().toString()));
}

} // namespace gridwright
