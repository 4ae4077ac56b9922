// The scenario's checks, with how each stands in the live run, and its kept runs.
#pragma once

#include "widgets/document/run_view.h"
#include "widgets/kit/property_sheet.h"

namespace gridwright {

class ChecksDock : public RunView {
    Q_OBJECT

public:
    explicit ChecksDock(Document& document);

    /// False unless the item is a check or a kept run.
    bool choose(ItemRef item);

protected:
    void refresh() override;

private:
    const Testing& testing() const { return scenario().testing; }
    /// The rows are the checks, and then the kept runs.
    ItemRef itemAt(int row) const;
    const Verdict* verdictAt(int row) const;
    QString describeRow(int row) const;

    void add();
    void followDocument();
    SheetRows rowsOf(const Check& check);
    SheetRows rowsOf(const KeptRun& test);
    /// Submits the chosen item as `change` leaves it, unless that is not valid.
    template <typename Item>
    Status edit(const std::function<Status(Item&)>& change);

    DataTable* list_;
    PropertySheet* sheet_;
    QAction* remove_ = nullptr;
    ItemRef chosen_;
};

} // namespace gridwright
