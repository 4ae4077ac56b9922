#include "support/test_main.h"

#include <gridwright/base/random.h>
#include <gridwright/base/result.h>
#include <gridwright/base/sparse_array.h>
#include <gridwright/base/text.h>

#include <map>

namespace base_test {

using namespace gridwright;

class BaseTest : public QObject {
    Q_OBJECT

private slots:
    void errorNamesWhatItKnows() {
        QCOMPARE((Error{"bad", 3, 7}.describe("a.map")), "a.map:3:7: bad");
        QCOMPARE((Error{"bad", 3}.describe()), "line 3: bad");
        QCOMPARE(Error{"bad"}.describe("a.map"), "a.map: bad");
        QCOMPARE(Error{"bad"}.describe(), "bad");
    }

    void randomMatchesThePublishedSequence() {
        Random random(0);
        QCOMPARE(random.next(), 0xe220a8397b1dcdafU);
        QCOMPARE(random.next(), 0x6e789e6aa1b965f4U);
    }

    void randomCoversItsRangeEvenly() {
        Random random(5);
        std::array<int, 6> counts{};
        for (int i = 0; i < 60'000; ++i)
            ++counts.at(random.between(-2, 3) + 2);
        for (const int count : counts)
            QVERIFY(count > 9'500 && count < 10'500);
    }

    void hashTellsWhereStringsEnd() {
        Hasher first;
        Hasher second;
        first.add("ab");
        first.add("c");
        second.add("a");
        second.add("bc");
        QVERIFY(first.digest() != second.digest());
    }

    void aSparseArrayHoldsWhatAMapWould() {
        using Items = std::map<std::uint32_t, int>;
        const auto itemsOf = [](const SparseArray<int>& array) {
            Items items;
            array.forEach([&](std::uint32_t slot, int item) { items[slot] = item; });
            return items;
        };
        Random random(3);
        SparseArray<int> array;
        SparseArray<int> snapshot;
        Items expected;
        const int* first = &array[0];
        expected[0] = 0;
        for (int turn = 0; turn < 500; ++turn) {
            snapshot = array;
            const Items before = expected;
            const auto slot = static_cast<std::uint32_t>(random.between(1, 60));
            QCOMPARE(array.find(slot) != nullptr, expected.contains(slot));
            if (random.below(3) == 0) {
                array.erase(slot);
                expected.erase(slot);
            } else {
                QCOMPARE(++array[slot], ++expected[slot]);
            }
            QCOMPARE(itemsOf(array), expected);
            QCOMPARE(itemsOf(snapshot), before);
        }
        QCOMPARE(array.find(0), first);
    }

    void numbersAreParsedWhole() {
        QCOMPARE(parseNumber<int>("-12"), -12);
        QCOMPARE(parseNumber<double>("2.5"), 2.5);
        QVERIFY(!parseNumber<int>("12px"));
        QVERIFY(!parseNumber<int>("99999999999"));
        QVERIFY(!parseNumber<int>(""));
    }

    void concatWritesShortestNumbers() { QCOMPARE(concat("at ", 3, ',', 0.1, std::string("!")), "at 3,0.1!"); }
};

GRIDWRIGHT_TEST("base_test", BaseTest)

} // namespace base_test

#include "base_test.moc"
