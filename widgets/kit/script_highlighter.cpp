#include "widgets/kit/script_highlighter.h"

#include "widgets/kit/text.h"
#include "widgets/kit/theme.h"

#include <gridwright/script/debug.h>
#include <gridwright/world/bindings/script_api.h>

#include <QSet>
#include <QTextBlock>
#include <QTextDocument>
#include <QTextLayout>

#include <algorithm>

namespace gridwright {
namespace {

using script::Style;

/// A longer line, which only a program writes, is left plain.
constexpr int longestColouredLine = 10'000;
/// This many characters take about 20 ms to scan.
constexpr int maxScannedAtOnce = 200'000;

/// What a line may leave open for the next.
enum Open : std::int8_t { Nothing = -1, Comment, Template };

QColor colourOf(Style style) {
    const auto pick = [](QRgb light, QRgb dark) { return QColor(isDarkTheme() ? dark : light); };
    switch (style) {
    case Style::Keyword: return pick(0x7a3eb1, 0xc9a0f5);
    case Style::Builtin: return pick(0x0b62a8, 0x7db8ea);
    case Style::Number: return pick(0xa04a00, 0xf0b070);
    case Style::String: return pick(0x0a7350, 0x7fd1a8);
    case Style::Comment: return pick(0x6b7280, 0x8d95a3);
    case Style::Invalid: return problemColour();
    default: return {};
    }
}

bool isSimulationFunction(const QString& name) {
    static const QSet<QString> names = [] {
        QSet<QString> all;
        for (const ScriptFunction& function : scriptFunctions())
            all << toQt(function.name);
        return all;
    }();
    return names.contains(name);
}

/// Lexes one line. If it continues a comment or a template, the opening token is put in front of it. What the line
/// leaves open is stored as the block's user state.
QList<QTextLayout::FormatRange> highlightLine(QTextBlock block, const QSet<QString>& gameFunctions = {}) {
    const int before = block.previous().userState();
    if (block.length() > longestColouredLine) {
        block.setUserState(before);
        return {};
    }
    const QString opener = before == Comment ? "/* " : before == Template ? "`" : "";
    const QString text = opener + block.text();
    const auto skipped = static_cast<int>(opener.size());
    block.setUserState(Nothing);
    QList<QTextLayout::FormatRange> ranges;
    for (auto [start, length, style] : script::highlight(text.toStdString())) {
        const QString token = text.mid(start, length);
        if (style == Style::Name && text.mid(start + length, 1) == "(" &&
            (isSimulationFunction(token) || gameFunctions.contains(token)))
            style = Style::Builtin;
        if (style == Style::Invalid && start + length == text.size()) {
            if (token.startsWith("/*")) block.setUserState(Comment);
            if (token.startsWith('`') || token.startsWith('}')) block.setUserState(Template);
            if (block.userState() != Nothing) style = block.userState() == Comment ? Style::Comment : Style::String;
        }
        const QColor colour = colourOf(style);
        if (!colour.isValid()) continue;
        const int from = std::max(start - skipped, 0);
        ranges << QTextLayout::FormatRange{from, start + length - skipped - from, {}};
        ranges.back().format.setForeground(colour);
    }
    return ranges;
}

/// Sets only the user state, for a line that is out of sight. Most lines can neither open nor close anything.
void scanLine(QTextBlock block) {
    const QString text = block.text();
    if (text.contains('`') || text.contains(u"/*") || text.contains(u"*/") || text.contains(u"${"))
        highlightLine(block);
    else
        block.setUserState(block.previous().userState());
}

} // namespace

ScriptHighlighter::ScriptHighlighter(QTextDocument* document) : QObject(document), document_(*document) {
    connect(document, &QTextDocument::contentsChange, this, [this](int position) {
        linesRead_ = std::clamp(document_.findBlock(position).blockNumber(), 0, linesRead_);
    });
}

bool ScriptHighlighter::colour(const QTextBlock& first, int count) {
    const int firstLine = first.blockNumber();
    QTextBlock block = document_.findBlockByNumber(linesRead_);
    for (int left = maxScannedAtOnce; linesRead_ < firstLine && left > 0; ++linesRead_, block = block.next()) {
        scanLine(block);
        left -= block.length();
    }
    const QSignalBlocker blocker(document_); // Colouring is no change to the text.
    for (block = first; block.isValid() && count > 0; --count, block = block.next()) {
        const auto ranges = highlightLine(block, gameFunctions_);
        if (ranges == block.layout()->formats()) continue;
        block.layout()->setFormats(ranges);
        document_.markContentsDirty(block.position(), block.length());
    }
    return linesRead_ >= firstLine;
}

} // namespace gridwright
