// NAME.bin, linked for a game's segments, and the way back to the form that is simulated.
#pragma once

#include "lib/targets/f3dex/lists/compile.h"
#include "lib/targets/layout.h"
#include "lib/targets/packaging.h"

namespace n64opt::f3dex {

/// `simulated` is the same program at segment 6. Throws if two things would need one segment.
[[nodiscard]] Bytes gameBinary(const targets::Packaging& packaging, const Compiled& compiled,
                               const targets::Layout& layout, const Bytes& simulated);

/// Points a game's binary at segment 6, and at its own copies of the textures that the game would supply.
/// Throws if the layout's commands are not all inside it.
void linkForSimulation(const targets::Layout& layout, Bytes& binary);

}  // namespace n64opt::f3dex
