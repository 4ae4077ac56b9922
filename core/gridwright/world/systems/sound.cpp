#include <gridwright/world/systems/sound.h>

#include <gridwright/world/runner.h>

namespace gridwright {

void LoggedSound::play(const Sound& sound) {
    runner_.log(LogKind::Log, {}, concat("sound '", sound.name, "' at ", toString(cellAt(sound.position))));
    runner_.state().history.sounds.add(sound);
}

void playSound(ScriptRunner& runner, const Sound& sound) {
    LoggedSound logged(runner);
    SilentSound silent;
    SoundService* service = runner.watch().sound;
    if (!service) service = &logged;
    if (service == &logged && runner.state().world().settings.sound == SoundChoice::Silent) service = &silent;
    service->play(sound);
}

} // namespace gridwright
