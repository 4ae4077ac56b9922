// The table of the map's markers, in which they are renamed, moved and removed.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/table_model.h"

namespace gridwright {

class MarkersDock : public QWidget {
    Q_OBJECT

public:
    /// `place` chooses the tool that adds markers.
    MarkersDock(Document& document, QAction* place);

    QAction* removeAction() const { return remove_; }
    void select(int marker) { table_->selectRow(marker); }

signals:
    void cellChosen(gridwright::Cell cell);

private:
    const Markers& markers() const { return *document_.map().markers; }
    void refresh();
    void rename(int marker, const QString& name);
    void moveTo(int marker, const QString& place);

    Document& document_;
    DataTable* table_;
    QAction* remove_;
};

} // namespace gridwright
