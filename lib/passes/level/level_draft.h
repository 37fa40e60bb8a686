// What is known while a level's blocks, its PVS and the way to draw them are being chosen.
#pragma once

#include <optional>
#include <vector>

#include "lib/passes/level/level_options.h"
#include "lib/passes/level/level_space.h"
#include "lib/passes/level/sample_visibility.h"
#include "lib/targets/target.h"

namespace n64opt::passes {

/// The choices that are made once it is known what each cell sees.
struct BlockPlan {
    std::size_t partition = 0;
    std::size_t mostPainted = 128;  ///< Half of what the runtime can hold. More blocks are too small to gain.
    double cellSlack = 0;           ///< For `joinCells`.
};

/// The level itself has no blocks until the last passes. Those before them price copies of it.
struct LevelDraft {
    /// The level and the target must outlive it.
    LevelDraft(Level& subject, const targets::Target& compiler, const LevelOptions& wanted)
        : level(subject), target(compiler), options(wanted) {}

    Level& level;
    const targets::Target& target;
    LevelOptions options;

    std::optional<LevelSpace> space;
    std::vector<Viewpoint> trialViews;  ///< What choices are priced from.
    std::vector<Viewpoint> cpuViews;    ///< Many more, which the CPU's time is held to its limit in.

    std::vector<std::vector<Block>> partitions;  ///< From the finest.
    std::vector<Bits> mapSets;  ///< The map's own PVS for each cluster, of the finest blocks.
    PvsSampler::Result pvs;     ///< For each cell, of the finest blocks.
    BlockPlan plan;
    double price = 0;  ///< Of the plan, until the PVS is sampled in full.
};

}  // namespace n64opt::passes
