#include <gridwright/script/compiler/lexer.h>

#include <gridwright/base/text.h>
#include <gridwright/script/text/numbers.h>

#include <algorithm>

namespace gridwright::script {
namespace {

constexpr auto keywords = std::to_array<std::string_view>(
    {"break", "case",       "catch",  "class",   "const", "continue", "debugger", "default",  "delete", "do",
     "else",  "enum",       "export", "extends", "false", "finally",  "for",      "function", "if",     "import",
     "in",    "instanceof", "let",    "new",     "null",  "return",   "super",    "switch",   "this",   "throw",
     "true",  "try",        "typeof", "var",     "void",  "while",    "with",     "yield"});

/// Longest first.
constexpr auto longPunctuation =
    std::to_array<TextView>({u">>>=", u"===", u"!==", u"**=", u"<<=", u">>=", u">>>", u"...", u"&&=", u"||=", u"?\?=",
                             u"=>",   u"==",  u"!=",  u"<=",  u">=",  u"&&",  u"||",  u"??",  u"?.",  u"++",  u"--",
                             u"+=",   u"-=",  u"*=",  u"/=",  u"%=",  u"&=",  u"|=",  u"^=",  u"<<",  u">>",  u"**"});
constexpr TextView shortPunctuation = u"{}()[];,<>+-*/%&|^!~?:=.";

/// Beyond ASCII, the blocks that hold alphabets count as letters; those of punctuation and symbols do not.
bool startsName(char16_t unit) {
    if (unit < 0x80) return ((unit | 0x20) >= 'a' && (unit | 0x20) <= 'z') || unit == '_' || unit == '$';
    return (unit >= 0xc0 && unit < 0x2000 && unit != u'×' && unit != u'÷' && !isSpace(unit)) ||
           (unit >= 0x3040 && unit < 0xd800);
}

bool continuesName(char16_t unit) {
    return startsName(unit) || isDigit(unit);
}

class Lexer {
public:
    explicit Lexer(TextView source) : source_(source) {}

    Token next() {
        while (!atEnd() && isSpace(peek()))
            advance();
        token_ = {.start = position_, .place = {line_, position_ - lineStart_ + 1}};
        token_.afterLineBreak = line_ > previousLine_;
        problem_.clear();
        token_.kind = read();
        token_.end = position_;
        if (!problem_.empty()) {
            token_.kind = Token::Kind::Invalid;
            token_.spelling = problem_;
        }
        if (token_.kind != Token::Kind::Comment) previousLine_ = line_;
        return std::move(token_);
    }

private:
    bool atEnd() const { return position_ >= std::ssize(source_); }
    TextView rest() const { return source_.substr(position_); }
    char16_t peek(int ahead = 0) const {
        return position_ + ahead < std::ssize(source_) ? source_[position_ + ahead] : 0;
    }

    /// CR and CRLF read as LF.
    char16_t advance() {
        const char16_t unit = source_[position_++];
        if (!isLineBreak(unit)) return unit;
        if (unit == '\r' && peek() == '\n') ++position_;
        ++line_;
        lineStart_ = position_;
        return unit == '\r' ? u'\n' : unit;
    }

    Token::Kind read() {
        if (atEnd()) return Token::Kind::End;
        const char16_t first = peek();
        if (startsName(first)) return readName();
        if (first == '#' && startsName(peek(1))) {
            ++position_;
            readName();
            return Token::Kind::PrivateName;
        }
        if (isDigit(first) || (first == '.' && isDigit(peek(1)))) return readNumber();
        if (first == '"' || first == '\'') return readString();
        if (first == '`' || (first == '}' && !braceOpensTemplate_.empty() && braceOpensTemplate_.back()))
            return readTemplate();
        if (first == '/' && (peek(1) == '/' || peek(1) == '*')) return readComment();
        if (position_ == 0 && source_.starts_with(u"#!")) return readComment();
        return readPunctuation();
    }

    Token::Kind readName() {
        while (continuesName(peek()))
            ++position_;
        token_.spelling = toUtf8(source_.substr(token_.start, position_ - token_.start));
        return std::ranges::binary_search(keywords, token_.spelling) ? Token::Kind::Keyword : Token::Kind::Name;
    }

