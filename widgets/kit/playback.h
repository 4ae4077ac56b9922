// What the transport bar drives: anything with a past that can be scrubbed.
#pragma once

#include <QObject>

namespace gridwright {

class Playback : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// From 0 to `length()`.
    virtual qint64 position() const = 0;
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

    virtual bool isPlaying() const = 0;
    virtual void setPlaying(bool playing) = 0;

    /// 1 is the natural pace.
    virtual void setSpeed(double speed) = 0;

signals:
    /// The position, the length or `isPlaying` has changed.
    void moved();
};

} // namespace gridwright
