// How the user left a file: its views, selections, breakpoints and watches. None of this is an edit.
#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QPointer>

#include <algorithm>
#include <functional>
#include <vector>

class QAction;

namespace gridwright {

/// Each view or selection keeps its own part under a key. A part names things as the user does, never by id, so that
/// what has gone from the file is simply not found.
class Session {
public:
    using Save = std::function<QJsonValue()>;
    /// Is given an undefined value when nothing is remembered.
    using Restore = std::function<void(const QJsonValue&)>;

    /// Of a selection, no more items than this are remembered.
    static constexpr std::size_t maxSelected = 1000;

    /// Registers a part, for as long as `owner` lives. It is first restored by the next `restore`, so that a
    /// constructor can call this.
    void keep(const QString& key, QObject* owner, Save save, Restore restore);
    void keep(const QString& key, QAction* toggle);
    template <typename Part>
    void keep(const QString& key, Part& part) {
        keep(
            key, &part, [&part] { return QJsonValue(part.sessionState()); },
            [&part](const QJsonValue& state) { part.restoreSession(state); });
    }

    /// Replaces the state. The parts receive it at the next `restore`.
    void open(QJsonObject state);
    /// Restores each part that has not been restored since `open`, in the order of registration.
    void restore();
    bool remembers(const QString& key) const { return opened_.contains(key); }
    /// The parts of a workspace that has not been shown yet keep the values that `open` gave.
    QJsonObject state() const;

private:
    struct Entry {
        QString key;
        QPointer<QObject> owner;
        Save save;
        Restore restore;
        bool restored = false;
    };

    std::vector<Entry> entries_;
    QJsonObject opened_;
};

/// The item with this name, or null.
template <typename Item>
const Item* findNamed(const std::vector<Item>& items, const QJsonValue& name) {
    const auto found = std::ranges::find(items, name.toString().toStdString(), &Item::name);
    return found == items.end() || !name.isString() ? nullptr : &*found;
}

} // namespace gridwright
