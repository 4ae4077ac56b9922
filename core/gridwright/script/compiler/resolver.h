// Finds the variable that each name means, and which variables are captured or may be used too early.
#pragma once

#include <gridwright/script/compiler/syntax.h>

namespace gridwright::script {

/// Also checks patterns and assignment targets, and turns built-in names such as `Math.PI` into constants.
void resolve(SyntaxTree& tree, SourceKind kind);

} // namespace gridwright::script
