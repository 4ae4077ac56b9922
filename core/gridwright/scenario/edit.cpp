#include <gridwright/scenario/edit.h>

#include <gridwright/scenario/references.h>

namespace gridwright {

Edit::Edit() : Edit(Batch()) {}

Result<Change> exchange(Scenario& scenario, Batch& batch) {
    Change change;
    for (auto edit = batch.edits.begin(); edit != batch.edits.end(); ++edit) {
        const auto applied = edit->exchangeWith(scenario);
        if (!applied) {
            while (edit != batch.edits.begin())
                (void)(--edit)->exchangeWith(scenario); // An inverse cannot fail.
            return applied.error();
        }
        change |= *applied;
    }
    std::ranges::reverse(batch.edits);
    return change;
}

Result<Change> applyEdit(Scenario& scenario, Edit& edit) {
    if (scenario.highestIds.empty()) updateHighestIds(scenario); // It was built in code, and not read.
    Result<Change> change = edit.exchangeWith(scenario);
    if (change) updateHighestIds(scenario, *change);
    return change;
}

} // namespace gridwright
