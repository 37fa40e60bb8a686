#pragma once

#include "lib/budget/budget.h"
#include "lib/pipeline/asset.h"
#include "lib/pipeline/settings.h"

namespace n64opt::budget {

/// Brings a built asset within a budget, by giving up what shows least for what it saves, and notes what that
/// was. Nothing is given up for a limit that cannot be reached.
void fitToBudget(pipeline::Asset& asset, const pipeline::Settings& settings, const Budget& budget);

}  // namespace n64opt::budget
