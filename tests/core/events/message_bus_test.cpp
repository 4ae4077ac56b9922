#include "support/test_main.h"

#include <gridwright/events/message_bus.h>

namespace message_bus_test {

using namespace gridwright;

namespace {

using Bus = MessageBus<char, int>;

/// The listeners that the rest of the innermost dispatch reaches.
std::string serve(Bus& bus) {
    std::string reached;
    while (const auto delivery = bus.nextDelivery())
        reached += delivery->listener;
    return reached;
}

} // namespace

class MessageBusTest : public QObject {
    Q_OBJECT

private slots:
    void listenersMayChangeDuringADispatch() {
        Bus bus;
        const SubscriptionId first = *bus.subscribe("hit", 'a');
        const SubscriptionId second = *bus.subscribe("hit", 'b');
        QVERIFY(bus.subscribe("hits", 'x') && bus.subscribe("hit", 'c') && bus.post({"hit", 5}));
        QCOMPARE(bus.nextDelivery()->message.payload, 5);
        QCOMPARE(bus.unsubscribe(first), 'a');
        QCOMPARE(bus.unsubscribe(second), 'b');
        QVERIFY(!bus.unsubscribe(second));
        QVERIFY(bus.subscribe("hit", 'd') && bus.post({"hit", 6}));
        QCOMPARE(serve(bus), "cd");
        QCOMPARE(serve(bus), "c");
        QVERIFY(bus.dispatches().empty());
    }

    void aQueuedMessageWaitsForTheNextTick() {
        Bus bus;
        QVERIFY(bus.enqueue({"a", 1}) && !bus.takeQueued());
        bus.beginTick();
        QVERIFY(bus.enqueue({"a", 2}));
        QCOMPARE(bus.takeQueued()->payload, 1);
        QVERIFY(!bus.takeQueued());
        bus.beginTick();
        QCOMPARE(bus.takeQueued()->payload, 2);
    }

    void theCacheKeepsEachNameInOrder() {
        Bus bus;
        QVERIFY(bus.cache({"item", 1}) && bus.cache({"quest", 2}) && bus.cache({"item", 3}));
        QCOMPARE(bus.takeCached("item")->payload, 1);
        QCOMPARE(bus.takeCached("item")->payload, 3);
        QVERIFY(!bus.takeCached("item"));
        QCOMPARE(bus.cached().size(), 1U);
    }

    void aCascadeIsCappedAndOthersGoOn() {
        Bus bus;
        for (std::size_t depth = 0; depth < Bus::maxCascade; ++depth)
            QVERIFY(bus.post({"echo", 0}));
        QVERIFY(!bus.post({"echo", 0}));
        serve(bus);
        QVERIFY(!bus.post({"echo", 0}));
        QVERIFY(bus.post({"other", 0}));
        while (!bus.dispatches().empty())
            serve(bus);
        QVERIFY(bus.post({"echo", 0}));
    }

    void whatIsHeldIsBounded() {
        Bus bus;
        for (std::size_t i = 0; i < Bus::maxHeld; ++i)
            QVERIFY(bus.enqueue({"a", 0}));
        QCOMPARE(bus.enqueue({"a", 0}).error().message, "there are already 100000 queued messages");
        QVERIFY(!bus.cache({std::string(Bus::maxNameLength + 1, 'a'), 0}));
    }
};

GRIDWRIGHT_TEST("message_bus_test", MessageBusTest)

} // namespace message_bus_test

#include "message_bus_test.moc"
