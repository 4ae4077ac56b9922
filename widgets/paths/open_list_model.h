// A table of one search's stack or open list at one step, with the keys that this search ranks by.
#pragma once

#include "widgets/kit/table_model.h"

#include <gridwright/search/common/trace.h>

namespace gridwright {

/// The numbers that this search has, by its own names for them, and the parent: "g 1.41, h 2.41, f 3.83, parent 0,0".
QString describeNode(const Trace::Node& node, const SearchRanking& ranking);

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
