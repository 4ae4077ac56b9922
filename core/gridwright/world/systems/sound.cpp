#include <gridwright/world/systems/sound.h>

#include <gridwright/world/systems/world_systems.h>

namespace gridwright {
namespace {

class SilentSound final : public SoundService {
public:
    void play(const Sound& /*sound*/) override {}
};

/// Writes each sound to the log and to the history, from which the map draws a ripple.
class LoggedSound final : public SoundService {
public:
    explicit LoggedSound(TickContext& context) : context_(context) {}

    void play(const Sound& sound) override {
        const Cell cell = context_.state().shape().cellAt(sound.position);
        context_.log(LogKind::Log, {}, concat("sound '", sound.name, "' at ", toString(cell)));
        context_.state().history.sounds.add(sound);
    }

private:
    TickContext& context_;
};

} // namespace

void playSound(TickContext& context, const Sound& sound) {
    context.tellHost([&] { return RunEvent{RunEvent::Kind::Sound, sound.agent, sound.name, {}, sound.position}; });
    LoggedSound logged(context);
    SilentSound silent;
    SoundService* service = context.watch().sound;
    if (!service) service = &logged;
    if (service == &logged && context.state().world().settings.sound == SoundChoice::Silent) service = &silent;
    service->play(sound);
}

} // namespace gridwright
