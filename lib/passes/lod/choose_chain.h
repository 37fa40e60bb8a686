#pragma once

#include "lib/passes/lod/lod_search.h"

namespace n64opt::passes {

/// Of these levels, largest first, and of these impostors, puts into the scene those that save most over
/// `sizes` and together take at most `mostBytes`. Each must save enough to earn its memory.
void chooseChain(Scene& scene, const Original& original, std::vector<Lod> levels,
                 std::vector<Impostor> impostors, std::span<const double> sizes, std::size_t mostBytes);

}  // namespace n64opt::passes
