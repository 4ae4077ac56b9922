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
    bool goesOn = false; ///< There is a next step, which takes the first node.
};

class OpenListModel : public TableModel {
public:
    enum ColumnIndex : std::uint8_t { CellColumn, GColumn, HColumn, KeyColumn, BucketColumn, PlaceColumn, EndColumn };

    /// `rows` must outlive it.
    OpenListModel(const OpenListRows& rows, QObject* parent);

    /// About how wide this search's columns are. It is the same at every step.
    static int digitsAcross(const Trace& trace);

    /// Call after the rows have changed. It hides the columns that this search has no use for, and marks the next cell
    /// with `colour`.
    void showIn(QTableView& view, const QColor& colour);
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    static bool uses(ColumnIndex column, const SearchRanking& ranking, bool twoHalves);

    const OpenListRows& rows_;
    QColor colour_;
};

} // namespace gridwright
