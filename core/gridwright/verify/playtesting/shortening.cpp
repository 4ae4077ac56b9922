// Delta debugging, as in Zeller and Hildebrandt's "Simplifying and isolating failure-inducing input".
#include <gridwright/verify/playtesting/shortening.h>

namespace gridwright {
namespace {

class Shortener {
public:
    Shortener(Attempt way, Player& player, const Progress& progress)
        : way_(std::move(way)), player_(player), progress_(progress), before_(player.start()), run_(player.start()) {}

    Attempt run() {
        constexpr Tick finestCut = 8;
        for (Tick length = way_.end / 2; length >= finestCut; length /= 2)
            cutTime(length);
        for (std::size_t count = std::max<std::size_t>(way_.presses.size() / 2, 1); count > 1; count /= 2)
            dropPresses(count);
        while (dropPresses(2) || dropPresses(1)) {
        }
        return std::move(way_);
    }

private:
    /// `changed` is the first tick in which it differs from the way. Each pass goes forwards, so it need not play the
    /// ticks before that again.
    bool adopt(Attempt other, Tick changed) {
        if (progress_.cancelled()) return false;
        if (before_.tick() >= changed) before_ = player_.start();
        player_.play(before_, way_.presses, changed - 1);
        run_ = before_;
        if (player_.play(run_, other.presses, other.end) != Player::Ending::Goal) return false;
        other.end = run_.tick();
        std::erase_if(other.presses, [&](Press press) { return press.tick > other.end; });
        way_ = std::move(other);
        return true;
    }

    /// Of the presses in a stretch that is cut, each control's last is kept, so the same keys are held afterwards.
    void cutTime(Tick length) {
        for (Tick from = 1; from + length <= way_.end;) {
            Attempt other{.end = way_.end - length};
            for (Press press : way_.presses) {
                const bool isCut = press.tick >= from && press.tick < from + length;
                if (isCut)
                    std::erase_if(other.presses,
                                  [&](Press each) { return each.tick == from && each.control == press.control; });
                if (press.tick >= from) press.tick = std::max(press.tick - length, from);
                other.presses.push_back(press);
            }
            if (!adopt(std::move(other), from)) from += length;
        }
    }

    bool dropPresses(std::size_t count) {
        bool dropped = false;
        for (std::size_t first = 0; first + count <= way_.presses.size();) {
            Attempt other = way_;
            const auto begin = other.presses.begin() + static_cast<std::ptrdiff_t>(first);
            const Tick changed = begin->tick;
            other.presses.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
            if (adopt(std::move(other), changed))
                dropped = true;
            else
                first += count > 2 ? count : 1;
        }
        return dropped;
    }

    Attempt way_;
    Player& player_;
    const Progress& progress_;
    Simulation before_; ///< On the way, before the tick that is being changed.
    Simulation run_;
};

} // namespace

Attempt shorten(Attempt way, Player& player, const Progress& progress) {
    return Shortener(std::move(way), player, progress).run();
}

} // namespace gridwright
