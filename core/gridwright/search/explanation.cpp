#include <gridwright/search/explanation.h>

#include <gridwright/base/text.h>

namespace gridwright {

PseudoCode pseudoCodeOf(const SearchContext& context) {
    return context.options ? algorithmInfo(context.options->algorithm).pseudoCode : importedCode;
}

StepExplanation explainStep(const Trace& trace, const SearchContext& /*context*/, int step) {
    StepExplanation facts{.opened = trace.openedIn(step), .scans = trace.scansIn(step)};
    if (step < trace.lastStep()) facts.next = trace.current(step + 1);
    if (step == 0) return facts;
    facts.node = trace.node(*trace.current(step), step);
    facts.text = concat("Took ", toString(*trace.current(step)), '.');
    return facts;
}

CellExplanation explainCell(const Trace& trace, const SearchContext& /*context*/, Cell cell) {
    return {.text = toString(cell), .node = trace.node(cell, trace.lastStep())};
}

} // namespace gridwright
