// From a draft's choices to the blocks that the runtime draws.
#pragma once

#include "lib/passes/level/level_draft.h"

namespace n64opt::passes {

/// Gives a level the plan's blocks, their PVS, and masks for the sky.
void layOutBlocks(Level& level, const LevelDraft& draft, const BlockPlan& plan);

/// Once it has those. Returns whether any block is painted.
bool paintInOrder(Level& level, const LevelDraft& draft, const BlockPlan& plan);

/// The level as it would be finished by this plan.
[[nodiscard]] Level laidOut(const LevelDraft& draft, const BlockPlan& plan);

/// The level as it could be drawn now. What passes have yet to choose is as the plain preset has it.
[[nodiscard]] Level drawableNow(const LevelDraft& draft);

}  // namespace n64opt::passes
