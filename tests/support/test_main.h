// Lets many tests share one program, and one unit of compilation. Each keeps its names in a namespace of its own.
#pragma once

#include <QTest>

namespace gridwright::testing {

/// Gets the program's arguments without the name that chose it, and gives the exit status.
using EntryPoint = int (*)(const QStringList& arguments);

/// Gives true, so that it can initialise a constant before `main`.
bool addEntryPoint(const char* name, EntryPoint entry);

template <typename Test>
int runTest(const QStringList& arguments) {
    Test test;
    return QTest::qExec(&test, arguments);
}

} // namespace gridwright::testing

/// Stands in for QTEST_MAIN. `name` is that of the file.
#define GRIDWRIGHT_TEST(name, Test)                                                                                    \
    [[maybe_unused]] const bool added = gridwright::testing::addEntryPoint(name, gridwright::testing::runTest<Test>);
