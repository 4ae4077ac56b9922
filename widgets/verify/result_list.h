// The look of every list in the Verify workspace.
#pragma once

#include "widgets/kit/table_model.h"

namespace gridwright {

/// A list with no header, whose rows have an icon, a title and a fainter line beneath.
DataTable* makeResultList(const QString& name, std::function<std::size_t()> count, TableModel::RowData title,
                          TableModel::RowData detail, TableModel::RowData icon, const QString& hint = {});
/// A tick or a cross, which differ in shape as well as in colour.
QIcon verdictIcon(bool passed);

} // namespace gridwright
