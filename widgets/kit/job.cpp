#include "widgets/kit/job.h"

#include "widgets/kit/actions.h"

#include <QEventLoop>
#include <QLabel>
#include <QProgressDialog>
#include <QTimer>

#include <future>

namespace gridwright {

Job::Job() {
    worker_.setMaxThreadCount(1);
}

Job::~Job() {
    if (progress_) progress_->cancel();
    wait();
}

void Job::start(Work work) {
    const bool wasBusy = isBusy();
    if (wasBusy) progress_->cancel();
    worker_.clear();
    progress_ = std::make_shared<Progress>();
    worker_.start([this, progress = progress_, work = std::move(work)] {
        const Deliver deliver = [&](std::function<void()> result) {
            QMetaObject::invokeMethod(this, [progress, result = std::move(result)] {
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

QThreadPool& disposalPool() {
    static QThreadPool pool;
    return pool;
}

bool waitForWork(QWidget* parent, const QString& label, const std::function<void(Progress&)>& work, bool cancellable) {
    using namespace std::chrono_literals;
    Progress progress;
    auto running = std::async(std::launch::async, work, std::ref(progress));
    if (running.wait_for(60ms) == std::future_status::timeout) {
        QProgressDialog dialog(parent);
        dialog.setLabel(makePlainLabel(label));
        dialog.setWindowModality(Qt::ApplicationModal);
        dialog.setAutoReset(false);
        dialog.setMaximum(0);
        if (!cancellable) dialog.setCancelButton(nullptr);
        QObject::connect(&dialog, &QProgressDialog::canceled, [&] {
            if (cancellable) progress.cancel();
        });
        QEventLoop loop;
        QTimer poll;
        QObject::connect(&poll, &QTimer::timeout, [&] {
            if (running.wait_for(0ms) == std::future_status::ready) return loop.quit();
            dialog.show(); // Also after Cancel: it stays modal until the work has really stopped.
            if (progress.fraction() < 0) return;
            dialog.setMaximum(1000);
            dialog.setValue(static_cast<int>(progress.fraction() * 1000));
        });
        poll.start(10ms);
        dialog.show();
        loop.exec();
    }
    running.get();
    return !progress.cancelled();
}

} // namespace gridwright
