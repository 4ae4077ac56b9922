#include "widgets/document/session.h"

#include <QAction>

namespace gridwright {

void Session::keep(const QString& key, QObject* owner, Save save, Restore restore) {
    entries_.push_back({key, owner, std::move(save), std::move(restore)});
}

void Session::keep(const QString& key, QAction* toggle) {
    keep(
        key, toggle, [toggle] { return toggle->isChecked(); },
        [toggle](const QJsonValue& on) { toggle->setChecked(on.toBool(toggle->isChecked())); });
}

void Session::open(QJsonObject state) {
    opened_ = std::move(state);
    for (Entry& entry : entries_)
        entry.restored = false;
}

void Session::restore() {
    for (Entry& entry : entries_)
        if (!std::exchange(entry.restored, true) && entry.owner) entry.restore(opened_.value(entry.key));
}

QJsonObject Session::state() const {
    QJsonObject state = opened_;
    for (const Entry& entry : entries_)
        if (entry.restored && entry.owner) state.insert(entry.key, entry.save());
    return state;
}

} // namespace gridwright
