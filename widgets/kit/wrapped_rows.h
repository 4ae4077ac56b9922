// Shows the whole text of one column of a table, however narrow that is.
#pragma once

class QTableView;

namespace gridwright {

/// A cell's Qt::AccessibleDescriptionRole goes beneath its text, fainter. Only the rows in sight are measured, so the
/// number of rows does not matter.
void wrapColumn(QTableView& table, int column);

} // namespace gridwright
