#pragma once

#include "lib/passes/level/level_draft.h"

namespace n64opt::passes {

/// Finds where a camera can be, and the views that choices will be priced from. Unless `thorough`, the cells
/// are the map's own clusters.
void findSpace(LevelDraft& draft, bool thorough);

}  // namespace n64opt::passes
