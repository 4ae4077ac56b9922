#include <gridwright/script/compiler/parser.h>

#include <gridwright/base/text.h>

#include <algorithm>

namespace gridwright::script {
namespace {

[[noreturn]] void refuseNesting(Place place) {
    refuse(place, concat("this is nested more than ", Parser::maxNesting, " levels deep"));
}

} // namespace

Parser::DepthGuard::DepthGuard(Parser& parser) : parser_(parser) {
    if (++parser.depth_ > maxNesting) refuseNesting(parser.peek().place);
}

Parser::Parser(TextView source, SyntaxTree& tree) : source_(source), tree_(tree), tokens_(tokenize(source)) {
    std::erase_if(tokens_, [](const Token& token) { return token.kind == Token::Kind::Comment; });
    closers_.assign(tokens_.size(), tokens_.size());
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
        const Token& token = tokens_[i];
        if (token.is("(") || token.is("[") || token.is("{")) {
            open.push_back(i);
        } else if ((token.is(")") || token.is("]") || token.is("}")) && !open.empty()) {
            closers_[open.back()] = i;
            open.pop_back();
        }
    }
    loopKeyword_ = tokens_.size();
}

void Parser::parse(const CompileOptions& options) {
    const Place start = peek().place;
    std::vector<Node*> parts;
    std::vector<Node*> statements;
    parts.reserve(options.parameters.size() + 1);
    for (const std::string& parameterName : options.parameters)
        parts.push_back(makeName(start, parameterName));
    if (options.kind == SourceKind::Expression) {
        statements.push_back(make(Kind::Return, start, {expression()}));
        accept(";");
    } else if (options.kind == SourceKind::Location) {
        const std::string argument = "(value)"; // No script can spell it.
        parts.assign(1, makeName(start, argument));
        Node* assign = make(Kind::Assign, start, {postfix(), makeName(start, argument)});
        statements.push_back(make(Kind::Expression, start, {assign}));
    } else {
        mayReturn_ = options.kind == SourceKind::Body;
        while (peek().kind != Token::Kind::End)
            statements.push_back(statement());
    }
    if (peek().kind != Token::Kind::End) unexpected("the end of the expression");
    parts.push_back(make(Kind::Block, tokens_[next_ > 0 ? next_ - 1 : 0].place, std::move(statements)));
    tree_.root = make(Kind::Function, start, std::move(parts));
    tree_.root->name = "(top level)";
    tree_.root->source = source_;
}

const Token& Parser::advance() {
    const Token& token = peek();
    if (token.kind != Token::Kind::End) ++next_;
    return token;
}

bool Parser::accept(std::string_view symbol) {
    if (!peek().is(symbol)) return false;
    ++next_;
    return true;
}

void Parser::expect(std::string_view symbol) {
    if (!accept(symbol)) unexpected(concat("'", symbol, "'"));
}

void Parser::unexpected(std::string_view wanted) const {
    const Token& token = peek();
    if (token.kind == Token::Kind::Invalid) refuse(token.place, token.spelling);
    for (const std::string_view word : {"debugger", "enum", "export", "import", "with", "yield"})
        if (token.is(word)) refuse(token.place, concat("'", word, "' is not supported"));
    if (next_ > 0 && (tokens_[next_ - 1].spelling == "async" || tokens_[next_ - 1].spelling == "await"))
        refuse(tokens_[next_ - 1].place, concat("'", tokens_[next_ - 1].spelling, "' is not supported"));
    const std::string found =
        token.kind == Token::Kind::End
            ? "the end of the text"
            : concat("'", toUtf8(source_.substr(token.start, std::min(token.end - token.start, 30))), "'");
    refuse(token.place, concat("expected ", wanted, " but found ", found));
}

Node* Parser::make(Kind kind, Place place, std::vector<Node*> children) {
    Node& node = tree_.nodes.emplace_back();
    node.kind = kind;
    node.place = place;
    node.children = std::move(children);
    for (const Node* child : node.children)
        if (child) node.height = std::max(node.height, child->height + 1);
    if (node.height > maxNesting) refuseNesting(place);
    return &node;
}

Node* Parser::makeName(Place place, std::string name) {
    Node* node = make(Kind::Name, place);
    node->name = std::move(name);
    return node;
}

Node* Parser::makeString(Place place, Text text) {
    Node* node = make(Kind::String, place);
    node->text = std::move(text);
    return node;
}

Node* Parser::makeConstant(Place place, Value value) {
    Node* node = make(Kind::Constant, place);
    node->constant = value;
    return node;
}

std::vector<Node*> Parser::list(std::string_view closer, Node* (Parser::*item)()) {
    std::vector<Node*> items;
    while (!accept(closer)) {
        items.push_back((this->*item)());
        if (!peek().is(closer) && !accept(",")) unexpected(concat("',' or '", closer, "'"));
    }
    return items;
}

} // namespace gridwright::script
