#include "support/test_main.h"

#include "widgets/kit/job.h"

#include <QAbstractButton>
#include <QApplication>
#include <QSemaphore>
#include <QThread>
#include <QTimer>

namespace job_test {

using namespace gridwright;

class JobTest : public QObject {
    Q_OBJECT

private slots:
    void nothingWaitsForAbandonedWork() {
        const auto release = std::make_shared<QSemaphore>();
        QStringList delivered;
        {
            Job job;
            job.start([release, &delivered](Progress&, const Job::Deliver& deliver) {
                release->tryAcquire(1, 20'000);
                deliver([&delivered] { delivered << "abandoned"; });
            });
            job.abandon();
            QVERIFY(!job.isBusy());
            job.start([&](Progress&, const Job::Deliver& deliver) { deliver([&] { delivered << "next"; }); });
            QTRY_VERIFY(!job.isBusy());
        }
        QVERIFY(release.use_count() > 1);
        release->release();
        QTRY_COMPARE(release.use_count(), 1);
        QCoreApplication::processEvents();
        QCOMPARE(delivered, QStringList{"next"});
    }

    void cancelWaitsForWorkThatBorrows() {
        QTimer canceller;
        canceller.callOnTimeout([] {
            if (QWidget* dialog = QApplication::activeModalWidget()) dialog->findChild<QAbstractButton*>()->click();
        });
        canceller.start(10);
        std::atomic<bool> returned = false;
        const auto result = waitForResult(nullptr, "Working", [&](Progress& progress) {
            while (!progress.cancelled())
                QThread::msleep(1);
            QThread::msleep(50);
            return returned = true;
        });
        QVERIFY(!result && returned);
    }
};

GRIDWRIGHT_TEST("job_test", JobTest)

} // namespace job_test

#include "job_test.moc"
