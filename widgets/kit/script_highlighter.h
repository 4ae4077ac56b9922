// Colours source with the script language's own lexer.
#pragma once

#include <QObject>
#include <QSet>

class QTextBlock;
class QTextDocument;

namespace gridwright {

/// Colours only the lines in sight. A QSyntaxHighlighter would take seconds over a long script, and again whenever a
/// comment is opened at its top.
class ScriptHighlighter : public QObject {
    Q_OBJECT

public:
    explicit ScriptHighlighter(QTextDocument* document);

    /// Colours `count` lines from `first`. False if it has more of the lines above to read, and should be asked again.
    bool colour(const QTextBlock& first, int count);

    /// Calls of these are coloured as those of the simulation's functions are. True if they have changed.
    bool setGameFunctions(const QSet<QString>& names) { return std::exchange(gameFunctions_, names) != names; }

private:
    QSet<QString> gameFunctions_;
    QTextDocument& document_;
    int linesRead_ = 0; ///< The lines above this one have an up-to-date user state.
};

} // namespace gridwright
