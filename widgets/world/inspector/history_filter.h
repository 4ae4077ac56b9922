// Which kinds of entry an agent's history lists.
#pragma once

#include <gridwright/world/state/history.h>

#include <QJsonValue>
#include <QMenu>

namespace gridwright {

/// A menu with a check box for each of `agentEntryKindNames`. At first only the entries about paths are hidden.
class HistoryFilter : public QMenu {
    Q_OBJECT

public:
    explicit HistoryFilter(QWidget* parent);

    bool shows(AgentEntryKind kind) const { return toggles_[static_cast<qsizetype>(kind)]->isChecked(); }
    /// As in "Hidden: 12 path, 3 stat". Empty if none of them is hidden.
    QString describeHidden(const std::vector<AgentEntry>& entries) const;

    /// The names of the hidden kinds, so that a kind that is added later is shown.
    QJsonValue sessionState() const;
    void restoreSession(const QJsonValue& state);

signals:
    void changed();

private:
    QList<QAction*> toggles_; ///< In the order of the kinds.
};

} // namespace gridwright
