// The searches that race, with how each did. This is also where they are added, tuned and removed.
#pragma once

#include "widgets/kit/table_model.h"
#include "widgets/paths/race.h"

class QMenu;

namespace gridwright {

class ResultsDock : public QWidget {
    Q_OBJECT

public:
    ResultsDock(Document& document, Race& race);

    const QList<QAction*>& commands() const { return commands_; }

private:
    std::vector<TableModel::Column> columns() const;
    QMenu* makeAddMenu();
    void refresh();
    void changeSearches(const QString& name, const std::function<void(std::vector<SearchOptions>&)>& modify);
    void editOptions();
    void removeFocused();

    Document& document_;
    Race& race_;
    DataTable* table_;
    QAction* options_;
    QAction* remove_;
    QAction* stop_;
    QList<QAction*> commands_;
};

} // namespace gridwright
