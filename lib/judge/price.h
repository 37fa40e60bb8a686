// One number to choose between two ways of drawing a thing.
//
// The processor that limits counts most. The other counts too, since a game may load it with something else.
#pragma once

#include "lib/judge/level_cost.h"
#include "lib/judge/turntable.h"

namespace n64opt::judge {

/// For two versions of one mesh, in cycles. Memory counts too.
[[nodiscard]] double priceOf(const Cost& cost, std::size_t bytes);

/// For a mesh against its LODs, in cycles.
[[nodiscard]] double priceInChain(const Cost& cost);

/// For two versions of one level, in milliseconds.
[[nodiscard]] double priceOf(const LevelCost& cost);

}  // namespace n64opt::judge
