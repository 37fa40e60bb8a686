#pragma once

#include "lib/base/diagnostics.h"
#include "lib/passes/level/level_draft.h"

namespace n64opt::passes {

/// Of all that a level holds, only its cells can shrink with no change to the picture. This joins them until
/// the level, which is laid out, fits the console. Returns whether it had to.
bool fitMemory(LevelDraft& draft, Diagnostics& diagnostics);

}  // namespace n64opt::passes
