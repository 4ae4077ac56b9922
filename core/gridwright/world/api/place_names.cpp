#include <gridwright/world/api/place_names.h>

#include <gridwright/script/compiler/lexer.h>
#include <gridwright/world/script_api.h>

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
    const bool whole =
        tokens[next].kind == Token::Kind::String && (tokens[next + 1].is(",") || tokens[next + 1].is(")"));
    return whole ? &tokens[next] : nullptr;
}

} // namespace

PlaceNames findPlaceNames(std::string_view source) {
    std::vector<Token> tokens = script::tokenize(script::toUtf16(source));
    std::erase_if(tokens, [](const Token& token) { return token.kind == Token::Kind::Comment; });
    PlaceNames found;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const auto taker =
            tokens[i].kind == Token::Kind::Name ? placeTakers().find(tokens[i].spelling) : placeTakers().end();
        const auto follows = [&](std::string_view symbol) { return i > 0 && tokens[i - 1].is(symbol); };
        if (taker == placeTakers().end() || follows(".") || follows("?.") || tokens[i + 1].is(":")) continue;
        if (follows("function") || !tokens[i + 1].is("("))
            found.redefined.insert(taker->first);
        else if (const Token* name = stringArgument(std::span(tokens).subspan(i + 2), taker->second))
            found.uses.push_back({taker->first, script::toUtf8(name->text), name->place.line, name->place.column});
    }
    return found;
}

} // namespace gridwright
