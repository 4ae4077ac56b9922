#include <gridwright/script/debug.h>

#include <gridwright/script/bytecode/builtins.h>
#include <gridwright/script/compiler/lexer.h>

namespace gridwright::script {
namespace {

Style styleOf(const Token& token, bool afterDot) {
    switch (token.kind) {
    case Token::Kind::Name:
        if (afterDot) return Style::Name;
        if (token.spelling == "static") return Style::Keyword;
        return isReplaceableGlobal(token.spelling) || findGlobalConstant(token.spelling) ? Style::Builtin : Style::Name;
    case Token::Kind::PrivateName: return Style::Name;
    case Token::Kind::Keyword: return afterDot ? Style::Name : Style::Keyword;
    case Token::Kind::Punctuation: return Style::Punctuation;
    case Token::Kind::Number: return Style::Number;
    case Token::Kind::Comment: return Style::Comment;
    case Token::Kind::Invalid: return Style::Invalid;
    default: return Style::String;
    }
}

} // namespace

std::vector<StyledSpan> highlight(std::string_view source) {
    std::vector<StyledSpan> spans;
    bool afterDot = false;
    for (const Token& token : tokenize(toUtf16(source))) {
        if (token.kind != Token::Kind::End)
            spans.push_back({token.start, token.end - token.start, styleOf(token, afterDot)});
        afterDot = token.is(".") || token.is("?.");
    }
    return spans;
}

} // namespace gridwright::script
