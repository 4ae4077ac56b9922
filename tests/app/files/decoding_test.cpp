#include "app/files/chart_file.h"
#include "app/files/decoding.h"
#include "app/files/run_files.h"
#include "support/cli/command_line.h"
#include "support/cli/level_files.h"
#include "support/test_main.h"

#include <gridwright/base/random.h>

#include <QStringEncoder>

namespace decoding_test {

using namespace gridwright;
using namespace gridwright::testing;

namespace {

QByteArray marked(QStringConverter::Encoding encoding, const QString& text) {
    return QStringEncoder(encoding)(QChar(QChar::ByteOrderMark) + text);
}

QString declaring(const QString& encoding, const QString& body) {
    return "<?xml version='1.0' encoding='" + encoding + "'?>\n" + body;
}

const QString door =
    "<scxml>\n<state id='zu'><transition event='öffnen' target='Tür'/></state>\n<final id='Tür'/></scxml>";

} // namespace

class DecodingTest : public QObject {
    Q_OBJECT

    LevelFiles files_;

    QString errorOf(const QString& name, const QByteArray& bytes) {
        const auto opened = files_.open(name, bytes);
        return opened ? "it opened" : QString::fromStdString(opened.error().message);
    }

private slots:
    /// The texts are long enough to be decoded in several pieces.
    void validTextIsKeptAndABadByteIsPlaced() {
        const QStringList characters{"a", "ä", "€", "😀", "\uFFFD", "\uFEFF", "\n", "\r\n"};
        Random random(13);
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE,
                                    QStringConverter::Utf32LE, QStringConverter::Utf32BE})
            for (int trial = 0; trial < 8; ++trial) {
                QString text = "a";
                for (auto count = random.below(trial % 2 == 0 ? 20 : 90'000); count > 0; --count)
                    text += characters[random.below(characters.size())];
                const QByteArray bytes = marked(encoding, text);
                QVERIFY(*decodeText(bytes) == text.toStdString());

                const int line = static_cast<int>(text.count('\n')) + 1;
                QCOMPARE(decodeText(marked(encoding, text + "😀").chopped(1)).error().line, line);
                QByteArray broken = marked(encoding, text + "😀\nz");
                if (encoding == QStringConverter::Utf32LE || encoding == QStringConverter::Utf32BE) continue;
                QCOMPARE(decodeText(broken.remove(bytes.size(), 2)).error().line, line);
            }
    }

    void malformedUtf8IsRefused() {
        for (const char* bad : {"\xe4", "\x80", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"})
            QCOMPARE(decodeText(QByteArray("a\rb\r\n") + bad + "cde\nf").error().line, 3);
    }

    void everyKindOfTextFileIsRefusedWithItsLine() {
        for (const FileFormat& format : fileFormats())
            if ((format.open || format.read) && format.name != "Picture" && !isRunFile("a." + format.suffix))
                VERIFY_SAYS(errorOf("a." + format.suffix, "\n\"\xe4\"\n"),
                            "a." + format.suffix + ":2: this line is not valid UTF-8");
        const CliRun run = runCli({"script", files_.put("a.js", "log(1)\nlog('\xe4' === '\xf6')")});
        QVERIFY(run.status == 2 && run.out.isEmpty());
        VERIFY_SAYS(run.err, "a.js:2: this line is not valid UTF-8");
    }

    void xmlIsReadByItsDeclaration() {
        const Chart clean = *readChartFile(files_.put("a.scxml", door.toUtf8()));
        QVERIFY(clean.stateNamed("Tür"));
        for (const QByteArray& bytes :
             {declaring("ISO-8859-1", door).toLatin1(), declaring("latin1", door).toLatin1(),
              declaring("utf-8", door).toUtf8(), marked(QStringConverter::Utf16BE, declaring("UTF-16", door)),
              marked(QStringConverter::Utf16LE, declaring("UTF-16", door)).mid(2),
              marked(QStringConverter::Utf16LE, declaring("UTF-8", door)),
              marked(QStringConverter::Utf8, declaring("ISO-8859-1", door)), declaring("utf-16", door).toUtf8(),
              declaring("US-ASCII", door).replace("ö", "&#246;").replace("ü", "&#xfc;").toUtf8()}) {
            const auto chart = readChartFile(files_.put("a.scxml", bytes));
            QVERIFY2(chart && *chart == clean, bytes.toPercentEncoding(" <>?='").constData());
        }
        const QString latin1 = files_.put("a.scxml", declaring("ISO-8859-1", door).toLatin1());
        VERIFY_SAYS(runCli({"chart", latin1, "--send", "öffnen"}).out, "(start)  zu\nöffnen   Tür\nFinished in Tür");
        QCOMPARE(runCli({"convert", latin1, files_.path("door.gridwright")}).status, 0);
        VERIFY_SAYS(runCli({"chart", files_.path("door.gridwright"), "--send", "öffnen"}).out, "Finished in Tür");
    }

    void xmlThatCannotBeDecodedIsRefused() {
        VERIFY_SAYS(errorOf("a.scxml", declaring("UTF-8", door).toLatin1()), "a.scxml:3: this line is not valid UTF-8");
        for (const QByteArray& bytes :
             {declaring("windows-1251", door).toLatin1(), declaring("windows-1251", door).toUtf8()}) {
            VERIFY_SAYS(errorOf("a.scxml", bytes), "a.scxml:3: ");
            VERIFY_SAYS(errorOf("a.scxml", bytes), "windows-1251");
        }
        for (const char* body :
             {"<state id='&#xD83D;&#xDE00;'/>", "<script>&#x110000;</script>", "<script>a&#0;b</script>"}) {
            const QString error = errorOf("a.scxml", QByteArray("<scxml>\n") + body + "</scxml>");
            QVERIFY2(error.contains("a.scxml:2:") && error.contains("a character's number"), qPrintable(error));
        }
        VERIFY_SAYS(errorOf("a.tmx", "<map>\n<layer name='&#xD83D;'/></map>"), "a.tmx:2:14: a character's number");
        QVERIFY(files_.open("a.scxml", "<scxml><!-- &#0; --><script><![CDATA['&#0;']]>&#10;</script></scxml>"));
    }

    void linesStayRightAfterDecoding() {
        const QString text = declaring("ISO-8859-1", "<!--" + QString(99, u'ä') + "-->\n<map>\n<a></b>\n\n\n\n</map>");
        for (const char* name : {"a.scxml", "a.tmx"})
            for (const QByteArray& bytes : {text.toLatin1(), marked(QStringConverter::Utf16LE, text)})
                VERIFY_SAYS(errorOf(name, bytes), QString(name) + ":4:");
    }

    void aChartsSourcesAreDecodedToo() {
        files_.put("inner.scxml", declaring("ISO-8859-1", door).toLatin1());
        const auto chart =
            readChartFile(files_.put("a.scxml", "<scxml><state><invoke src='inner.scxml'/></state></scxml>"));
        QCOMPARE(chart->files[0].document->child("final")->attributes["id"], "Tür");
        files_.put("code.js", "\n'\xe4'");
        VERIFY_SAYS(errorOf("a.scxml", "<scxml><script src='code.js'/></scxml>"), "code.js:2: this line is not valid");
    }

    void tiledsFilesAreReadByTheirDeclarations() {
        files_.put("a.tsx", declaring("ISO-8859-1", "<tileset name='Bäume'/>").toLatin1());
        files_.put("a.tx", declaring("ISO-8859-1", "<template><object name='Tür'/></template>").toLatin1());
        const QString map =
            "<map width='2' height='1' tilewidth='8' tileheight='8'><tileset source='a.tsx'/>"
            "<layer><data encoding='csv'>1,0</data></layer><objectgroup>"
            "<object template='a.tx' x='9' y='1'/><object name='Höhle' x='1' y='1'/></objectgroup></map>";
        const auto opened = files_.open("a.tmx", declaring("ISO-8859-1", map).toLatin1(), "tileset=Bäume");
        QCOMPARE(rowsOf(opened->scenario.map), "#.");
        QCOMPARE(markersOf(opened->scenario.map), "Tür@1,0 Höhle@0,0");
        for (const QString part : {"a.tx", "a.tsx"}) {
            files_.put(part, declaring("UTF-8", "<!--ä-->").toLatin1());
            VERIFY_SAYS(errorOf("a.tmx", map.toUtf8()), part + ":2: this line is not valid UTF-8");
        }
    }
};

GRIDWRIGHT_TEST("decoding_test", DecodingTest)

} // namespace decoding_test

#include "decoding_test.moc"
