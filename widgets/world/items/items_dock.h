// Everything that is authored in the world, a kind at a time, with the properties of the chosen item.
#pragma once

#include "widgets/kit/actions.h"
#include "widgets/kit/property_sheet.h"
#include "widgets/world/world_selection.h"

class QComboBox;

namespace gridwright {

class ItemsDock : public Panel {
    Q_OBJECT

public:
    explicit ItemsDock(WorldSelection& selection);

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
    std::vector<Entry> entries_; ///< These point into the document.
    QComboBox* kinds_;
    DataTable* list_;
    PropertySheet* sheet_;
    QAction* add_;
    QList<QAction*> onItem_;
};

} // namespace gridwright
