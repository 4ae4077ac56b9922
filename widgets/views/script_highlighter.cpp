#include "widgets/views/script_highlighter.h"

#include "widgets/common/text.h"
#include "widgets/common/theme.h"

#include <gridwright/script/debug.h>
#include <gridwright/world/script_api.h>

#include <QSet>

namespace gridwright {
namespace {

using script::Style;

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

} // namespace

/// A line is read on its own, after whatever opened the comment or the template that it continues.
void ScriptHighlighter::highlightBlock(const QString& line) {
    const QString opener = previousBlockState() == Comment ? "/* " : previousBlockState() == Template ? "`" : "";
    const QString text = opener + line;
    const auto skipped = static_cast<int>(opener.size());
    setCurrentBlockState(Nothing);
    for (auto [start, length, style] : script::highlight(text.toStdString())) {
        const QString token = text.mid(start, length);
        if (style == Style::Name && isSimulationFunction(token) && text.mid(start + length, 1) == "(")
            style = Style::Builtin;
        if (style == Style::Invalid && start + length == text.size()) {
            if (token.startsWith("/*")) setCurrentBlockState(Comment);
            if (token.startsWith('`') || token.startsWith('}')) setCurrentBlockState(Template);
            if (currentBlockState() != Nothing) style = currentBlockState() == Comment ? Style::Comment : Style::String;
        }
        const int from = std::max(start - skipped, 0);
        if (const QColor colour = colourOf(style); colour.isValid())
            setFormat(from, start + length - skipped - from, colour);
    }
}

} // namespace gridwright
