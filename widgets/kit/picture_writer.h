// What a picture or an animation is to be, and writing it.
#pragma once

#include "widgets/kit/picture.h"
#include "widgets/kit/scrubber.h"

#include <gridwright/base/result.h>

#include <functional>

namespace gridwright {

struct PictureSpec {
    enum class Format : std::uint8_t { Png, Svg, Gif, Frames };
    static constexpr int shortestSide = 16;
    static constexpr int longestSide = 4096;
    static constexpr int mostFrames = 9999;

    ViewParts parts;
    Format format = Format::Png;
    QSize size;

    // For animations.
    int first = 0;
    int last = 0;
    int stepsPerFrame = 1;

    // For a GIF.
    double framesPerSecond = 10;
    double holdSeconds = 0; ///< Added to the last frame.
    bool loops = true;

    bool isAnimated() const { return format == Format::Gif || format == Format::Frames; }

    /// The last step always has a frame, even if it comes less than `stepsPerFrame` after the one before.
    int frameCount() const;
    int stepOf(int frame) const;
    double seconds() const { return frameCount() / framesPerSecond + holdSeconds; }

    /// Says which limit it is past.
    Status check() const;

    /// `path` itself, or for frames "a-0001.png" and so on.
    QStringList filesFor(const QString& path) const;
};

/// Calls `fill` for each of the files in turn. It replaces no file unless all of the calls succeed.
using WriteFiles = std::function<Status(const QStringList& paths, const std::function<Status(QIODevice&)>& fill)>;

/// Draws on the GUI thread and encodes on another, behind a progress dialog. It gives a note that says what it wrote,
/// or nothing after Cancel. The scrubber is left at the last step that was drawn.
std::optional<Result<QString>> writePicture(QWidget* parent, const PictureSpec& spec, Scrubber& scrubber,
                                            const QString& path, const WriteFiles& write);

} // namespace gridwright
