// The one way in which the window runs work off the GUI thread.
#pragma once

#include <gridwright/base/progress.h>

#include <QObject>
#include <QThreadPool>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

namespace gridwright {

/// Runs one piece of work at a time. Starting another cancels the one before and drops its results, so successive
/// pieces may share state without a lock. The destructor waits for the work, so declare a Job after
/// whatever the work uses, or else call `abandon` first.
class Job : public QObject {
    Q_OBJECT

public:
    /// Runs a function on the GUI thread, unless the work has been cancelled by then.
    using Deliver = std::function<void(std::function<void()>)>;
    using Work = std::function<void(Progress&, const Deliver&)>;

    Job();
    ~Job() override;

    void start(Work work);

    /// Asks the work to stop, and drops its results. The next piece still starts only once it has returned.
    void cancel();

    /// Cancels the work, and leaves it to end on a thread that nothing waits for until the program exits. It is for
    /// work that may not stop soon, which must own all that it uses.
    void abandon();

    /// Blocks until the work has returned. False if the time ran out first.
    bool wait(std::chrono::milliseconds limit = std::chrono::milliseconds(-1)) {
        return worker_->waitForDone(static_cast<int>(limit.count()));
    }

    bool isBusy() const { return progress_ != nullptr; }

    /// From 0 to 1, or negative when unknown.
    double fraction() const { return progress_ ? progress_->fraction() : -1; }

signals:
    void busyChanged();

private:
    std::shared_ptr<Progress> progress_;
    std::unique_ptr<QThreadPool> worker_;
};

/// What the Cancel button of `waitForWork` does.
enum class OnCancel : std::uint8_t {
    Wait,     ///< Asks the work to stop, and waits until it has.
    Abandon,  ///< Returns at once, as `Job::abandon` does.
    NoButton, ///< The work cannot be cancelled.
};

/// Runs a Job that the user has to wait for. If it is not quick, a dialog shows its progress and keeps the document
/// from changing. Returns false if it was cancelled.
bool waitForWork(QWidget* parent, const QString& label, std::function<void(Progress&)> work,
                 OnCancel onCancel = OnCancel::Wait);

/// The same for work with a result, which is dropped if it was cancelled.
template <typename Work>
auto waitForResult(QWidget* parent, const QString& label, Work work, OnCancel onCancel = OnCancel::Wait) {
    const auto result = std::make_shared<std::optional<std::invoke_result_t<Work, Progress&>>>();
    auto run = [result, work = std::move(work)](Progress& progress) mutable { *result = work(progress); };
    return waitForWork(parent, label, std::move(run), onCancel) ? std::move(*result) : std::nullopt;
}

/// Calls `destroy` off the GUI thread. Any thread may call this, even while the program exits.
void destroyInBackground(std::function<void()> destroy);

/// Shares something so large that even freeing it should stay off the GUI thread.
template <typename T>
std::shared_ptr<const T> shareLarge(std::unique_ptr<T> value) {
    return {value.release(), [](const T* dropped) { destroyInBackground([dropped] { delete dropped; }); }};
}

} // namespace gridwright
