// Writes an animated GIF a frame at a time, through giflib.
#pragma once

#include <gridwright/base/result.h>

#include <QImage>

#include <chrono>
#include <memory>
#include <vector>

struct GifFileType;

namespace gridwright {

/// Each frame stores only the pixels that differ from the frame before, with a palette of its own and no dithering. So
/// what stands still never flickers. A frame that changes nothing only makes the one before it last longer.
class GifWriter {
public:
    using Seconds = std::chrono::duration<double>;
    /// Browsers show a frame that is shorter than this for a tenth of a second.
    static constexpr Seconds shortestFrame{0.02};

    GifWriter(QIODevice& device, bool loops) : device_(device), loops_(loops) {}

    /// All the frames are RGB32, and of one size. The format counts in hundredths of a second, and what is rounded off
    /// one frame goes to the next.
    Status add(const QImage& frame, Seconds duration);
    /// Call it once, after at least one frame.
    Status finish();

    /// Whether any frame differed from the first.
    bool moves() const { return moves_; }

private:
    /// The pixels that changed, as indices into the palette. The index after its last colour is transparent.
    struct Patch {
        QRect area;
        std::vector<QRgb> palette;
        std::vector<std::uint8_t> pixels;
    };
    struct Close {
        void operator()(GifFileType* file) const;
    };

    static Patch patchOf(const QImage& frame, const QImage& before, QRect area);
    bool begin(QSize size);
    bool flush();
    bool put(Patch patch, int hundredths);
    Error failure() const;

    QIODevice& device_;
    bool loops_;
    bool moves_ = false;
    QImage previous_;
    Patch pending_; ///< It is written once its duration is known.
    Seconds elapsed_{};
    std::int64_t writtenHundredths_ = 0;
    std::unique_ptr<GifFileType, Close> file_;
};

} // namespace gridwright
