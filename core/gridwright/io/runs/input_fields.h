// How inputs, answers and plans are saved.
#pragma once

#include <gridwright/io/runs/archive.h>

namespace gridwright {

/// Saves the first plan as its scenario, and each edit as a JSON Patch to the one before.
class PlanCodec {
public:
    /// Each edit is read as a whole scenario, so this limits their sizes together.
    static constexpr std::size_t maxBytesRead = std::size_t{2} << 30;

    void describeWhole(Archive& archive, PlanPtr& plan);
    void describeEdit(Archive& archive, PlanPtr& plan);

private:
    PlanPtr planOfLast(Archive& archive);

    nlohmann::json last_;
    PlanPtr lastPlan_ = std::make_shared<const Plan>();
    std::size_t bytesRead_ = 0;
};

void describe(Archive& archive, Input& input);
void describe(Archive& archive, HostAnswer& answer);
void describe(Archive& archive, Order& order);
void describe(Archive& archive, Brain& brain);

constexpr auto savedNames(Of<OrderKind>) {
    return namesInOrder("none", "move_to", "follow", "wander", "step", "wait", "prompt");
}
constexpr auto savedNames(Of<Component>) {
    return componentNames;
}
constexpr auto savedNames(Of<DoorStatus>) {
    return doorStatusNames;
}
constexpr auto savedNames(Of<Delivery>) {
    return namesInOrder("post", "enqueue", "cache");
}
constexpr auto savedNames(Of<TaskAction>) {
    return namesInOrder("add", "pause", "resume", "reset", "cancel");
}

} // namespace gridwright
