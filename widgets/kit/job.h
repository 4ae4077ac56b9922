// Work off the GUI thread.
#pragma once

#include <gridwright/base/progress.h>

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <memory>
#include <optional>

namespace gridwright {

/// Runs one piece of work at a time. Starting another cancels the one before and drops its results, so successive
/// pieces may share state without a lock. Declare a Job after whatever its work uses: its destructor waits.
class Job : public QObject {
    Q_OBJECT

public:
    /// Runs a function on the GUI thread, unless the work has been cancelled by then.
    using Deliver = std::function<void(std::function<void()>)>;
    using Work = std::function<void(Progress&, const Deliver&)>;

    Job();
    ~Job() override;

    void start(Work work);
    void cancel();

    /// Blocks until the worker is idle.
    void wait() { worker_.waitForDone(); }

    bool isBusy() const { return progress_ != nullptr; }

    /// From 0 to 1, or negative when unknown.
    double fraction() const { return progress_ ? progress_->fraction() : -1; }

signals:
    void busyChanged();

private:
    std::shared_ptr<Progress> progress_;
    QThreadPool worker_;
};

/// Runs work that the user has to wait for. If it is not quick, a dialog shows its progress, offers to cancel it, and
/// keeps the document from changing. Returns false if it was cancelled.
bool waitForWork(QWidget* parent, const QString& label, const std::function<void(Progress&)>& work,
                 bool cancellable = true);

/// The same for work with a result, which is dropped if it was cancelled.
template <typename Work>
auto waitForResult(QWidget* parent, const QString& label, Work work, bool cancellable = true) {
    std::optional<std::invoke_result_t<Work, Progress&>> result;
    if (!waitForWork(
            parent, label, [&](Progress& progress) { result = work(progress); }, cancellable))
        result.reset();
    return result;
}

/// Unlike Qt's global pool, this outlives the application, whose last act is to wait for workers that may still use it.
QThreadPool& disposalPool();

/// Shares something so large that even freeing it should stay off the GUI thread.
template <typename T>
std::shared_ptr<const T> shareLarge(std::unique_ptr<T> value) {
    return {value.release(), [](const T* dropped) { disposalPool().start([dropped] { delete dropped; }); }};
}

} // namespace gridwright
