#include <gridwright/io/save_game.h>

#include <gridwright/io/gzip.h>
#include <gridwright/io/runs/persistence.h>
#include <gridwright/world/state/host_queries.h>

namespace gridwright {

Result<std::string> writeSave(const HostedRun& run) {
    const Simulation& simulation = run.simulation();
    const bool begun = hasBegun(stateOf(simulation));
    if (begun && !simulation.betweenTicks()) return Error{"a run can be saved only between two ticks"};
    if (Status whole = checkCaughtUp(stateOf(simulation)); !whole) return whole.error();
    nlohmann::json json{{"gwsave", saveFormatVersion}};
    Archive archive(json);
    PlanCodec plans;
    archive.plans = &plans;
    PlanPtr plan = stateOf(simulation).plan;
    archive.within("scenario", [&] { plans.describeWhole(archive, plan); });
    if (begun) archive.within("state", [&] { Persistence::writeRun(archive, simulation); });
    archive.pass("inputs", std::vector(run.pendingInputs().begin(), run.pendingInputs().end()));
    const std::string text = jsonLine(json);
    if (text.size() > maxSaveBytes)
        return Error{concat("a save game may unpack to at most ", maxSaveBytes >> 20, " MiB")};
    if (Status few = checkValueCount(text); !few) return few.error();
    return gzip(text);
}

Result<HostedRun> readSave(std::string_view bytes) {
    // Whoever has unpacked one to look inside can load that too.
    const Result<std::string> text = bytes.starts_with('{') ? std::string(bytes) : gunzip(bytes, maxSaveBytes);
    if (!text) return Error{"not a whole Gridwright save game: " + text.error().message};
    std::optional<HostedRun> run;
    const Status read = readArchive(*text, [&](Archive& archive) {
        checkFormat(archive, "gwsave", "save game", saveFormatVersion);
        PlanCodec plans;
        archive.plans = &plans;
        PlanPtr plan;
        archive.within("scenario", [&] { plans.describeWhole(archive, plan); });
        std::vector<Input> inputs;
        archive.list("inputs", inputs, HostedRun::maxPendingInputs,
                     [&](std::size_t i) { describe(archive, inputs[i]); });
        archive.within("state", [&] {
            run.emplace(archive.isPresent() ? Persistence::readRun(archive, plan) : Simulation(plan),
                        std::move(inputs));
        });
    });
    if (!read) return read.error();
    return *std::move(run);
}

} // namespace gridwright
