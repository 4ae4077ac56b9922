// Lists what is wrong with a chart, without running it.
#pragma once

#include <gridwright/chart/model/chart.h>
#include <gridwright/script/name_check.h>

namespace gridwright {

struct ChartFault {
    enum class Kind {
        // Errors.
        RepeatedName,
        MissingTarget,
        BadStructure,
        BadValue,
        BadExpression,
        MissingFile,
        EventlessLoop,
        // Warnings.
        UnknownAttribute,
        Unreachable,
        DeadEnd,
        Shadowed,
        NoHistoryDefault,
        NotIncluded,
        UndeclaredName,
    };

    Kind kind = Kind::BadStructure;
    std::string message;
    StateId state;           ///< Where an editor should jump. For a part of an invoked chart, the invoking state.
    TransitionId transition; ///< None, unless the fault is in one.
    int line = 0;            ///< In the text that the chart was read from, or 0.

    bool isError() const { return kind < Kind::UnknownAttribute; }
};

/// Errors first, and then by line. Charts written inside an `<invoke>` are checked too.
/// `outer` is what the chart's code sees beside its own variables.
std::vector<ChartFault> checkChart(const Chart& chart, const script::OuterNames& outer = {});

} // namespace gridwright
