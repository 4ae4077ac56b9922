// The table of a map's links, in which they are found, changed and removed.
#pragma once

#include "widgets/kit/actions.h"
#include "widgets/kit/table_model.h"
#include "widgets/map/map_tools.h"

namespace gridwright {

class LinksDock : public Panel {
    Q_OBJECT

public:
    /// Choosing a row shows its link, through the camera and the Link tool.
    LinksDock(Document& document, MapTools& tools, Camera& camera);

private:
    const Links& links() const { return *document_.map().links; }
    TableModel::Column endColumn(const QString& title, Cell Link::*end);
    void refresh();
    void change(int row, const QString& name, const std::function<void(Link&)>& modify);
    void setCost(int row, const QString& text);
    void toggleOneWay();

    Document& document_;
    LinkTool& tool_;
    Shared<Links> shown_;
    DataTable* table_;
    QLabel* problem_;
    QAction* oneWay_;
};

} // namespace gridwright
