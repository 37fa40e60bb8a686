#pragma once

#include "lib/passes/level/level_draft.h"

namespace n64opt::passes {

/// How many places the blocks are made to suit.
inline constexpr std::size_t kObservers = 256;

/// Makes the partitions, and finds what the map's own PVS says of the finest.
void makeBlocks(LevelDraft& draft);

}  // namespace n64opt::passes
