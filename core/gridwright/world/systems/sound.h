// Where sounds go. Scripts only name a sound, and never know which service plays it.
#pragma once

#include <gridwright/world/state/history.h>

namespace gridwright {

/// A game puts its own in the `Watch`. It lives outside the state, and a seek does not call it.
class SoundService {
public:
    virtual ~SoundService() = default;
    virtual void play(const Sound& sound) = 0;
};

} // namespace gridwright
