// Converts and formats text for the widgets.
#pragma once

#include <QObject>
#include <QStringList>

#include <string_view>

namespace gridwright {

/// For translatable text in code that is outside any QObject.
inline QString tr(const char* text) {
    return QObject::tr(text);
}

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// The core's messages are phrases, to follow a file's name. This makes one stand alone.
inline QString sentence(std::string_view phrase) {
    const QString text = toQt(phrase);
    return text.isEmpty() ? text : text.left(1).toUpper() + text.mid(1) + (text.endsWith('?') ? "" : ".");
}

template <typename Names>
QStringList toQtList(const Names& names) {
    QStringList list;
    for (const std::string_view name : names)
        list << toQt(name);
    return list;
}

/// Qt guesses whether a tooltip is HTML. This makes sure that a user's text is shown as it was typed.
inline QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

/// Keeps an ampersand from becoming a menu's or a button's mnemonic.
inline QString plainLabel(QString text) {
    return text.replace('&', "&&");
}

/// With the unit that suits it, such as "12.5 ms".
inline QString formatSeconds(double seconds) {
    if (seconds < 1e-3) return QString::number(seconds * 1e6, 'f', 1) + " µs";
    return seconds < 1 ? QString::number(seconds * 1e3, 'f', 2) + " ms" : QString::number(seconds, 'f', 2) + " s";
}

} // namespace gridwright
