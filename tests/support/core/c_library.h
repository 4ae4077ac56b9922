// For the tests of the C library.
#pragma once

#include <gridwright/gridwright.h>

#include <QTest>

/// Fails the test, with the cause, unless the call gives GW_OK.
#define C_OK(call)                                                                                                     \
    do {                                                                                                               \
        const gw_status given = call;                                                                                  \
        QVERIFY2(given == GW_OK, gw_last_error());                                                                     \
    } while (false)

/// Fails the test unless the call gives that status, and a cause that holds those words.
#define C_FAILS(call, status, words)                                                                                   \
    do {                                                                                                               \
        QCOMPARE(call, status);                                                                                        \
        QVERIFY2(QString(gw_last_error()).contains(words), gw_last_error());                                           \
    } while (false)

namespace gridwright::testing {

/// Destroys its handle at the end of a test, if the test has not.
template <typename Handle, gw_status (*Destroy)(Handle)>
struct Owned : Handle {
    Owned() : Handle{} {}
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { Destroy(*this); }
};

using CMap = Owned<gw_map, gw_map_destroy>;
using CPathfinder = Owned<gw_pathfinder, gw_pathfinder_destroy>;
using CChart = Owned<gw_chart, gw_chart_destroy>;
using CSimulation = Owned<gw_simulation, gw_simulation_destroy>;

} // namespace gridwright::testing
