// Making, ticking, copying, saving and recording a simulation. A callback can do none of this to its own.
#include "simulation_object.h"

#include <gridwright/io/recording_file.h>
#include <gridwright/io/save_game.h>
#include <gridwright/io/scenario_json.h>

using namespace gridwright;
using namespace gridwright::c;

namespace {

/// Sets which thread's callbacks may use the simulation, for as long as it lives.
class CallingBack {
public:
    CallingBack(Exclusive& object, std::thread::id thread)
        : object_(object), before_(object.callingBack.exchange(thread)) {}
    CallingBack(const CallingBack&) = delete;
    CallingBack& operator=(const CallingBack&) = delete;
    ~CallingBack() { object_.callingBack = before_; }

private:
    Exclusive& object_;
    std::thread::id before_;
};

std::uint64_t addSimulation(HostedRun run) {
    return Simulations::add(std::make_shared<SimulationObject>(std::move(run)));
}

HostCallback callbackFor(gw_function function, void* user) {
    if (!function) return {};
    return [function, user](const HostCall& call) -> Result<std::string> {
        const gw_call own = callFor(call);
        const char* answer = nullptr;
        if (function(user, &own, &answer) == GW_OK) return std::string(orEmpty(answer));
        return Error{answer ? answer : "the game's function failed"};
    };
}

} // namespace

gw_status gw_simulation_create(const char* text, size_t size, gw_simulation* simulation) {
    return guarded([&] {
        notNull(simulation, "simulation");
        simulation->id = addSimulation(HostedRun(valueOf(readScenario(bytesOf(text, size, "text")), GW_BAD_DATA)));
    });
}

gw_status gw_simulation_destroy(gw_simulation simulation) {
    return guarded([&] { Simulations::remove(simulation.id); });
}

gw_status gw_simulation_tick(gw_simulation simulation, double seconds) {
    return guarded([&] {
        const Simulations::Lease own(simulation.id);
        own->intact();
        std::optional<Duration> step;
        if (seconds != 0) step = fromSeconds(seconds).value_or(Duration{}); // The run refuses an empty step.
        const CallingBack allowed(*own, std::this_thread::get_id());
        check(own->change([&](HostedRun& run) { return run.tick(step); }));
    });
}

gw_status gw_simulation_define(gw_simulation simulation, const char* name, gw_function function, void* user) {
    return guarded([&] {
        const Simulations::Lease own(simulation.id);
        check(own->intact().define(notNull(name, "name"), callbackFor(function, user)));
    });
}

gw_status gw_simulation_copy(gw_simulation simulation, gw_simulation* copy) {
    return guarded([&] {
        const Simulations::Lease own(simulation.id);
        notNull(copy, "copy");
        copy->id = addSimulation(own->intact());
    });
}

gw_status gw_simulation_restore(gw_simulation simulation, gw_simulation copy) {
    return guarded([&] {
        const Simulations::Lease own(simulation.id);
        if (copy.id == simulation.id) {
            own->intact();
            return;
        }
        const Simulations::Lease other(copy.id);
        const HostedRun& source = other->intact();
        check(own->change([&](HostedRun& run) { return run.restore(source); }), GW_FAILED);
        own->damaged = false;
        own->unusedMap.reset();
    });
}

gw_status gw_simulation_save(gw_simulation simulation, const uint8_t** bytes, size_t* size) {
    return guarded([&] {
        const Simulations::Lease own(simulation.id);
        notNull(bytes, "bytes");
        notNull(size, "size");
        own->save = valueOf(writeSave(own->intact()), GW_FAILED);
        *bytes = reinterpret_cast<const std::uint8_t*>(own->save.data());
        *size = own->save.size();
    });
}

gw_status gw_simulation_load(const uint8_t* bytes, size_t size, gw_simulation* simulation) {
    return guarded([&] {
        notNull(simulation, "simulation");
        const std::string_view save = bytesOf(reinterpret_cast<const char*>(bytes), size, "bytes");
        simulation->id = addSimulation(valueOf(readSave(save), GW_BAD_DATA));
    });
}

gw_status gw_simulation_record(gw_simulation simulation, gw_writer writer, void* user) {
    return guarded([&] {
        const Simulations::Lease own(simulation.id);
        own->intact();
        // A copy does not record, so the recorder never outlives this object.
        const auto write = [writer, user, &object = *own](std::string_view bytes) {
            const CallingBack refused(object, {});
            writer(user, bytes.data(), bytes.size());
        };
        check(own->change([&](HostedRun& run) { return run.record(writer ? recordTo(write) : Recorder()); }),
              GW_FAILED);
    });
}

gw_status gw_simulation_bookmark(gw_simulation simulation, const char* name) {
    return guarded([&] {
        const Simulations::Lease own(simulation.id);
        check(own->intact().bookmark(notNull(name, "name")));
    });
}
