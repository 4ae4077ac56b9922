// Splits source text into tokens. It never fails: what it cannot read becomes an Invalid token.
#pragma once

#include <gridwright/script/bytecode/bytecode.h>

namespace gridwright::script {

struct Token {
    enum class Kind {
        Name,
        PrivateName, ///< With its #
        Keyword,
        Punctuation,
        Number,
        String,
        TemplateStart, ///< From ` to ${
        TemplateMiddle,
        TemplateEnd,   ///< From } to `
        TemplateWhole, ///< From ` to `
        Comment,
        Invalid,
        End,
    };

    Kind kind = Kind::End;
    int start = 0;
    int end = 0;
    Place place;
    bool afterLineBreak = false;
    std::string spelling; ///< Of a name, keyword or punctuation. For an Invalid token, what is wrong.
    Text text;            ///< Of a string or a part of a template, with its escapes read.
    double number = 0;

    bool is(std::string_view symbol) const {
        return (kind == Kind::Punctuation || kind == Kind::Keyword) && spelling == symbol;
    }
};

/// The last token is End.
std::vector<Token> tokenize(TextView source);

} // namespace gridwright::script
