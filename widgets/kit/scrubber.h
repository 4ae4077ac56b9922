// Takes a playback through the steps of an animation, and back to where the user had it.
#pragma once

#include "widgets/kit/text.h"

namespace gridwright {

/// This one has no steps, for views that never move.
class Scrubber {
public:
    struct Range {
        QString unit = tr("step");
        QString units = tr("Steps"); ///< To begin a label.
        int suggested = 0;           ///< A good last step.
        int limit = 0;               ///< The last that `seek` takes.
    };

    virtual ~Scrubber() = default;

    virtual Range range() const { return {}; }

    /// The playback has arrived once it is no longer busy. No breakpoint stops it on the way.
    virtual void seek(int /*step*/) {}
    virtual bool isBusy() const { return false; }

    /// Undoes all the seeks, if there were any.
    virtual void restore() {}
};

} // namespace gridwright
