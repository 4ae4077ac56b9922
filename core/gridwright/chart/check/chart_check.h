// Lists what is wrong with a chart, without running it.
#pragma once

#include <gridwright/base/diagnostic.h>
#include <gridwright/chart/model/chart.h>
#include <gridwright/script/name_check.h>

namespace gridwright {

/// Errors first, and then by line. Charts written inside an `<invoke>` are checked too.
/// `outer` is what the chart's code sees beside its own variables.
std::vector<Diagnostic> checkChart(const Chart& chart, const script::OuterNames& outer = {});

} // namespace gridwright
