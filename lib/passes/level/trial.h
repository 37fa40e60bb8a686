// Pricing one way to draw a level.
#pragma once

#include "lib/passes/level/level_draft.h"

namespace n64opt::passes {

struct Trial {
    double price = 0;
    bool overCpu = false;
};

/// The level must be laid out.
[[nodiscard]] Trial trialOf(const Level& level, const LevelDraft& draft);

/// The first thing to give up when the CPU is short of time is testing blocks against more than one occluder.
/// This does so in the draft and in a level that was laid out from it, and gives the new trial.
[[nodiscard]] Trial shedOccluders(const Trial& trial, Level& level, LevelDraft& draft);

}  // namespace n64opt::passes
