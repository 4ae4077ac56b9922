#include "widgets/kit/gif_writer.h"

#include "widgets/kit/quantise.h"

#include <QIODevice>

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

namespace gridwright {
namespace {

constexpr std::size_t gifPaletteSize = 256;
constexpr std::int64_t longestGifDelay = 0xffff;

std::span<const QRgb> pixelRow(const QImage& image, int y) {
    return {reinterpret_cast<const QRgb*>(image.constScanLine(y)), static_cast<std::size_t>(image.width())};
}

QRect changedArea(const QImage& frame, const QImage& before) {
    QRect area;
    for (int y = 0; y < frame.height(); ++y) {
        const auto now = pixelRow(frame, y);
        const auto then = pixelRow(before, y);
        if (std::equal(now.begin(), now.end(), then.begin())) continue;
        const auto left = std::mismatch(now.begin(), now.end(), then.begin()).first - now.begin();
        const auto right = now.rend() - std::mismatch(now.rbegin(), now.rend(), then.rbegin()).first;
        area |= QRect(static_cast<int>(left), y, static_cast<int>(right - left), 1);
    }
    return area;
}

int writeGifBytes(GifFileType* file, const GifByteType* bytes, int count) {
    return static_cast<int>(
        static_cast<QIODevice*>(file->UserData)->write(reinterpret_cast<const char*>(bytes), count));
}

} // namespace

void GifWriter::Close::operator()(GifFileType* file) const {
    EGifCloseFile(file, nullptr);
}

Status GifWriter::add(const QImage& frame, Seconds duration) {
    const bool isFirst = previous_.isNull();
    if (const QRect area = isFirst ? frame.rect() : changedArea(frame, previous_); !area.isEmpty()) {
        if (!(isFirst ? begin(frame.size()) : flush())) return failure();
        pending_ = patchOf(frame, previous_, area);
        previous_ = frame;
        moves_ = !isFirst;
    }
    elapsed_ += std::max(duration, shortestFrame);
    return {};
}

Status GifWriter::finish() {
    if (!flush()) return failure();
    // giflib does not check that its last byte was written.
    const qint64 before = device_.pos();
    file_.reset();
    return device_.pos() > before ? Status() : failure();
}

GifWriter::Patch GifWriter::patchOf(const QImage& frame, const QImage& before, QRect area) {
    constexpr int unchanged = -1;
    std::vector<ColourCount> colours;
    std::unordered_map<QRgb, int> places;
    std::vector<int> placeOfPixel;
    placeOfPixel.reserve(static_cast<std::size_t>(area.width()) * area.height());
    int place = unchanged;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        const auto row = pixelRow(frame, y);
        const auto above = pixelRow(frame, std::max(y - 1, 0));
        const QRgb* old = before.isNull() ? nullptr : pixelRow(before, y).data();
        for (int x = area.left(); x <= area.right(); ++x) {
            const QRgb colour = row[x];
            if (old && old[x] == colour) {
                placeOfPixel.push_back(unchanged);
                continue;
            }
            if (place == unchanged || colours[place].colour != colour) { // Most pixels are like the one before.
                const auto [entry, isNew] = places.try_emplace(colour, static_cast<int>(colours.size()));
                if (isNew) colours.push_back({colour});
                place = entry->second;
            }
            ++colours[place].pixels;
            if (x > 0 && y > 0 && row[x - 1] == colour && above[x] == colour && above[x - 1] == colour)
                colours[place].isFlat = true;
            placeOfPixel.push_back(place);
        }
    }

    const Quantised few = quantise(colours, gifPaletteSize - 1);
    const auto transparent = static_cast<std::uint8_t>(few.palette.size());
    Patch patch{area, few.palette, std::vector<std::uint8_t>(placeOfPixel.size())};
    std::ranges::transform(placeOfPixel, patch.pixels.begin(),
                           [&](int each) { return each == unchanged ? transparent : few.nearest[each]; });
    return patch;
}

bool GifWriter::begin(QSize size) {
    file_.reset(EGifOpen(&device_, writeGifBytes, nullptr));
    GifFileType* file = file_.get();
    if (!file) return false;
    EGifSetGifVersion(file, true);
    constexpr int bitsPerPrimary = 8;
    if (!EGifPutScreenDesc(file, size.width(), size.height(), bitsPerPrimary, 0, nullptr)) return false;
    if (!loops_) return true;
    // Looping is not in GIF89a itself, but in Netscape's extension, where a count of 0 means for ever.
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
    return EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(file, application.size(), application.data()) &&
           EGifPutExtensionBlock(file, forEver.size(), forEver.data()) && EGifPutExtensionTrailer(file);
}

bool GifWriter::flush() {
    const std::int64_t shortest = std::llround(shortestFrame.count() * 100);
    std::int64_t left = std::llround(elapsed_.count() * 100) - writtenHundredths_;
    do {
        const std::int64_t delay = std::clamp(left, shortest, longestGifDelay);
        // One transparent pixel carries whatever is too long for a single delay.
        if (!put(std::exchange(pending_, {{0, 0, 1, 1}, {}, {0}}), static_cast<int>(delay))) return false;
        writtenHundredths_ += delay;
        left -= delay;
    } while (left > 0);
    return true;
}

bool GifWriter::put(Patch patch, int hundredths) {
    const auto transparent = static_cast<int>(patch.palette.size());
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths,
                                       writtenHundredths_ == 0 ? NO_TRANSPARENT_COLOR : transparent};
    std::array<GifByteType, 4> controlBytes{};
    EGifGCBToExtension(&control, controlBytes.data());

    std::array<GifColorType, gifPaletteSize> colours{};
    std::ranges::transform(patch.palette, colours.begin(), [](QRgb colour) {
        return GifColorType{static_cast<GifByteType>(qRed(colour)), static_cast<GifByteType>(qGreen(colour)),
                            static_cast<GifByteType>(qBlue(colour))};
    });
    const int bits = GifBitSize(transparent + 1);
    const ColorMapObject table{1 << bits, bits, false, colours.data()};

    GifFileType* file = file_.get();
    const QRect area = patch.area;
    return EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, controlBytes.size(), controlBytes.data()) &&
           EGifPutImageDesc(file, area.x(), area.y(), area.width(), area.height(), false, &table) &&
           EGifPutLine(file, patch.pixels.data(), static_cast<int>(patch.pixels.size()));
}

Error GifWriter::failure() const {
    return {"cannot write it: " + device_.errorString().toStdString()};
}

} // namespace gridwright
