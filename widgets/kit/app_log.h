// The program's one log, of what it did and what went wrong. It outlives documents, and any thread may write to it.
#pragma once

#include <QMutex>
#include <QObject>
#include <QStringList>

namespace gridwright {

class AppLog : public QObject {
    Q_OBJECT

public:
    static constexpr int maxLines = 1000;

    /// Made at the first call. The language makes that safe on any thread.
    static AppLog& instance();

    /// Adds a line with the date and the time. An empty text adds none.
    void write(const QString& text);

    /// The oldest is first.
    QStringList lines() const;

signals:
    void written();

private:
    AppLog() = default;

    mutable QMutex mutex_;
    QStringList lines_;
};

/// Shows the log as it grows.
QWidget* makeAppLogView();

} // namespace gridwright
