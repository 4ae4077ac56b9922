// Replays the fuzzer's samples, and each file in which it has found a fault.
#include "support/cli/file_trial.h"
#include "support/data.h"
#include "support/test_main.h"

#include <QFileInfo>

namespace findings_test {

using namespace gridwright::testing;

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void nothingBreaks_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<bool>("opens");
        for (const char* folder : {"tests/fuzz/samples", "tests/fuzz/findings"})
            for (const QString& path : filesUnder(sourcePath(folder), {"*"})) {
                const QString name = QFileInfo(path).fileName();
                QTest::newRow(qPrintable(name)) << path << !name.startsWith("refused-");
            }
    }
    void nothingBreaks() {
        QFETCH(QString, path);
        QFETCH(bool, opens);
        const Trial trial = tryFile(path);
        QCOMPARE(trial.fault, "");
        QCOMPARE(trial.opened, opens);
    }
};

GRIDWRIGHT_TEST("findings_test", FindingsTest)

} // namespace findings_test

#include "findings_test.moc"
