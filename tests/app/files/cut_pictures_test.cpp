#include "support/cli/level_files.h"
#include "support/data.h"
#include "support/test_main.h"

#include <QFileInfo>

namespace cut_pictures_test {

using namespace gridwright;
using namespace gridwright::testing;

class CutPicturesTest : public QObject {
    Q_OBJECT

    LevelFiles files_;

private slots:
    /// One drawing, in each layout of each format.
    void everyShorterLengthIsRefused_data() {
        QTest::addColumn<QString>("path");
        for (const QString& path : filesUnder(sourcePath("tests/app/files/pictures"), {"*"}))
            QTest::newRow(qPrintable(QFileInfo(path).fileName())) << path;
    }

    void everyShorterLengthIsRefused() {
        QFETCH(QString, path);
        const QString name = QFileInfo(path).fileName();
        const QByteArray bytes = QByteArray::fromStdString(readBytes(path));
        const QString rows = "#########/#..#....#/#..#.##../#......../#########";
        QCOMPARE(files_.read(name, bytes), rows);
        QCOMPARE(files_.read(name, bytes + "\n\xff\xd8 a signature"), rows);
        // The spaces after a text's last number are no part of the picture.
        const qsizetype needed = name.startsWith("text") ? bytes.trimmed().size() : bytes.size();
        for (qsizetype length = 0; length < needed; ++length)
            QVERIFY2(!files_.open(QString::number(length) + name, bytes.left(length)),
                     qPrintable(QString::number(length)));
        VERIFY_SAYS(files_.read(name, bytes.left(needed - 1)), "cut short");
    }

    void aThumbnailsEndIsNotThePictures() {
        QByteArray bytes = QByteArray::fromStdString(readBytes(sourcePath("tests/app/files/pictures/baseline.jpg")));
        bytes.insert(2, QByteArray::fromHex("ffe10006ffd8ffd9"));
        QVERIFY(files_.open("a.jpg", bytes));
        VERIFY_SAYS(files_.read("a.jpg", bytes.chopped(9)), "cut short");
    }

    void aLastNumberThatCouldGoOnIsRefused() {
        for (const char* whole : {"255", "205", "0", "25\n"})
            QVERIFY2(files_.open("a.pgm", QByteArray("P2 # 9 by 9\n2 1 255\n0 ") + whole), whole);
        VERIFY_SAYS(files_.read("a.pgm", "P2 # 9 by 9\n2 1 255\n0 25"), "add a line end");
        QCOMPARE(files_.read("a.pgm", "P2 2 1 1 0 1"), "#.");
        QCOMPARE(files_.read("a.pgm", "P5 2 1 255 11"), "##");
    }

    void aRosMapsPictureIsCheckedToo() {
        for (const char* name : {"binary.pgm", "24-bit.bmp", "baseline.jpg"}) {
            const std::string bytes = readBytes(sourcePath(QString("tests/app/files/pictures/") + name));
            files_.put(name, QByteArray::fromStdString(bytes).chopped(9));
            VERIFY_SAYS(
                files_.read("a.yaml", QByteArray("negate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\nimage: ") + name),
                "cut short");
        }
    }
};

GRIDWRIGHT_TEST("cut_pictures_test", CutPicturesTest)

} // namespace cut_pictures_test

#include "cut_pictures_test.moc"