    Token::Kind readNumber() {
        if (peek() == '0' && isDigit(peek(1))) problem_ = "a number cannot start with 0; write octal as 0o17";
        ScannedNumber number = scanPrefixed(rest());
        if (number.length == 0) number = scanDecimal(rest());
        token_.number = number.value;
        position_ += static_cast<int>(number.length);
        if (continuesName(peek()))
            problem_ = peek() == '_'                              ? "separators in numbers are not supported"
                       : peek() == 'n' && !continuesName(peek(1)) ? "BigInt is not supported"
                                                                  : "a name cannot follow a number directly";
        while (continuesName(peek()))
            ++position_;
        return Token::Kind::Number;
    }

    Token::Kind readString() {
        const char16_t quote = advance();
        while (!atEnd() && peek() != quote && peek() != '\n' && peek() != '\r')
            readCharacter();
        if (peek() == quote)
            ++position_;
        else
            problem_ = "this string has no closing quote";
        return Token::Kind::String;
    }

    Token::Kind readTemplate() {
        const bool first = advance() == '`';
        if (!first) braceOpensTemplate_.pop_back();
        while (!atEnd() && peek() != '`' && !rest().starts_with(u"${"))
            readCharacter();
        if (atEnd()) {
            problem_ = "this template has no closing `";
            return Token::Kind::Invalid;
        }
        if (advance() == '`') return first ? Token::Kind::TemplateWhole : Token::Kind::TemplateEnd;
        ++position_;
        braceOpensTemplate_.push_back(true);
        return first ? Token::Kind::TemplateStart : Token::Kind::TemplateMiddle;
    }

    void readCharacter() {
        const char16_t unit = advance();
        if (unit != '\\' || atEnd()) {
            token_.text += unit;
            return;
        }
        const char16_t letter = advance();
        if (const std::size_t i = TextView(u"nrtbfv").find(letter); i != TextView::npos) {
            token_.text += u"\n\r\t\b\f\v"[i];
        } else if (letter == 'u' && peek() == '{') {
            const int length = static_cast<int>(scanDigits(rest().substr(1), 16).length);
            ++position_;
            readHexEscape(std::max(length, 1));
            if (peek() == '}')
                ++position_;
            else
                problem_ = "this escape has no closing brace";
        } else if (letter == 'u' || letter == 'x') {
            readHexEscape(letter == 'u' ? 4 : 2);
        } else if (isDigit(letter)) {
            if (letter != '0' || isDigit(peek())) problem_ = "octal escapes are not supported";
            token_.text += u'\0';
        } else if (!isLineBreak(letter)) {
            token_.text += letter;
        }
    }

    void readHexEscape(std::size_t length) {
        const ScannedNumber point = scanDigits(rest().substr(0, length), 16);
        position_ += static_cast<int>(point.length);
        if (point.length == length && point.value <= 0x10ffff)
            appendCodePoint(token_.text, static_cast<char32_t>(point.value));
        else
            problem_ = "this escape needs the hexadecimal number of a character";
    }

    Token::Kind readComment() {
        const bool block = peek(1) == '*';
        position_ += 2;
        while (!atEnd() && !(block ? rest().starts_with(u"*/") : isLineBreak(peek())))
            advance();
        if (block && atEnd())
            problem_ = "this comment has no closing */";
        else if (block)
            position_ += 2;
        return Token::Kind::Comment;
    }

    Token::Kind readPunctuation() {
        const TextView text = rest();
        const auto* const match = std::ranges::find_if(longPunctuation, [&](TextView symbol) {
            return symbol[0] == text[0] && text.starts_with(symbol) && !(symbol == u"?." && isDigit(peek(2)));
        });
        const TextView symbol = match != longPunctuation.end() ? *match : text.substr(0, unitsAt(text, 0));
        position_ += static_cast<int>(symbol.size());
        token_.spelling = toUtf8(symbol);
        if (shortPunctuation.find(text[0]) == TextView::npos)
            problem_ = text[0] < ' ' ? concat("unexpected control character ", int{text[0]})
                                     : concat("unexpected character '", token_.spelling, "'");
        if (text[0] == '{') braceOpensTemplate_.push_back(false);
        if (text[0] == '}' && !braceOpensTemplate_.empty()) braceOpensTemplate_.pop_back();
        return Token::Kind::Punctuation;
    }

    TextView source_;
    int position_ = 0;
    int line_ = 1;
    int lineStart_ = 0;
    int previousLine_ = 0;
    std::vector<bool> braceOpensTemplate_;
    Token token_;
    std::string problem_;
};

} // namespace

std::vector<Token> tokenize(TextView source) {
    Lexer lexer(source);
    std::vector<Token> tokens;
    do
        tokens.push_back(lexer.next());
    while (tokens.back().kind != Token::Kind::End);
    return tokens;
}

} // namespace gridwright::script
