#include <gridwright/script/program.h>

#include <gridwright/base/hash.h>
#include <gridwright/base/text.h>
#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/compiler/generator.h>
#include <gridwright/script/compiler/parser.h>
#include <gridwright/script/compiler/syntax.h>

namespace gridwright::script {
namespace {

constexpr std::size_t maxSourceBytes = std::size_t{4} << 20;

std::uint64_t digestOf(std::string_view source, const CompileOptions& options) {
    Hasher hasher;
    hasher.add(source, options.kind);
    for (const std::string& parameter : options.parameters)
        hasher.add(parameter);
    return hasher.digest();
}

} // namespace

Result<ProgramPtr> compile(std::string_view source, const CompileOptions& options) {
    if (source.size() > maxSourceBytes) return Error{concat("a script can be at most ", maxSourceBytes >> 20, " MiB")};
    const auto program = std::make_shared<Program>();
    program->name = options.name;
    program->item = options.item;
    program->kind = options.kind;
    program->parameters = options.parameters;
    program->source = source;
    program->text = toUtf16(source);
    program->digest = digestOf(source, options);
    try {
        SyntaxTree tree;
        Parser(program->text, tree).parse(options);
        resolve(tree, options.kind);
        generate(tree, *program);
    } catch (const Error& error) {
        return error;
    }
    return ProgramPtr(program);
}

const std::string& programName(const Program& program) {
    return program.name;
}

ItemRef programItem(const Program& program) {
    return program.item;
}

const std::string& programSource(const Program& program) {
    return program.source;
}

const std::vector<std::string>& globalsRead(const Program& program) {
    return program.globalsRead;
}

bool isVariableName(std::string_view name) {
    const Token token = tokenize(toUtf16(name)).front();
    return token.kind == Token::Kind::Name && token.spelling == name && !findGlobalConstant(name) &&
           !isUnsupportedGlobal(name);
}

} // namespace gridwright::script
