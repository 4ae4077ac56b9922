// What the transport bar drives: anything with a past that can be scrubbed.
#pragma once

#include <QObject>

#include <optional>

namespace gridwright {

class Playback : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// From `firstPosition()` to `length()`.
    virtual qint64 position() const = 0;
    virtual qint64 firstPosition() const { return 0; }
    virtual qint64 length() const = 0;

    /// Such as "step 12 of 340".
    virtual QString describePosition() const = 0;

    virtual void seek(qint64 position) = 0;
    void pauseAt(qint64 position) {
        setPlaying(false);
        seek(position);
    }
    virtual void stepForward() { seek(position() + 1); }
    virtual void stepBack() { seek(position() - 1); }

    /// How far a seek has come, from 0 to 1, once it has taken long enough to be noticed.
    virtual std::optional<double> seekProgress() const { return std::nullopt; }
    /// Stops such a seek at the point that it has reached.
    virtual void interrupt() {}

    struct Snapshot {
        QString name;
        QString when;                   ///< Such as "2.50 s".
        std::optional<qint64> position; ///< None if it lies on another branch.
    };
    /// In order of time.
    virtual QList<Snapshot> snapshots() const { return {}; }
    virtual void restoreSnapshot(const QString& /*name*/) {}

    /// Where a check failed.
    virtual QList<qint64> failures() const { return {}; }

    virtual bool isPlaying() const = 0;
    virtual void setPlaying(bool playing) = 0;

    /// 1 is the natural pace.
    virtual void setSpeed(double speed) = 0;

signals:
    /// The position, the length, the snapshots, `seekProgress` or `isPlaying` has changed.
    void moved();
};

} // namespace gridwright
