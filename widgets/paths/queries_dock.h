// The scenario's named queries, and who moves in the selected one.
#pragma once

#include "widgets/document/document.h"
#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace gridwright {

class QueriesDock : public Panel {
    Q_OBJECT

public:
    explicit QueriesDock(Document& document);

    QAction* restartAction() const { return restart_; }

signals:
    /// The selected query has no ends now, so the next clicks should place them.
    void stopsCleared();

private:
    std::vector<TableModel::Column> columns();
    void refresh();
    void change(Query query, const QString& name, const std::function<void(Query&)>& modify);
    void chooseMarkers();
    void add();
    void remove();

    Document& document_;
    DataTable* table_;
    QComboBox* profile_;
    QSpinBox* size_;
    QCheckBox* partial_;
    QAction* remove_;
    QAction* restart_;
    QAction* betweenMarkers_;
};

} // namespace gridwright
