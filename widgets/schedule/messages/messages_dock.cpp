#include "widgets/schedule/messages/message_docks.h"

#include "widgets/kit/actions.h"
#include "widgets/kit/text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace gridwright {
namespace {

using namespace std::chrono_literals;

QToolButton* buttonFor(QAction* action, const QString& label) {
    action->setIconText(label);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    return button;
}

} // namespace

MessagesDock::MessagesDock(Document& document)
    : RunView(document, 100ms), name_(new QLineEdit), payload_(new QLineEdit), delivery_(new QComboBox),
      problem_(makePlainLabel()) {
    DataTable* subscribers = makeTable(
        tr("Subscribers"), [this] { return bus_.topics.size(); },
        {{tr("Message"), tr("Click one to send it"), [this](int row) { return toQt(bus_.topics[row].name); }},
         {tr("Count"), tr("Of the listeners to it"), [this](int row) { return bus_.topics[row].listeners; }, 0}},
        tr("A script subscribes with on(name, fn)."));
    onRowChosen(*subscribers, [this](int row) { name_->setText(toQt(bus_.topics[row].name)); });
    QWidget* held = stacked(
        Qt::Vertical,
        {titled(tr("Queue"), makeMessageTable(tr("Queue"), bus_.queued, tr("Nothing waits for the next tick."))),
         titled(tr("Cache"), makeMessageTable(tr("Cache"), bus_.cached, tr("Nothing waits for its receiver.")))},
        1);
    QWidget* tables = stacked(Qt::Horizontal, {titled(tr("Subscribers"), subscribers), held});
    for (const auto& [row, index, share] : {std::tuple(held, 0, 1), {held, 1, 2}, {tables, 0, 2}, {tables, 1, 3}})
        static_cast<QBoxLayout*>(row->layout())->setStretch(index, share);

    describeField(name_, tr("Message name"), tr("The name of the message to send, or to deliver from the cache"));
    describeField(payload_, tr("Payload"), tr("JSON, or nothing"));
    describeField(delivery_, tr("Delivery"), tr("Dispatch it at once, a tick later, or when its receiver asks"));
    name_->setPlaceholderText(tr("Message"));
    payload_->setPlaceholderText(tr("Payload, such as {\"name\": \"harp\"}"));
    delivery_->addItems({tr("Post"), tr("Enqueue"), tr("Cache")});
    QAction* sending =
        addCommand({tr("S&end Message"), tr("Send the form's message in the next tick")}, [this] { send(); });
    QAction* delivering =
        addCommand({tr("&Deliver Cached Messages"),
                    tr("Post the cached messages of this name in the next tick, as deliver(name) does")},
                   [this] {
                       if (checkTypedName()) run().act(DeliverCached{name_->text().toStdString()});
                   });
    problem_->hide();
    stackIn(this, Qt::Vertical,
            {tables,
             stacked(Qt::Horizontal,
                     {name_, delivery_, buttonFor(sending, tr("Send")), buttonFor(delivering, tr("Deliver"))}),
             payload_, problem_});
    for (QLineEdit* field : {name_, payload_}) {
        connect(field, &QLineEdit::returnPressed, this, &MessagesDock::send);
        connect(field, &QLineEdit::textChanged, problem_, &QWidget::hide);
    }
    connect(&document, &Document::replaced, this, [this] {
        name_->clear();
        payload_->clear();
        delivery_->setCurrentIndex(0);
        problem_->hide();
    });
}

DataTable* MessagesDock::makeMessageTable(const QString& name, const std::vector<BusView::Message>& messages,
                                          const QString& hint) {
    DataTable* table = makeTable(
        name, [&messages] { return messages.size(); },
        {{tr("Message"), {}, [&messages](int row) { return toQt(messages[row].name); }},
         {tr("Payload"),
          {},
          [this, &messages](int row) {
              const script::Value payload = messages[row].payload;
              return payload.isUndefined() ? QString() : toQt(vmOf(shown()).display(payload));
          }}},
        hint, 1);
    onRowChosen(*table, [this, &messages](int row) { name_->setText(toQt(messages[row].name)); });
    return table;
}

void MessagesDock::refresh() {
    bus_ = viewBus(shown());
    refreshTables();
}

bool MessagesDock::checkTypedName() {
    bringForward();
    const Status named = checkName(name_->text().toStdString());
    setErrorText(*problem_, named ? QString() : sentence(named.error().message));
    if (!named) name_->setFocus();
    return named.ok();
}

void MessagesDock::send() {
    if (!checkTypedName()) return;
    const SendMessage message{name_->text().toStdString(), payload_->text().toStdString(),
                              static_cast<Delivery>(delivery_->currentIndex())};
    run().send(command::Act{{message}}, this, [this](const Status& status) {
        setErrorText(*problem_, status ? QString() : sentence(status.error().message));
    });
}

} // namespace gridwright
