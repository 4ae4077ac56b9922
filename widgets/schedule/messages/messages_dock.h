// The message bus: who listens, what is queued and what is cached, and a form to send a message by hand.
#pragma once

#include "widgets/document/run_view.h"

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
    struct Held {
        const std::string* name;
        script::Root payload;
    };
    struct Topic {
        const std::string* name;
        int listeners;
    };

    TableView* makeHeldTable(const QString& name, const std::vector<Held>& messages, const QString& hint);
    void send();
    bool hasName();

    std::vector<Topic> topics_;
    std::vector<Held> queued_;
    std::vector<Held> cached_;
    QLineEdit* name_;
    QLineEdit* payload_;
    QComboBox* delivery_;
    QLabel* problem_;
};

} // namespace gridwright
