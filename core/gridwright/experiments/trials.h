// What the experiments share, and the measurement of each.
#pragma once

#include <gridwright/experiments/experiment.h>

namespace gridwright::trials {

/// The least CPU time of a few runs, in seconds times `scale`. `work` gives the digest of its result.
Trial timed(std::string_view variant, double scale, const Progress& progress,
            const std::function<std::uint64_t()>& work);

std::vector<Trial> flyweight(int soldiers, const Progress& progress);
std::vector<Trial> gameLoop(int drawMilliseconds, const Progress& progress);
std::vector<Trial> dirtyFlag(int side, const Progress& progress);
std::vector<Trial> objectPool(int alive, const Progress& progress);
std::vector<Trial> spatialPartition(int soldiers, const Progress& progress);
std::vector<Trial> dataLocality(int count, const Progress& progress);

} // namespace gridwright::trials
