// The open scenario: the only way to change it, and the history of its changes.
#pragma once

#include "widgets/document/session.h"

#include <gridwright/scenario/edit.h>

#include <QUndoStack>

namespace gridwright {

class Document : public QObject {
    Q_OBJECT

public:
    /// Ties the edits of one drag into one undo step.
    enum class Gesture : int { None };

    explicit Document(QObject* parent = nullptr);

    const Scenario& scenario() const { return scenario_; }
    const Map& map() const { return scenario_.map; }
    QUndoStack& history() { return history_; }
    Session& session() { return session_; }
    bool isModified() const { return !history_.isClean(); }

    /// Replaces the scenario, and clears the undo history.
    void replace(Scenario scenario);

    /// Loads a newer version of the same file as an undo step, since the old version may exist nowhere else. The views
    /// and selections are kept.
    void reload(Scenario scenario);

    Gesture newGesture() { return static_cast<Gesture>(++gestures_); }

    /// Applies an edit as an undo step called `name`, or emits `rejected`. Within a gesture each edit takes the place
    /// of the one before, so it is made from the scenario as it was when the gesture began.
    bool submit(const QString& name, Edit edit, Gesture gesture = Gesture::None);

    /// Whether this gesture made the last change. If not, as after an undo, the gesture must stop.
    bool isLatest(Gesture gesture) const { return gesture != Gesture::None && gesture == latest_; }

    /// The query that the views show. Choosing one is not an edit.
    const Query& query() const;
    void selectQuery(Id<Query> id);

signals:
    void changed(gridwright::Change change);

    /// Comes after `changed`, when another scenario was opened.
    void replaced();
    void querySelected();
    void rejected(const QString& reason);

private:
    class Command;
    class Reload;

    void endGesture();
    void announceReplacement();
    void swapVersion(Scenario& other);

    Scenario scenario_;
    QUndoStack history_;
    Session session_;
    int gestures_ = 0;
    Gesture latest_ = Gesture::None;
    Command* amendable_ = nullptr;
    Id<Query> query_;
};

} // namespace gridwright
