#include "widgets/kit/job.h"

#include "widgets/kit/actions.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QLabel>
#include <QProgressDialog>
#include <QTimer>

namespace gridwright {
namespace {

std::unique_ptr<QThreadPool> makeJobWorker() {
    auto worker = std::make_unique<QThreadPool>();
    worker->setMaxThreadCount(1);
    return worker;
}

} // namespace

Job::Job() : worker_(makeJobWorker()) {}

Job::~Job() {
    if (progress_) progress_->cancel();
    wait();
}

void Job::start(Work work) {
    const bool wasBusy = isBusy();
    if (wasBusy) progress_->cancel();
    worker_->clear();
    progress_ = std::make_shared<Progress>();
    // Results go by way of the pool, which outlives the work. The Job may not, but then the work has been cancelled.
    worker_->start([this, pool = worker_.get(), progress = progress_, work = std::move(work)] {
        const Deliver deliver = [&](std::function<void()> result) {
            QMetaObject::invokeMethod(pool, [progress, result = std::move(result)] {
                if (!progress->cancelled()) result();
            });
        };
        work(*progress, deliver);
        deliver([this] { cancel(); });
    });
    if (!wasBusy) emit busyChanged();
}

void Job::cancel() {
    if (!progress_) return;
    std::exchange(progress_, nullptr)->cancel();
    emit busyChanged();
}

void Job::abandon() {
    QThreadPool* left = std::exchange(worker_, makeJobWorker()).release();
    left->setParent(QCoreApplication::instance()); // The application waits for it, once the windows have gone.
    left->start([left] { left->deleteLater(); });
    cancel();
}

bool waitForWork(QWidget* parent, const QString& label, std::function<void(Progress&)> work, OnCancel onCancel) {
    using namespace std::chrono_literals;
    Job job;
    job.start([work = std::move(work)](Progress& progress, const Job::Deliver&) { work(progress); });
    if (job.wait(60ms)) return true;

    QProgressDialog dialog(parent);
    dialog.setLabel(makePlainLabel(label));
    dialog.setWindowModality(Qt::ApplicationModal);
    dialog.setAutoReset(false);
    dialog.setMaximum(0);
    if (onCancel == OnCancel::NoButton) dialog.setCancelButton(nullptr);
    bool cancelled = false;
    QObject::connect(&dialog, &QProgressDialog::canceled, [&] {
        cancelled = onCancel != OnCancel::NoButton; // Esc and the window's close button come here too.
        if (onCancel == OnCancel::Wait) job.cancel();
        if (onCancel == OnCancel::Abandon) job.abandon();
    });
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (job.wait(0ms)) return loop.quit();
        dialog.show(); // Also after Cancel: it stays modal until the work has really stopped.
        if (job.fraction() < 0) return;
        dialog.setMaximum(1000);
        dialog.setValue(static_cast<int>(job.fraction() * 1000));
    });
    poll.start(10ms);
    dialog.show();
    loop.exec();
    return !cancelled;
}

void destroyInBackground(std::function<void()> destroy) {
    static QThreadPool pool; // Unlike Qt's global pool, this outlives the application, and so its abandoned work.
    pool.start(std::move(destroy));
}

} // namespace gridwright
