// The lists that draw a level: one for each material, and one for each block.
#pragma once

#include "lib/targets/f3dex/lists/compile.h"
#include "lib/targets/f3dex/lists/texture_layout.h"

namespace n64opt::f3dex {

/// Adds `dl`, `mover_N_dl` for each mover, and the runtime's `level_table` and `level_calls`.
[[nodiscard]] CompiledMesh writeLevel(const Level& level, TextureTable& textures, Compiled& into);

}  // namespace n64opt::f3dex
