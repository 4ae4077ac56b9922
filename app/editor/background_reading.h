// Reads a file off the GUI thread, in a way that Cancel need not wait for.
#pragma once

#include "app/editor/file_dialogs.h"
#include "widgets/kit/job.h"
#include "widgets/kit/text.h"

#include <gridwright/base/result.h>

#include <QCoreApplication>
#include <QFileInfo>
#include <QThread>

#include <future>

namespace gridwright {

/// Waits for `read`, which gives a Result, and shows its error. Nothing after that or Cancel. The libraries that parse
/// cannot be stopped, so after Cancel it runs on unseen: it must own all that it uses.
template <typename Read>
auto readInBackground(QWidget& window, const QString& path, Read read) {
    using namespace std::chrono_literals;
    using Contents = std::invoke_result_t<Read>;
    std::packaged_task<Contents()> task(std::move(read));
    std::future<Contents> contents = task.get_future();
    QThread* thread = QThread::create(std::move(task));
    thread->setParent(QCoreApplication::instance()); // Which waits for it at the end.
    QObject::connect(thread, &QThread::finished, thread, &QObject::deleteLater);
    thread->start();

    const QString label = QObject::tr("Reading %1…").arg(QFileInfo(path).fileName());
    auto result = waitForResult(&window, label, [&](const Progress& progress) -> Contents {
        while (contents.wait_for(10ms) == std::future_status::timeout)
            if (progress.cancelled()) return Error{};
        return contents.get();
    });
    if (result && !*result) showError(&window, toQt(result->error().message));
    return result && *result ? std::optional(**std::move(result)) : std::nullopt;
}

} // namespace gridwright
