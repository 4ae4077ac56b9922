// What the run has logged, sent and failed at, with its times, and a filter.
#pragma once

#include "widgets/document/run_view.h"

class QComboBox;
class QLineEdit;

#include <gridwright/verify/check.h>

namespace gridwright {

class MessageLog : public RunView {
    Q_OBJECT

public:
    explicit MessageLog(Document& document);

signals:
    /// An error was clicked, or Enter was pressed on it.
    void placeChosen(const gridwright::Diagnostic& place);

protected:
    void refresh() override;

private:
    bool passes(const LogEntry& entry, const QString& filter) const;

    std::vector<const LogEntry*> rows_; ///< These point into the frame.
    DataTable* table_;
    QLineEdit* filter_;
    QComboBox* kinds_;
};

} // namespace gridwright
