// libFuzzer's entry points. Each input is written to the file that GRIDWRIGHT_FUZZ_FILE names, and opened from there.
#include "support/cli/file_trial.h"
#include "support/core/json_mutation.h"

#include <gridwright/base/random.h>

#include <QFile>

using namespace gridwright;

// NOLINTBEGIN(readability-identifier-naming): libFuzzer fixes these names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const QString path = qEnvironmentVariable("GRIDWRIGHT_FUZZ_FILE");
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly)) qFatal("Cannot write GRIDWRIGHT_FUZZ_FILE. Use scripts/fuzz.");
    file.write(QByteArray::fromRawData(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)));
    file.close();
    if (const std::string fault = testing::tryFile(path).fault; !fault.empty()) qFatal("%s", fault.c_str());
    return 0;
}

/// Most changes of bytes only break the syntax. Putting an extreme in a number's place gets past the parser.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    static const std::vector<std::string_view> extremes{
        "0",     "1",     "2",          "-1",         "0.5",         "1e-9",       "255",  "256",   "1000",
        "16384", "65536", "1000000000", "2147483647", "-2147483648", "4294967296", "1e18", "1e300", "-1e300"};
    constexpr std::string_view digits = "0123456789.";
    Random random(seed);
    std::string text(data, data + size);
    // The scenario in a save game or a recording has a fuzzer of its own, so most changes go to what follows it.
    if ((text.starts_with("{\"gwsave\"") || text.starts_with("{\"gwrun\"")) && random.below(10) != 0) {
        const std::size_t run = std::min({text.find("\"state\":{\"agents\""), text.find('\n'), text.size()});
        text = testing::withOneChange(text, random, run).substr(0, maxSize);
        std::ranges::copy(text, data);
        return text.size();
    }
    const std::size_t digit = text.find_first_of(digits, random.below(static_cast<int>(size) + 1));
    if (digit == std::string::npos || random.below(3) != 0) return LLVMFuzzerMutate(data, size, maxSize);
    const std::size_t start = text.find_last_not_of(digits, digit) + 1;
    text.replace(start, text.find_first_not_of(digits, digit) - start,
                 extremes[random.below(static_cast<int>(extremes.size()))]);
    text.resize(std::min(text.size(), maxSize));
    std::ranges::copy(text, data);
    return text.size();
}
// NOLINTEND(readability-identifier-naming)
