#include <gridwright/verify/place_names.h>

#include <gridwright/script/compiler/lexer.h>
#include <gridwright/script/name_check.h>
#include <gridwright/world/bindings/script_api.h>

#include <algorithm>
#include <map>
#include <span>

namespace gridwright {
namespace {

using script::Token;

/// The API's functions that take a place, each with the number of arguments before it.
const std::map<std::string, int>& placeTakers() {
    static const auto takers = [] {
        std::map<std::string, int> found;
        for (const ScriptFunction& function : scriptFunctions()) {
            const std::string_view parameters = function.parameters;
            if (const std::size_t place = parameters.find("place"); place != std::string_view::npos)
                found.emplace(function.name, static_cast<int>(std::ranges::count(parameters.substr(0, place), ',')));
        }
        return found;
    }();
    return takers;
}

/// The string that is the whole of an argument, or null. `tokens` begin after the call's opening parenthesis.
const Token* stringArgument(std::span<const Token> tokens, int argumentsBefore) {
    std::size_t next = 0;
    for (int depth = 0; argumentsBefore > 0; ++next) {
        const Token& token = tokens[next];
        if (token.is("(") || token.is("[") || token.is("{") || token.kind == Token::Kind::TemplateStart) ++depth;
        if (token.is(")") || token.is("]") || token.is("}") || token.kind == Token::Kind::TemplateEnd) --depth;
        if (depth < 0 || token.kind == Token::Kind::End || (depth == 0 && token.is("..."))) return nullptr;
        if (depth == 0 && token.is(",")) --argumentsBefore;
    }
    const bool isText = tokens[next].kind == Token::Kind::String || tokens[next].kind == Token::Kind::TemplateWhole;
    const bool whole = isText && (tokens[next + 1].is(",") || tokens[next + 1].is(")"));
    return whole ? &tokens[next] : nullptr;
}

} // namespace

std::vector<PlaceName> findPlaceNames(const script::Program& program) {
    const std::vector<script::GlobalUse> globals = script::globalUses(program);
    std::vector<Token> tokens = script::tokenize(script::toUtf16(script::programSource(program)));
    std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::Comment; });
    std::vector<PlaceName> found;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const Token& callee = tokens[i];
        const auto taker = placeTakers().find(callee.spelling);
        if (taker == placeTakers().end() || !tokens[i + 1].is("(") ||
            !std::ranges::binary_search(globals,
                                        script::GlobalUse{callee.place.line, callee.place.column, taker->first}))
            continue;
        if (const Token* name = stringArgument(std::span(tokens).subspan(i + 2), taker->second))
            found.push_back({taker->first, script::toUtf8(name->text), name->place.line, name->place.column});
    }
    return found;
}

} // namespace gridwright
