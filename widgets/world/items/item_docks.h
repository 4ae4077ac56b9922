// The docks that edit the world's items and their source.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/property_sheet.h"
#include "widgets/world/world_selection.h"

class QComboBox;

namespace gridwright {

class Camera;
class ScriptEditor;

/// The world's items, one kind at a time, with the properties of the chosen item.
class ItemsDock : public Panel {
    Q_OBJECT

public:
    /// A new zone, route or object is put where `camera` shows it.
    ItemsDock(WorldSelection& selection, const Camera& camera);

signals:
    /// The user chose an item in the list.
    void itemPicked();

private:
    struct Entry {
        WorldItem item;
        const std::string* name;
    };

    /// A position among the alternatives of `WorldItem`.
    std::size_t kind() const { return selection_.item().index(); }
    void chooseKind(std::size_t kind);
    void add(std::size_t kind, bool copy);
    void remove();
    void refresh();
    QVariant iconOf(int row) const;

    WorldSelection& selection_;
    const Camera& camera_;
    std::vector<Entry> entries_; ///< These point into the document.
    QComboBox* kinds_;
    DataTable* list_;
    PropertySheet* sheet_;
    QAction* add_;
    QList<QAction*> onItem_;
};

/// The source of the world's brain scripts and abilities, with the line at which the selected agent waits.
class CodeDock : public RunView {
    Q_OBJECT

public:
    explicit CodeDock(WorldSelection& selection);

    /// In the source of the chosen item.
    void goTo(int line, int column);

protected:
    void refresh() override;

private:
    void followDocument();
    void display(WorldItem item);

    WorldSelection& selection_;
    std::vector<WorldItem> listed_;
    WorldItem item_;
    QComboBox* choices_;
    ScriptEditor* editor_;
};

} // namespace gridwright
