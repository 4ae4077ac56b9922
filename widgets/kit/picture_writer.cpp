#include "widgets/kit/picture_writer.h"

#include "widgets/kit/file_dialogs.h"
#include "widgets/kit/gif_writer.h"
#include "widgets/kit/view_waiter.h"

#include <gridwright/base/text.h>

#include <future>

namespace gridwright {
namespace {

/// Hands a worker the frames that the GUI thread draws. The next is drawn while the last is encoded, and none beyond.
class FrameQueue {
public:
    struct Frame {
        QImage image;
        QByteArray svg;
    };

    FrameQueue(const PictureSpec& spec, Scrubber& scrubber) : spec_(spec), scrubber_(scrubber), waiter_(scrubber) {
        request();
    }

    /// For the worker. It fails only when that is cancelled.
    Result<Frame> take(Progress& progress) {
        const auto goesOn = [&] { return progress.report(taken_, spec_.frameCount()); };
        while (goesOn())
            if (next_.wait_for(std::chrono::milliseconds(10)) == std::future_status::ready) {
                Frame frame = next_.get();
                if (++taken_ < spec_.frameCount()) request();
                return frame;
            }
        return Error{"cancelled"};
    }

private:
    void request() {
        const auto promise = std::make_shared<std::promise<Frame>>();
        next_ = promise->get_future();
        QMetaObject::invokeMethod(&waiter_, [this, promise, index = taken_] {
            if (spec_.isAnimated()) scrubber_.seek(spec_.stepOf(index));
            waiter_.whenSettled(spec_.parts, [this, promise] { promise->set_value(draw()); });
        });
    }

    Frame draw() const {
        if (spec_.format == PictureSpec::Format::Svg) return {.svg = svgOf(spec_.parts, spec_.size)};
        return {.image = pictureOf(spec_.parts, spec_.size)};
    }

    const PictureSpec& spec_;
    Scrubber& scrubber_;
    ViewWaiter waiter_;
    int taken_ = 0;
    std::future<Frame> next_;
};

Status writeStill(FrameQueue& frames, QIODevice& file, Progress& progress) {
    const auto frame = frames.take(progress);
    if (!frame) return frame.error();
    const QByteArray bytes = frame->image.isNull() ? frame->svg : pngOf(frame->image);
    if (file.write(bytes) != bytes.size()) return Error{"cannot write it: " + file.errorString().toStdString()};
    return {};
}

Status writeGif(const PictureSpec& spec, FrameQueue& frames, GifWriter& gif, Progress& progress) {
    for (int left = spec.frameCount(); left > 0; --left) {
        const auto frame = frames.take(progress);
        if (!frame) return frame.error();
        const GifWriter::Seconds duration(1 / spec.framesPerSecond + (left == 1 ? spec.holdSeconds : 0));
        if (Status added = gif.add(frame->image, duration); !added) return added;
    }
    return gif.finish();
}

} // namespace

int PictureSpec::frameCount() const {
    return isAnimated() && last > first ? 2 + (last - first - 1) / stepsPerFrame : 1;
}

int PictureSpec::stepOf(int frame) const {
    return frame + 1 < frameCount() ? first + frame * stepsPerFrame : last;
}

Status PictureSpec::check() const {
    if (std::min(size.width(), size.height()) < shortestSide || std::max(size.width(), size.height()) > longestSide)
        return Error{concat("each side must have from ", shortestSide, " to ", longestSide, " pixels")};
    if (isAnimated() && last <= first) return Error{"an animation must end after it begins"};
    if (frameCount() > mostFrames)
        return Error{concat("that makes ", frameCount(), " frames, and the limit is ", mostFrames)};
    return {};
}

QStringList PictureSpec::filesFor(const QString& path) const {
    if (format != Format::Frames) return {path};
    const QFileInfo file(path);
    QStringList paths;
    for (int frame = 1; frame <= frameCount(); ++frame)
        paths << file.path() + '/' + file.completeBaseName() + QString("-%1.png").arg(frame, 4, 10, QChar('0'));
    return paths;
}

std::optional<Result<QString>> writePicture(QWidget* parent, const PictureSpec& spec, Scrubber& scrubber,
                                            const QString& path, const WriteFiles& write) {
    const QStringList paths = spec.filesFor(path);
    FrameQueue frames(spec, scrubber);
    bool moves = true;
    bool cancelled = false; // Cancel may come too late, when the files have been replaced.
    Status written;
    waitForWork(parent, tr("Writing %1…").arg(QFileInfo(path).fileName()), [&](Progress& progress) {
        written = write(paths, [&](QIODevice& file) {
            GifWriter gif(file, spec.loops);
            const bool isGif = spec.format == PictureSpec::Format::Gif;
            const Status filled = isGif ? writeGif(spec, frames, gif, progress) : writeStill(frames, file, progress);
            moves = !isGif || gif.moves();
            cancelled = progress.cancelled();
            return cancelled ? Error{"cancelled"} : filled;
        });
    });
    if (cancelled) return std::nullopt;
    if (!written) return written.error();
    if (spec.format == PictureSpec::Format::Frames)
        return tr("Exported %1 frames, from %2.").arg(paths.size()).arg(QFileInfo(paths.front()).fileName());
    return exportedNote(path, {}) + (moves ? QString() : ' ' + tr("Nothing in this view moves during those steps."));
}

} // namespace gridwright
