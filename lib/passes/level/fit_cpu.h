#pragma once

#include "lib/passes/level/level_draft.h"

namespace n64opt::passes {

/// Finds the finest partition that the CPU can afford, from a rough PVS. Returns whether it gave anything up.
bool fitCpu(LevelDraft& draft);

}  // namespace n64opt::passes
