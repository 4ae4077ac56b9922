#include "app/files/decoding.h"

#include <gridwright/base/text.h>
#include <gridwright/io/lines.h>

#include <QStringDecoder>

#include <pugixml.hpp>

namespace gridwright {
namespace {

/// An error on the line that follows the last line end in `before`.
Error errorAfter(std::string before, const std::string& cause) {
    before += '?';
    Lines lines(before);
    while (lines.next()) {
    }
    return lines.error(cause + "; save the file as UTF-8");
}

Result<std::string> decodeAs(QStringConverter::Encoding encoding, QByteArrayView bytes) {
    QStringDecoder decoder(encoding, QStringConverter::Flag::ConvertInvalidToNull);
    QStringEncoder encoder(QStringConverter::Utf8, QStringConverter::Flag::ConvertInvalidToNull);
    const auto convert = [&](QByteArrayView piece) { return QByteArray(encoder(QString(decoder(piece)))); };
    const std::string cause = concat("this line is not valid ", QStringConverter::nameForEncoding(encoding));

    // In pieces, since a large map as one QString and again as UTF-8 would take five times its size.
    constexpr qsizetype pieceBytes = 1 << 16;
    std::string text;
    text.reserve(bytes.size());
    for (qsizetype start = 0; start < bytes.size(); start += pieceBytes) {
        const QByteArray piece = convert(bytes.sliced(start, std::min(pieceBytes, bytes.size() - start)));
        if (decoder.hasError() || encoder.hasError()) return errorAfter(std::move(text) + piece.constData(), cause);
        text.append(piece.constData(), piece.size());
    }
    // If the file ends inside a character, the converters are still waiting for the rest, and garble what comes next.
    if (convert(QByteArray(QStringEncoder(encoding)(u" "))) != " ") return errorAfter(std::move(text), cause);
    return text;
}

} // namespace

Result<std::string> decodeText(QByteArrayView bytes) {
    return decodeAs(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8), bytes);
}

Result<std::string> decodeXml(QByteArrayView bytes) {
    if (const auto marked = QStringConverter::encodingForData(bytes, u'<')) return decodeAs(*marked, bytes);

    // pugixml reads the declaration, but Qt converts: pugixml lets invalid bytes through, and reports places in a
    // converted copy that it does not give out.
    constexpr qsizetype declarationBytes = 1024;
    pugi::xml_document head;
    const auto parsed =
        head.load_buffer(bytes.data(), std::min(bytes.size(), declarationBytes), pugi::parse_declaration);
    if (parsed.encoding == pugi::encoding_latin1) return decodeAs(QStringConverter::Latin1, bytes);
    const std::string_view declared = head.child("xml").attribute("encoding").as_string("UTF-8");
    if (!equalIgnoringCase(declared.substr(0, 3), "UTF")) {
        const auto* foreign = std::ranges::find_if(bytes, [](unsigned char byte) { return byte >= 0x80; });
        if (foreign != bytes.end())
            return errorAfter(
                {bytes.begin(), foreign},
                concat("this line is not ASCII, and no more than that can be read of the encoding \"", declared, '"'));
    }
    return decodeAs(QStringConverter::Utf8, bytes);
}

} // namespace gridwright
