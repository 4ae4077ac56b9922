// The message bus: who listens, what is queued and what is cached, and a form to send a message by hand.
#pragma once

#include "widgets/document/run_view.h"

#include <gridwright/debug/run_inspection.h>

class QComboBox;
class QLineEdit;

namespace gridwright {

class MessagesDock : public RunView {
    Q_OBJECT

public:
    explicit MessagesDock(Document& document);

protected:
    void refresh() override;

private:
    /// These point into the frame.
    DataTable* makeHeldTable(const QString& name, const std::vector<BusView::Message>& messages, const QString& hint);
    void send();
    bool hasName();

    BusView bus_;
    QLineEdit* name_;
    QLineEdit* payload_;
    QComboBox* delivery_;
    QLabel* problem_;
};

} // namespace gridwright
