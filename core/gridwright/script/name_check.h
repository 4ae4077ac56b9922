// Finds the names that code uses and nothing declares, without running it.
#pragma once

#include <gridwright/script/program.h>

#include <set>

namespace gridwright::script {

using NameSet = std::set<std::string, std::less<>>;

/// What surrounds a scope.
struct OuterNames {
    NameSet declared; ///< The host's functions, and the shared globals.
    NameSet quoted;   ///< Things that code names with a string, such as markers. People forget the quotes.
};

/// The globals that the program's top level declares.
NameSet globalsDeclared(const Program& program);

NameSet globalsAssigned(const Program& program);

struct GlobalUse {
    int line = 0;
    int column = 0;
    std::string name;

    auto operator<=>(const GlobalUse&) const = default;
};

/// Each read and assignment of a global, in the order of the source.
std::vector<GlobalUse> globalUses(const Program& program);

struct UndeclaredName {
    std::string name;
    std::string advice;      ///< To end a message, as in "; did you mean 'ready'?". It may be empty.
    std::size_t program = 0; ///< The position of the program that uses it first.
    int line = 0;
    int column = 0;
    int uses = 0;

    /// "'redy' is not declared (used 2 times); did you mean 'ready'?"
    std::string describe() const;
};

/// Checks programs that share one scope, which has the names in `own` before they run. Each name is given once, in
/// order of first use. Code that asks for a name's `typeof` expects that it may be missing, so that name passes.
std::vector<UndeclaredName> findUndeclared(const std::vector<ProgramPtr>& programs, const OuterNames& outer,
                                           OuterNames own = {});

/// The name that a script failed to find, if that is why it failed. Otherwise empty.
std::string_view undefinedNameIn(std::string_view message);

} // namespace gridwright::script
