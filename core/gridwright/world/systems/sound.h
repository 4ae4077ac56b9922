// Where sounds go. Scripts only name a sound, and never know which service plays it.
#pragma once

#include <gridwright/world/state/agent_history.h>

namespace gridwright {

class ScriptRunner;

/// A game puts its own in the `Watch`. It lives outside the state, and a seek does not call it.
class SoundService {
public:
    virtual ~SoundService() = default;
    virtual void play(const Sound& sound) = 0;
};

class SilentSound final : public SoundService {
public:
    void play(const Sound& /*sound*/) override {}
};

/// Writes each sound to the log and to the history, from which the map draws a ripple.
class LoggedSound final : public SoundService {
public:
    explicit LoggedSound(ScriptRunner& runner) : runner_(runner) {}
    void play(const Sound& sound) override;

private:
    ScriptRunner& runner_;
};

/// Locates the service, which is the watch's or else the one that the world's settings name, and plays the sound.
void playSound(ScriptRunner& runner, const Sound& sound);

} // namespace gridwright
