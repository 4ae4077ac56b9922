// Colours source with the script language's own lexer.
#pragma once

#include <QSyntaxHighlighter>

namespace gridwright {

class ScriptHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override;
};

} // namespace gridwright
