// The results of tests and sweeps, in the formats that other tools read.
#pragma once

#include <gridwright/verify/run_tests.h>
#include <gridwright/verify/sweep.h>

namespace gridwright {

/// The results of one file.
struct TestSuite {
    std::string name;
    std::vector<TestResult> results;
    double seconds = 0; ///< Real time.
};

std::string writeJUnit(std::span<const TestSuite> suites);

// Lines of CSV, each with its end. The columns are the seed, the settings, the measures, the hash and the error.
std::string sweepCsvHeader(const SweepOptions& options);
std::string sweepCsvLine(const SweepOptions& options, const SweepRow& row);

/// A list of objects with the keys seed, settings, measures, hash, tick and error.
std::string writeSweepJson(const SweepOptions& options, std::span<const SweepRow> rows);

} // namespace gridwright
