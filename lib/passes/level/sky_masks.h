#pragma once

#include "lib/scene/level.h"

namespace n64opt::passes {

/// Gives each window on the sky a mask, and puts it in the sets of the cells from which another block might
/// show through that window. `boxes` are the cells'.
void addSkyMasks(Level& level, std::span<const Box> boxes);

}  // namespace n64opt::passes
