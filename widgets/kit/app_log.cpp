#include "widgets/kit/app_log.h"

#include <QDateTime>
#include <QPlainTextEdit>

namespace gridwright {

AppLog& AppLog::instance() {
    static AppLog log;
    return log;
}

void AppLog::write(const QString& text) {
    constexpr int maxLength = 1000;
    if (text.isEmpty()) return;
    {
        const QMutexLocker lock(&mutex_);
        lines_ << QDateTime::currentDateTime().toString("yyyy-MM-dd HH:mm:ss.zzz  ") +
                      text.left(maxLength).simplified();
        if (lines_.size() > maxLines) lines_.removeFirst();
    }
    emit written();
}

QStringList AppLog::lines() const {
    const QMutexLocker lock(&mutex_);
    return lines_;
}

QWidget* makeAppLogView() {
    auto* view = new QPlainTextEdit;
    view->setReadOnly(true);
    view->setAccessibleName(AppLog::tr("Application log"));
    view->setPlaceholderText(AppLog::tr("Opened files, notes and problems appear here."));
    const auto refresh = [view] {
        view->setPlainText(AppLog::instance().lines().join('\n'));
        view->moveCursor(QTextCursor::End);
    };
    QObject::connect(&AppLog::instance(), &AppLog::written, view, refresh);
    refresh();
    return view;
}

} // namespace gridwright
