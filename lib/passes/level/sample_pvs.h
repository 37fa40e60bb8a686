// These need a draft with blocks and with a space for cameras.
#pragma once

#include <functional>

#include "lib/passes/level/level_draft.h"

namespace n64opt::passes {

/// From the cells of the trial views alone, which is quick, and finds a little less than all would.
void samplePvsRoughly(LevelDraft& draft);

/// From every cell, for the plan's partition, which becomes the finest. `done` is told how far the work has
/// come.
void samplePvs(LevelDraft& draft, const std::function<void(double)>& done);

}  // namespace n64opt::passes
