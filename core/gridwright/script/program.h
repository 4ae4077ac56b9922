// Compiles source text to an immutable program, which any number of VMs and threads may share.
#pragma once

#include <gridwright/base/item_ref.h>
#include <gridwright/base/result.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gridwright::script {

struct Program;
using ProgramPtr = std::shared_ptr<const Program>;

enum class SourceKind {
    Script,     ///< Statements whose top-level declarations are globals. Running it again declares them again.
    Body,       ///< Statements as in a function: declarations are local, and `return` gives the result.
    Expression, ///< One expression, whose value is the result.
    Location,   ///< A variable, property or element. Running it assigns its one argument there.
    Library,    ///< For the VM's own prelude: statements that can also name the library's internal functions.
};

struct CompileOptions {
    std::string name; ///< Names the program in errors.
    SourceKind kind = SourceKind::Script;
    std::vector<std::string> parameters; ///< For a Body or an Expression: names for the arguments of Vm::run.
    ItemRef item; ///< Where the source comes from. Failures and breakpoints refer to the program by it.
};

/// `source` is UTF-8. An error has the line and column.
Result<ProgramPtr> compile(std::string_view source, const CompileOptions& options = {});

const std::string& programName(const Program& program);
ItemRef programItem(const Program& program);
const std::string& programSource(const Program& program);

/// The globals that the program and the functions in it read, each once, in order of appearance.
const std::vector<std::string>& globalsRead(const Program& program);

/// Whether a script could declare a global of this name.
bool isVariableName(std::string_view name);

} // namespace gridwright::script
