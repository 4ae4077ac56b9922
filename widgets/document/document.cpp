#include "widgets/document/document.h"

#include "widgets/kit/text.h"

namespace gridwright {

/// Holds an edit that has been applied. Undo and redo are the same: applying it turns it into its inverse.
class Document::Command : public QUndoCommand {
public:
    Command(Document& document, const QString& name, Edit inverse)
        : QUndoCommand(name), edit(std::move(inverse)), document_(document) {}

    void undo() override {
        document_.endGesture();
        emit document_.changed(*applyEdit(document_.scenario_, edit));
    }

    void redo() override {
        if (std::exchange(pushed_, true)) undo();
    }

    Edit edit;

private:
    Document& document_;
    bool pushed_ = false;
};

/// Holds the version of the scenario that is not shown.
class Document::Reload : public QUndoCommand {
public:
    Reload(Document& document, Scenario other)
        : QUndoCommand(tr("Reload from disk")), document_(document), other_(std::move(other)) {}

    void undo() override { redo(); }
    void redo() override { document_.swapVersion(other_); }

private:
    Document& document_;
    Scenario other_;
};

Document::Document(QObject* parent) : QObject(parent) {
    // Several queries may have one name, so the position tells them apart.
    session_.keep(
        "query", this,
        [this] {
            return QJsonArray{toQt(query().name), static_cast<int>(&query() - scenario_.paths.queries.data())};
        },
        [this](const QJsonValue& state) {
            const std::vector<Query>& queries = scenario_.paths.queries;
            const auto position = static_cast<std::size_t>(state[1].toInt(-1));
            const bool isInPlace = position < queries.size() && toQt(queries[position].name) == state[0].toString();
            if (const Query* found = isInPlace ? &queries[position] : findNamed(queries, state[0]))
                selectQuery(found->id);
        });
}

void Document::reload(Scenario scenario) {
    // Reloads in a row are one step, or a program that keeps writing the file would fill the memory.
    if (!isModified() && !history_.canRedo() && dynamic_cast<const Reload*>(history_.command(history_.index() - 1)))
        swapVersion(scenario);
    else
        history_.push(new Reload(*this, std::move(scenario)));
    history_.setClean();
}

void Document::replace(Scenario scenario) {
    scenario_ = std::move(scenario);
    query_ = {};
    history_.clear();
    history_.setClean(); // clear() does not mark an already empty stack as clean.
    announceReplacement();
}

void Document::endGesture() {
    latest_ = Gesture::None;
    amendable_ = nullptr;
}

void Document::announceReplacement() {
    endGesture();
    emit changed(Change::everything());
    emit replaced();
}

void Document::swapVersion(Scenario& other) {
    session_.open(session_.state());
    std::swap(scenario_, other);
    announceReplacement();
    session_.restore();
}

bool Document::submit(const QString& name, Edit edit, Gesture gesture) {
    Command* amended = isLatest(gesture) ? amendable_ : nullptr;
    Change change = amended ? *applyEdit(scenario_, amended->edit) : Change();
    const auto applied = applyEdit(scenario_, edit);
    if (!applied) {
        if (amended) (void)applyEdit(scenario_, amended->edit);
        emit rejected(sentence(applied.error().describe()));
        return false;
    }
    change |= *applied;
    if (change.empty() && gesture == Gesture::None) return true;

    // An obsolete command leaves the stack without being undone. If the file was saved with it, the stack is left
    // with no clean state, which is right.
    if (amended) {
        amended->setObsolete(true);
        history_.undo();
    }
    latest_ = gesture;
    amendable_ = applied->empty() ? nullptr : new Command(*this, name, std::move(edit));
    if (amendable_) history_.push(amendable_);
    if (!change.empty()) emit changed(change);
    return true;
}

const Query& Document::query() const {
    const Query* selected = findById(scenario_.paths.queries, query_);
    return selected ? *selected : scenario_.paths.queries.front();
}

void Document::selectQuery(Id<Query> id) {
    const Id<Query> before = query().id;
    query_ = id;
    if (query().id != before) emit querySelected();
}

} // namespace gridwright
