#include <gridwright/scenario/edit.h>

namespace gridwright {

Result<Change> exchange(Scenario& scenario, Batch& batch) {
    Change change;
    for (auto edit = batch.edits.begin(); edit != batch.edits.end(); ++edit) {
        const auto applied = applyEdit(scenario, *edit);
        if (!applied) {
            while (edit != batch.edits.begin())
                (void)applyEdit(scenario, *--edit); // An inverse cannot fail.
            return applied.error();
        }
        change |= *applied;
    }
    std::ranges::reverse(batch.edits);
    return change;
}

Result<Change> applyEdit(Scenario& scenario, Edit& edit) {
    return edit.exchangeWith(scenario);
}

} // namespace gridwright
