// Describes a whole run to an archive. What a run can compute again, such as caches and indexes, is left out. What is
// read is checked against all that a tick relies on, since players pass these files around.
#pragma once

#include <gridwright/io/runs/input_fields.h>
#include <gridwright/world/simulation.h>

namespace gridwright {

/// The friend of each class whose private state is saved.
struct Persistence {
    /// The run must be between ticks, and have put off no work.
    static void writeRun(Archive& archive, Simulation run);
    static Simulation readRun(Archive& archive, const PlanPtr& plan);

private:
    class VmWriter;
    class VmReader;

    // run_fields.cpp
    static void describeRun(Archive& archive, WorldState& state);
    static void describeGround(Archive& archive, WorldState& state);

    // schedule_fields.cpp
    static void describeClocks(Archive& archive, WorldState& state);
    static void describeTasks(Archive& archive, WorldState& state);
    static void describeBus(Archive& archive, Bus& bus);

    // vm_writer.cpp and vm_reader.cpp
    static void writeVm(Archive& archive, WorldState& state);
    static void readVm(Archive& archive, WorldState& state);

    // chart_fields.cpp
    static void describeCharts(Archive& archive, WorldState& state);

    // agent_fields.cpp
    static void describeAgents(Archive& archive, WorldState& state);
    template <typename T, typename Item>
    static void describePool(Archive& archive, Pool<T>& pool, std::size_t most, Item item);
};

} // namespace gridwright
