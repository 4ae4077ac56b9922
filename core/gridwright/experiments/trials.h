// Each experiment's measurement at one size.
#pragma once

#include <gridwright/experiments/experiment.h>

namespace gridwright::trials {

std::vector<Trial> flyweight(int soldiers, const TrialTimer& timer);
std::vector<Trial> gameLoop(int drawMilliseconds, const TrialTimer& timer);
std::vector<Trial> dirtyFlag(int side, const TrialTimer& timer);
std::vector<Trial> objectPool(int alive, const TrialTimer& timer);
std::vector<Trial> spatialPartition(int soldiers, const TrialTimer& timer);
std::vector<Trial> dataLocality(int count, const TrialTimer& timer);

} // namespace gridwright::trials
