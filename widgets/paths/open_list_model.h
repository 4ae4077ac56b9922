// One search's stack or open list at one step, under the keys that this search ranks by.
#pragma once

#include "widgets/kit/table_model.h"

#include <gridwright/search/trace.h>

namespace gridwright {

/// The first rows of a list, with all that it takes to show them.
struct OpenListRows {
    static OpenListRows of(const Trace& trace, int step);

    SearchRanking ranking;
    std::vector<Trace::Node> nodes;
    int openCount = 0;
    bool entersNext = false; ///< The first node is not on the stack yet.
    bool twoHalves = false;
};

class OpenListModel : public TableModel {
public:
    enum ColumnIndex : std::uint8_t { CellColumn, KeyColumn, PlaceColumn, EndColumn };

    /// `rows` must outlive it.
    OpenListModel(const OpenListRows& rows, QObject* parent);

    /// Call after the rows have changed. It hides the columns that this search has no use for.
    void showIn(QTableView& view);
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const OpenListRows& rows_;
};

} // namespace gridwright
