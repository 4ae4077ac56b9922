// The table of search algorithms: what each is called, which options it takes, and on which maps it runs and is exact.
#pragma once

#include <gridwright/base/result.h>
#include <gridwright/search/common/options.h>
#include <gridwright/search/pseudo_code.h>

#include <memory>

namespace gridwright {

class Engine;
class SearchMap;
struct EngineSetup;

/// The last four members are references, so a row that leaves out a column does not compile.
struct AlgorithmInfo {
    /// Bits for the members of `SearchOptions` that only some algorithms use.
    enum Option : std::uint8_t { None = 0, Heuristic = 1, Weight = 2, Budget = 4 };
    enum class Path : std::uint8_t { Steps, AnyAngle };
    using Reason = std::string_view(const SearchOptions&, const SearchMap&);

    Algorithm algorithm;
    std::string_view name;  ///< As files and the command line write it.
    std::string_view title; ///< As a textbook and the window write it.
    std::string_view summary;
    int colour; ///< An index in the editor's palette. The pairs that are compared most have the most different colours.
    unsigned options;
    Path path;
    Reason& refusal;
    Reason& inexactness;
    std::unique_ptr<Engine> (&makeEngine)(const EngineSetup&);
    const PseudoCode& pseudoCode;

    bool takes(Option option) const { return (options & option) != 0; }
};

const AlgorithmInfo& algorithmInfo(Algorithm algorithm);

inline std::string_view nameOf(Algorithm algorithm) {
    return algorithmInfo(algorithm).name;
}
extern const std::array<std::string_view, static_cast<std::size_t>(Algorithm::Count)> algorithmNames;

/// Refuses a weight or a budget that is out of range.
Status checkOptions(const SearchOptions& options);

/// The algorithm's name, and the options that differ from the defaults.
std::string describe(const SearchOptions& options);

/// In the order of `Heuristic`.
inline constexpr std::array<std::string_view, heuristicNames.size()> heuristicTitles{"Default", "Octile", "Manhattan",
                                                                                     "Euclidean", "Chebyshev"};

/// The same as `describe`, in a textbook's words: "A* (Manhattan, weight 2)".
std::string titleOf(const SearchOptions& options);

/// Why the search cannot run on this map, or an empty text.
std::string_view refusal(const SearchOptions& options, const SearchMap& map);

/// Why the search may miss the cheapest path on this map, or an empty text if it is exact.
std::string_view inexactness(const SearchOptions& options, const SearchMap& map);

} // namespace gridwright
