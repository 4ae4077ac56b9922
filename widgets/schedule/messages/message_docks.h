// The docks that show messages: the bus, and the log.
#pragma once

#include "widgets/document/run_view.h"

#include <gridwright/debug/run_inspection.h>
#include <gridwright/verify/check.h>

class QComboBox;
class QLabel;
class QLineEdit;

namespace gridwright {

/// The message bus: who listens, what is queued and what is cached, and a form to send a message by hand.
class MessagesDock : public RunView {
    Q_OBJECT

public:
    explicit MessagesDock(Document& document);

protected:
    void refresh() override;

private:
    /// These point into the frame.
    DataTable* makeMessageTable(const QString& name, const std::vector<BusView::Message>& messages,
                                const QString& hint);
    void send();
    bool checkTypedName();

    BusView bus_;
    QLineEdit* name_;
    QLineEdit* payload_;
    QComboBox* delivery_;
    QLabel* problem_;
};

/// The run's output, messages and errors, with their times and a filter.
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
