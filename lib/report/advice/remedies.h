#pragma once

#include "lib/budget/scenario_budget.h"

namespace n64opt::pipeline {

/// The most useful thing to change, for an asset to come within a limit that it is over.
[[nodiscard]] std::string remedyFor(const Summary& asset, const Limit& limit);

/// The same for a scene that is under the game's frame rate.
[[nodiscard]] std::string remedyForRate(const SceneBudget& scene, const Game& game);

}  // namespace n64opt::pipeline
